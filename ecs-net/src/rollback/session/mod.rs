//! A peer's side of a game.
//!
//! Inputs go from each peer to every other. All else goes between a guest and the host, which
//! decides who plays, compares each guest's checksums with its own, and says what is confirmed.

mod receive;
mod send;

use super::engine::{Engine, Frame, Input};
use super::error::{Desync, Error};
use super::history::History;
use super::message::{self, BadFrame, Message, RoundId, SaveKind};
use super::peer::Peer;
use super::settings::{MAX_PLAYERS, MAX_UNCONFIRMED, Settings};
use super::socket::{Socket, Udp};
use super::transfer::{Download, Upload};
use ecs_core::{Mismatch, SerdeWorld, prelude::*};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

const HOST: usize = 0;
/// How long a silence is worth telling the player of.
const INTERRUPTION: Duration = Duration::from_secs(1);

/// News for the game, from [`Session::notice`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice<A> {
    /// For the host: someone asks to play, and keeps asking until [admitted](Session::admit) or
    /// [turned away](Session::turn_away).
    Knocked(A),
    /// For the host: someone with another revision asked to play, and has been refused.
    OtherRevision {
        /// Who asked.
        address: A,
        /// Their revision.
        theirs: String,
    },
    /// This other player has a seat.
    Joined(usize),
    /// This guest said goodbye, or was silent for too long. The game goes on with the seat empty.
    Left(usize),
    /// This player has been silent for a second, and the game waits.
    Interrupted(usize),
    /// This player is heard again.
    Resumed(usize),
}

/// One peer of a game with rollback. The [module's page](super) has an example.
///
/// A guest may join at any time, and join again after leaving. All peers then go back to the
/// confirmed frame and wait while the newcomer fetches that world from the host. From that frame on
/// its seat has an input, which is the game's cue to spawn a character.
///
/// Dropping a session says goodbye to the others.
pub struct Session<W: SerdeWorld + Clone, I: Input, S: Socket = Udp> {
    socket: S,
    settings: Settings,
    world: W,
    /// Empty until a guest has the host's world.
    history: History<W>,
    confirmed: u32,
    /// `None` until a guest has a seat.
    round: Option<Round<I>>,
    /// For a guest, the first is the host.
    peers: Vec<Peer<S::Address>>,
    greeting: Vec<u8>,
    knocked: Option<Instant>,
    upload: Option<Upload>,
    download: Option<Download>,
    bad_frame: Option<BadFrame>,
    /// What differs at the bad frame, once the other peer's world is here.
    differences: Option<Vec<Mismatch>>,
    notices: VecDeque<Notice<S::Address>>,
    end: Option<Error>,
}

struct Round<I: Input> {
    id: RoundId,
    player: usize,
    engine: Engine<I>,
}

impl<W: SerdeWorld + Clone, I: Input, S: Socket> Session<W, I, S> {
    /// Starts a game as player 0. It can be played alone until someone is admitted.
    ///
    /// # Panics
    ///
    /// If a setting is out of its range.
    #[track_caller]
    pub fn host(socket: S, world: W, settings: Settings) -> Self {
        let mut session = Self::new(socket, world, settings);
        session.history.push(&session.world);
        let game = RandomState::new().hash_one(()) as u32;
        session.start_round(RoundId { game, number: 0 }, HOST, 0);
        session
    }

    /// Asks a host for a seat, for as long as it takes; the host need not have started. `world` is
    /// then restored from the host's, so only its `#[local]` resources last.
    ///
    /// # Panics
    ///
    /// If a setting is out of its range.
    #[track_caller]
    pub fn join(socket: S, host: S::Address, world: W, settings: Settings) -> Self {
        let mut session = Self::new(socket, world, settings);
        session.peers.push(Peer::new(HOST, host));
        session
    }

    #[track_caller]
    fn new(socket: S, world: W, settings: Settings) -> Self {
        settings.assert_in_range();
        Self {
            socket,
            settings,
            world,
            history: History::new(),
            confirmed: 0,
            round: None,
            peers: Vec::new(),
            greeting: Vec::new(),
            knocked: None,
            upload: None,
            download: None,
            bad_frame: None,
            differences: None,
            notices: VecDeque::new(),
            end: None,
        }
    }

    /// Sends and receives, and plays nothing. Call it while the game waits, as in a lobby.
    ///
    /// # Errors
    ///
    /// Whatever has ended the session, from then on.
    pub fn poll(&mut self) -> Result<(), Error> {
        self.exchange(|_| false).map(drop)
    }

