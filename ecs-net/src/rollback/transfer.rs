//! Fetching a save from a peer, which keeps no record of who has what.

use super::message::{RoundMessage, SaveKind};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const PIECE_BYTES: usize = 1024;
/// How many pieces are asked for at once. They must fit a socket's buffer.
const WINDOW: usize = 48;
/// 256 MiB.
const MAX_PIECES: u32 = 1 << 18;
const PATIENCE: Duration = Duration::from_millis(50);

pub(super) struct Upload {
    pub(super) save: SaveKind,
    bytes: Vec<u8>,
}

impl Upload {
    pub(super) fn new(save: SaveKind, greeting: &[u8], world: &[u8]) -> Result<Self, String> {
        let bytes = [&(greeting.len() as u32).to_le_bytes(), greeting, world].concat();
        if bytes.len() > MAX_PIECES as usize * PIECE_BYTES {
            return Err(format!("with the greeting it is {} bytes, over 256 MiB", bytes.len()));
        }
        Ok(Self { save, bytes })
    }

    pub(super) fn answer<A>(&self, pieces: &[u32]) -> impl Iterator<Item = RoundMessage<A>> {
        let (save, count) = (self.save, self.bytes.len().div_ceil(PIECE_BYTES) as u32);
        pieces.iter().take(WINDOW).filter_map(move |&index| {
            let bytes = self.bytes.chunks(PIECE_BYTES).nth(index as usize)?.to_vec();
            Some(RoundMessage::Piece { save, index, count, bytes })
        })
    }
}

pub(super) struct Download {
    pub(super) save: SaveKind,
    pub(super) source: usize,
    /// The first pieces, up to one that is missing.
    bytes: Vec<u8>,
    next: u32,
    early: BTreeMap<u32, Vec<u8>>,
    count: u32,
    /// When it last asked, and for which piece last. That one's arrival ends the wait.
    asked: Option<(Instant, u32)>,
}

impl Download {
    pub(super) fn new(save: SaveKind, source: usize) -> Self {
        let (bytes, early) = Default::default();
        Self { save, source, bytes, next: 0, early, count: MAX_PIECES, asked: None }
    }

    pub(super) fn request<A>(&mut self, now: Instant) -> Option<RoundMessage<A>> {
        if self.asked.is_some_and(|(when, _)| now - when < PATIENCE) {
            return None;
        }
        let missing = (self.next..self.count).filter(|index| !self.early.contains_key(index));
        let pieces: Vec<_> = missing.take(WINDOW).collect();
        self.asked = Some((now, *pieces.last()?));
        Some(RoundMessage::Fetch { save: self.save, pieces })
    }

    /// Returns whether the save is now whole.
    pub(super) fn add(&mut self, index: u32, count: u32, piece: Vec<u8>) -> bool {
        self.count = self.count.min(count);
        if (self.next..self.count).contains(&index) && piece.len() <= PIECE_BYTES {
            self.early.insert(index, piece);
            self.asked.take_if(|(_, last)| index == (*last).min(self.count - 1));
        }
        while let Some(piece) = self.early.remove(&self.next) {
            self.bytes.extend(piece);
            self.next += 1;
        }
        self.next >= self.count
    }

    /// The greeting and the world.
    pub(super) fn contents(&self) -> Option<(&[u8], &[u8])> {
        let (len, rest) = self.bytes.split_first_chunk()?;
        rest.split_at_checked(u32::from_le_bytes(*len) as usize)
    }
}
