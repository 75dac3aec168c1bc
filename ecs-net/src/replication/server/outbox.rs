//! What is on its way to one client, and what that client is sure to get.
//!
//! An update that fits a packet may be lost, since the next one covers it. A larger one would seldom
//! arrive whole, so it goes reliably, in pieces, and becomes the baseline at once.

use crate::replication::bytes::Fault;
use crate::replication::wire::{self, Delivery, LAST_PIECE, MAX_BODY, PIECE, Packet, UPDATE};

/// The most pieces that are sent and not acknowledged.
const WINDOW: u64 = 256;
/// With this many on their way, changes gather for one later update.
const BUSY: u64 = 128;

pub(super) struct Outbox {
    /// The client is at this tick or later by the time that it reads the next update.
    baseline: u64,
    /// The hello, or a large update, and how much of it has gone.
    large: Vec<u8>,
    taken: usize,
    small: Option<Vec<u8>>,
    hello_pieces: u64,
    sent: Progress,
    acknowledged: Progress,
    /// Ticks since `acknowledged` last grew.
    pub(super) waited: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Progress {
    pub(super) tick: u64,
    pub(super) pieces: u64,
}

impl Outbox {
    pub(super) fn new(hello: Vec<u8>) -> Self {
        let hello_pieces = hello.len().div_ceil(MAX_BODY) as u64;
        let (baseline, taken, small, sent, acknowledged, waited) = Default::default();
        Self { baseline, large: hello, taken, small, hello_pieces, sent, acknowledged, waited }
    }

    pub(super) fn baseline(&self) -> u64 {
        self.baseline
    }

    pub(super) fn acknowledged_tick(&self) -> u64 {
        self.acknowledged.tick
    }

    pub(super) fn has_room(&self) -> bool {
        self.large.is_empty()
            && self.acknowledged.pieces >= self.hello_pieces
            && self.sent.pieces - self.acknowledged.pieces < BUSY
    }

    pub(super) fn post(&mut self, tick: u64, update: &[u8]) {
        self.sent.tick = tick;
        self.small = (update.len() <= MAX_BODY).then(|| wire::packet(UPDATE, &[], update));
        if self.small.is_none() {
            (self.large, self.baseline) = (update.to_vec(), tick);
        }
    }

    pub(super) fn acknowledge(&mut self, Progress { tick, pieces }: Progress) -> Result<(), Fault> {
        if tick > self.sent.tick || pieces > self.sent.pieces {
            return Err(Fault::new("it acknowledges what was never sent"));
        }
        let old = self.acknowledged;
        self.acknowledged = Progress { tick: tick.max(old.tick), pieces: pieces.max(old.pieces) };
        self.baseline = self.baseline.max(tick);
        if self.acknowledged != old {
            self.waited = 0;
        }
        Ok(())
    }

    pub(super) fn next_packet(&mut self) -> Option<Packet> {
        if self.large.is_empty() || self.sent.pieces - self.acknowledged.pieces >= WINDOW {
            return self.small.take().map(|bytes| Packet { delivery: Delivery::Unreliable, bytes });
        }
        let end = self.large.len().min(self.taken + MAX_BODY);
        let kind = if end == self.large.len() { LAST_PIECE } else { PIECE };
        let bytes = wire::packet(kind, &[self.sent.pieces], &self.large[self.taken..end]);
        (self.taken, self.sent.pieces) = (end, self.sent.pieces + 1);
        if kind == LAST_PIECE {
            (self.large, self.taken) = Default::default();
        }
        Some(Packet { delivery: Delivery::Reliable, bytes })
    }
}
