//! The wire format, version 1. Every number is written as in `bytes.rs`.
//!
//! A packet is a byte for its kind, a body, and a CRC.
//!
//! | Kind | Sender | Body |
//! |---|---|---|
//! | `PIECE`, `LAST_PIECE` | Server, reliably | The piece's number, and some bytes of the hello or of a large update |
//! | `UPDATE` | Server | A small update |
//! | `ACKNOWLEDGEMENT` | Client | Its tick, and how many pieces it has |
//! | `REFUSAL` | Client | Why it refuses the hello |
//! | `MESSAGE` | Client | Its tick, the type's number, a form and a value |
//!
//! The hello comes first: the version, and then each named type as its title and fingerprint. Pieces,
//! the place of the version and refusals never change, so any two releases can refuse each other.
//!
//! An update holds all that has changed since its baseline, as it now is. So it suits a client at any
//! tick from the baseline on. In order, it has:
//!
//! 1. The tick, and how much earlier the baseline is.
//! 2. Rows for entities. The flag is 1 for one that has come into view, and 0 for one that has gone.
//! 3. For each component with changes, its number plus one and rows; then 0. A row's flag is 0 for
//!    a removal, or else the form of the value that follows. A relation has a second set of rows, each
//!    followed by the sibling before that child: its id plus one, or 0 for none.
//! 4. For each changed resource, its number plus one, a form and a value; then 0.
//! 5. The number of events, and for each its age in ticks, its type's number, a form and a value.
//!
//! Rows are a count, and then for each id, in rising order, how many were skipped times 4 plus a flag.
//! The types of each sort are numbered in order of name.

use super::bytes::{Fault, Reader, put_number, too_large};
use super::codec::Id;
use super::error::Error;
use crate::crc;

pub(super) const VERSION: u64 = 1;

pub(super) const PIECE: u8 = 0;
pub(super) const LAST_PIECE: u8 = 1;
pub(super) const REFUSAL: u8 = 2;
pub(super) const UPDATE: u8 = 3;
pub(super) const ACKNOWLEDGEMENT: u8 = 4;
pub(super) const MESSAGE: u8 = 5;

/// The most bytes in a packet, and in a client's message. With renet's own it fits one datagram.
pub const MAX_PACKET: usize = 1180;
/// What is left of a packet after its kind, a piece's number and the CRC.
pub(super) const MAX_BODY: usize = MAX_PACKET - 15;

/// How a [`Packet`] must be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// It may be lost, repeated or overtaken.
    Unreliable,
    /// It must arrive, and in order with the others of its kind.
    Reliable,
}

/// Bytes for a client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    /// How to send them.
    pub delivery: Delivery,
    /// At most [`MAX_PACKET`].
    pub bytes: Vec<u8>,
}

pub(super) fn packet(kind: u8, numbers: &[u64], rest: &[u8]) -> Vec<u8> {
    let mut packet = Vec::with_capacity(rest.len() + 15);
    packet.push(kind);
    numbers.iter().for_each(|&number| put_number(&mut packet, number));
    packet.extend_from_slice(rest);
    crc::seal(packet)
}

/// A packet's kind and body.
pub(super) fn open(packet: &[u8]) -> Result<(u8, Reader<'_>), Error> {
    if packet.len() > MAX_PACKET {
        return Err(Error::TooLarge { bytes: packet.len(), limit: MAX_PACKET });
    }
    let (&kind, body) = crc::open(packet).and_then(<[u8]>::split_first).ok_or(Error::Damaged)?;
    Ok((kind, Reader(body)))
}

pub(super) fn unexpected_kind() -> Error {
    Fault::new("it is not a kind of packet that belongs here").into()
}

/// `ids` rise. `rest` writes what follows each one's flag.
#[inline]
pub(super) fn put_rows(
    out: &mut Vec<u8>,
    ids: &[Id],
    flag: impl Fn(Id) -> u64,
    mut rest: impl FnMut(&mut Vec<u8>, Id),
) {
    put_number(out, ids.len() as u64);
    let mut next = 0;
    for &id in ids {
        put_number(out, u64::from(id - next) << 2 | flag(id));
        rest(out, id);
        next = id + 1;
    }
}

/// `rest` gets each id and its flag, and reads what follows.
pub(super) fn read_rows<'a, T>(
    reader: &mut Reader<'a>,
    mut rest: impl FnMut(&mut Reader<'a>, Id, u64) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut next = 0;
    let rows = (0..reader.number::<u64>()?).map(|_| {
        let head: u64 = reader.number()?;
        let id = Id::try_from(next + (head >> 2)).map_err(|_| too_large())?;
        next = u64::from(id) + 1;
        rest(reader, id, head & 3)
    });
    rows.collect()
}