    /// Polls, plays wrongly guessed frames again, and plays one new frame unless it has to wait for
    /// the others. Returns whether it played a new one. Call it [`fps`](Settings::fps) times a second.
    ///
    /// `input` is called once for each new frame, so a press is not lost while the game waits. What
    /// `play` does must follow from the world and the frame alone.
    ///
    /// # Errors
    ///
    /// As for [`poll`](Self::poll).
    pub fn advance(
        &mut self,
        input: impl FnOnce(&W) -> I,
        play: impl FnMut(&mut W, Frame<'_, I>),
    ) -> Result<bool, Error> {
        self.exchange(|session| {
            let may_play = session.player().is_some()
                && session.bad_frame.is_none()
                && session.frame() - session.confirmed < MAX_UNCONFIRMED;
            let round = session.round.as_mut().filter(|_| may_play);
            round.is_some_and(|round| {
                round.engine.advance(&mut session.world, &mut session.history, input, play)
            })
        })
    }

    /// The oldest news that the game has not had.
    pub fn notice(&mut self) -> Option<Notice<S::Address>> {
        self.notices.pop_front()
    }

    /// Gives a seat to someone who has [knocked](Notice::Knocked). Whoever had that seat loses it,
    /// which lets a player come back before the old connection has timed out.
    ///
    /// # Panics
    ///
    /// If this peer is not the host, or `player` is 0 or not under [`MAX_PLAYERS`].
    #[track_caller]
    pub fn admit(&mut self, address: S::Address, player: usize) {
        assert!(self.is_host(), "only the host can admit a player");
        assert!((1..MAX_PLAYERS).contains(&player), "a guest cannot be player {player}");
        let is_seated = self.peers.iter().any(|peer| peer.address == address);
        if is_seated || self.bad_frame.is_some() || self.end.is_some() {
            return;
        }
        if self.peers.is_empty() {
            // A host that is alone may have edited the world.
            self.history.set(self.confirmed, &self.world);
        }
        self.unseat(|peer| peer.player == player);
        self.peers.push(Peer::new(player, address));
        self.notices.push_back(Notice::Joined(player));
        self.start_next_round();
    }

    /// Refuses someone who has knocked. Their session ends with [`Error::TurnedAway`].
    pub fn turn_away(&mut self, address: S::Address) {
        message::send(&mut self.socket, &address, &Message::TurnedAway);
    }

    /// Sets what the host gives each later guest besides the world, such as a level's pictures. The
    /// two together may take 256 MiB.
    pub fn set_greeting(&mut self, greeting: Vec<u8>) {
        self.greeting = greeting;
    }

    /// The host's [greeting](Self::set_greeting). A guest has it once it is a [`player`](Self::player).
    pub fn greeting(&self) -> &[u8] {
        &self.greeting
    }

    /// This peer's seat. A guest has none until it is admitted and has the host's world.
    pub fn player(&self) -> Option<usize> {
        self.history.get(self.confirmed).and(self.round.as_ref()).map(|round| round.player)
    }

    /// The other players who have a seat.
    pub fn others(&self) -> impl Iterator<Item = usize> {
        self.round.iter().flat_map(|_| &self.peers).map(|peer| peer.player)
    }

    /// The newest world, to draw. It may rest on guesses.
    pub fn world(&self) -> &W {
        &self.world
    }

    /// The newest world, to change what is `#[local]`. Only a host that is alone may change more:
    /// otherwise that is a desync, or a rollback undoes it.
    pub fn world_mut(&mut self) -> &mut W {
        &mut self.world
    }

    /// The number of the next new frame.
    pub fn frame(&self) -> u32 {
        self.history.last()
    }

    /// The newest frame at whose start all peers are known to have equal worlds. Nothing before it
    /// is ever played again, so judge the end of a match by it.
    pub fn confirmed(&self) -> u32 {
        self.confirmed
    }

    /// The world at the start of a frame. The frames kept are those from what was
    /// [`confirmed`](Self::confirmed) before the last poll, so a game can see each confirmed one.
    pub fn world_at(&self, frame: u32) -> Option<&W> {
        self.history.get(frame)
    }

    fn is_host(&self) -> bool {
        self.round.as_ref().is_some_and(|round| round.player == HOST)
    }

    fn exchange(&mut self, advance: impl FnOnce(&mut Self) -> bool) -> Result<bool, Error> {
        if let Some(error) = &self.end {
            return Err(error.clone());
        }
        self.history.forget_before(self.confirmed);
        let outcome = self.receive().and_then(|()| self.watch_peers()).map(|()| {
            let has_advanced = advance(self);
            self.check_frames();
            self.send();
            has_advanced
        });
        outcome.inspect_err(|error| {
            self.say_goodbye();
            self.end = Some(error.clone());
        })
    }

    fn start_round(&mut self, id: RoundId, player: usize, first_frame: u32) {
        self.peers.iter_mut().for_each(|peer| peer.start_round(first_frame));
        let others = self.peers.iter().map(|peer| peer.player);
        let engine = Engine::new(player, others, first_frame, &self.settings);
        self.round = Some(Round { id, player, engine });
        (self.confirmed, self.upload, self.download) = (first_frame, None, None);
        if self.history.get(first_frame).is_some() {
            self.history.rewind(first_frame, &mut self.world);
        } else {
            self.download = Some(Download::new(SaveKind::Start, HOST));
        }
    }

    /// Every guest has played up to the confirmed frame, so each can go back to it by itself.
    fn start_next_round(&mut self) {
        if let Some(Round { id, .. }) = self.round {
            self.start_round(RoundId { number: id.number + 1, ..id }, HOST, self.confirmed);
        }
    }

    /// Returns whether anyone was.
    fn unseat(&mut self, is_gone: impl Fn(&Peer<S::Address>) -> bool) -> bool {
        let before = self.notices.len();
        let gone = self.peers.extract_if(.., |peer| is_gone(peer));
        self.notices.extend(gone.map(|peer| Notice::Left(peer.player)));
        self.notices.len() > before
    }

    /// A guest makes the checksum of each frame that has settled, and the host compares them.
    fn check_frames(&mut self) {
        let Some(round) = self.round.as_ref().filter(|_| self.bad_frame.is_none()) else { return };
        let (settled, history) = (round.engine.settled(), &self.history);
        let checksum = |frame| Some(history.get(frame).filter(|_| frame <= settled)?.checksum());
        if round.player != HOST {
            let host = &mut self.peers[0];
            return host.checksums.extend((host.end_of_checksums()..).map_while(checksum));
        }
        // Frame by frame, so that each checksum is made once and the bad frame is the first.
        while let Some(frame) = self.peers.iter().map(|guest| guest.unchecked).min()
            && self.peers.iter().all(|guest| !guest.checksums.is_empty())
            && let Some(ours) = checksum(frame)
        {
            if let Some(guest) = self.peers.iter().find(|guest| guest.checksums[0] != ours) {
                self.bad_frame = Some(BadFrame { frame, guest: guest.player });
                self.download = Some(Download::new(SaveKind::BadFrame, guest.player));
                return;
            }
            for guest in &mut self.peers {
                guest.checksums.pop_front();
                guest.unchecked += 1;
            }
            self.confirmed = frame;
        }
        if self.peers.is_empty() {
            self.confirmed = settled;
        }
    }

    /// Acts on goodbyes and silences.
    fn watch_peers(&mut self) -> Result<(), Error> {
        let Some(Round { player, .. }) = self.round else { return Ok(()) };
        let (now, timeout) = (Instant::now(), self.settings.timeout);
        for peer in &mut self.peers {
            let silence = now - peer.heard;
            // The host goes first, so that a guest that is gone for all is not taken for unreachable.
            let is_between_guests = player != HOST && peer.player != HOST;
            peer.has_left |= silence / (1 + u32::from(is_between_guests)) > timeout;
            if peer.is_interrupted != (silence > INTERRUPTION) {
                peer.is_interrupted ^= true;
                let notice =
                    if peer.is_interrupted { Notice::Interrupted } else { Notice::Resumed };
                self.notices.push_back(notice(peer.player));
            }
        }
        if let Some(BadFrame { frame, guest }) = self.bad_frame {
            let other = if player == HOST { guest } else { HOST };
            let is_exchanging = |peer: &Peer<_>| {
                let is_done = peer.has_bad_frame && self.differences.is_some();
                peer.player == other && !peer.has_left && !is_done
            };
            if [HOST, guest].contains(&player) && self.peers.iter().any(is_exchanging) {
                return Ok(());
            }
            let differences = self.differences.clone().unwrap_or_default();
            return Err(Error::Desync(Desync { frame, guest, differences }));
        }
        if player == HOST && self.unseat(|guest| guest.has_left) {
            self.start_next_round();
        }
        match self.peers.iter().find(|peer| peer.has_left) {
            Some(Peer { player: HOST, .. }) => Err(Error::HostLeft),
            Some(guest) => Err(Error::Unreachable(guest.player)),
            None => Ok(()),
        }
    }
}

impl<W: SerdeWorld + Clone, I: Input, S: Socket> Drop for Session<W, I, S> {
    fn drop(&mut self) {
        if self.end.is_none() {
            self.say_goodbye();
        }
    }
}
