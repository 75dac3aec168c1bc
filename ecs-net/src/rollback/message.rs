//! What peers say to each other. A packet is one message in postcard, and a CRC.
//!
//! Any message may be lost, so each is repeated until its effect is seen.

use super::socket::Socket;
use crate::crc;
use serde::{Deserialize, Serialize};

/// Raised whenever a message changes. `Knock` and `OtherRevision` never do, so that any two
/// releases can tell each other so.
const FORMAT: u8 = 1;

#[derive(Serialize, Deserialize)]
pub(super) enum Message<A> {
    Knock(Revision),
    OtherRevision(Revision),
    TurnedAway,
    Round(RoundId, RoundMessage<A>),
}

#[derive(Serialize, Deserialize)]
pub(super) enum RoundMessage<A> {
    Inputs(ggrs::Message),
    Status(Status<A>),
    Fetch { save: SaveKind, pieces: Vec<u32> },
    Piece { save: SaveKind, index: u32, count: u32, bytes: Vec<u8> },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Revision {
    format: u8,
    game: String,
}

impl Revision {
    pub(super) fn of(game: &str) -> Self {
        Self { format: FORMAT, game: game.to_owned() }
    }

    pub(super) fn describe(self) -> String {
        match self.format {
            FORMAT => self.game,
            other => format!("{}, in network format {other}", self.game),
        }
    }
}

/// ggrs cannot change its players, so each change of seats starts a new round with a new ggrs session.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct RoundId {
    /// Chosen at random by the host, so that packets of another game are not taken for this one's.
    pub(super) game: u32,
    pub(super) number: u32,
}

/// Who plays a round, as told to one guest.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Seating<A> {
    pub(super) first_frame: u32,
    pub(super) you: usize,
    pub(super) other_guests: Vec<(usize, A)>,
}

/// What the host and a guest keep telling each other.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Status<A> {
    pub(super) progress: Progress<A>,
    /// Whether the sender has fetched the receiver's side of a desync.
    pub(super) has_bad_frame: bool,
    pub(super) is_leaving: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Progress<A> {
    Host {
        /// Left out once the guest has answered in this round.
        seating: Option<Seating<A>>,
        confirmed: u32,
        /// The first frame whose checksum the host still needs from this guest.
        unchecked: u32,
        bad_frame: Option<BadFrame>,
    },
    Guest {
        first_frame: u32,
        checksums: Vec<u64>,
    },
}

/// The first frame at which a guest's world is not the host's.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct BadFrame {
    pub(super) frame: u32,
    pub(super) guest: usize,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum SaveKind {
    /// The world at the round's first frame, with the host's greeting.
    Start,
    BadFrame,
}

pub(super) fn send<S: Socket>(socket: &mut S, to: &S::Address, message: &Message<S::Address>) {
    let body = postcard::to_allocvec(message).expect("an address is plain data");
    socket.send(to, &crc::seal(body));
}

/// The messages that have arrived, less the damaged ones. A flood cannot keep it from returning.
pub(super) fn receive<S: Socket>(socket: &mut S) -> Vec<(S::Address, Message<S::Address>)> {
    let mut buffer = [0; 1 << 16];
    let packets = std::iter::from_fn(|| {
        let (len, from) = socket.receive(&mut buffer)?;
        let body = buffer.get(..len).and_then(crc::open);
        Some(body.and_then(|body| Some((from, postcard::from_bytes(body).ok()?))))
    });
    packets.take(1024).flatten().collect()
}
