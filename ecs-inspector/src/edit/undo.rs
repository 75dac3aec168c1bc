//! The edits that can be taken back.

use super::Inverse;
use crate::Inspect;
use crate::value::Address;
use ecs_core::checksum_of;

const MOST_EDITS: usize = 256;

/// An edit that was made.
pub struct Done<W: Inspect> {
    pub name: String,
    /// The first tick of the timeline that holds it.
    pub tick: u64,
    /// The world just before it, and that copy's size, unless it was let go to save memory.
    pub before: Option<(W, usize)>,
    /// The world's checksum just after it, unless the game ran while it was being made.
    pub after: Option<u64>,
    pub inverse: Option<Inverse<W>>,
}

impl<W: Inspect> Done<W> {
    /// Whether `world` is still as the edit left it.
    pub fn is_latest_change(&self, world: &W) -> bool {
        self.after.is_some() && self.after == checksum_of(world).ok()
    }
}

pub struct Undo<W: Inspect> {
    edits: Vec<Done<W>>,
    /// The field that the last edit set, for as long as the pointer that set it stays down.
    pub dragged: Option<Address>,
}

impl<W: Inspect> Undo<W> {
    pub const EMPTY: Self = Self { edits: Vec::new(), dragged: None };

    pub fn last(&mut self) -> Option<&mut Done<W>> {
        self.edits.last_mut()
    }

    pub fn pop(&mut self) -> Option<Done<W>> {
        self.dragged = None;
        self.edits.pop()
    }

    /// Adds an edit, and lets go of the older copies that do not fit in `budget` bytes.
    pub fn push(&mut self, done: Done<W>, budget: usize) {
        self.edits.push(done);
        let mut bytes = 0;
        for (age, done) in self.edits.iter_mut().rev().enumerate() {
            bytes += done.before.as_ref().map_or(0, |before| before.1);
            done.before.take_if(|_| age > 0 && bytes > budget);
        }
        let is_lost = |done: &Done<W>| done.before.is_none() && done.inverse.is_none();
        let lost = self.edits.iter().rposition(is_lost).map_or(0, |index| index + 1);
        self.edits.drain(..lost.max(self.edits.len().saturating_sub(MOST_EDITS)));
    }

    /// Forgets the edits of a future that was dropped.
    pub fn forget_after(&mut self, tick: u64) {
        while self.edits.last().is_some_and(|done| done.tick > tick) {
            self.pop();
        }
    }
}
