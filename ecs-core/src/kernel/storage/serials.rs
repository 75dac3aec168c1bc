//! Telling one spawn from every other, which equal handles cannot after a branch or a load.

use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The high half of the next series of serials. Every world draws on it, as a clone may spawn too.
static SERIES: AtomicU32 = AtomicU32::new(1);

/// A number for each slot's tenant, which no other spawn in this process has. It is never saved.
pub(super) struct Serials {
    by_slot: Vec<u64>,
    /// No restore rewinds this. A low half of 0 asks for a new series.
    next: u64,
}

impl Serials {
    pub(super) const fn new() -> Self {
        Self { by_slot: Vec::new(), next: 0 }
    }

    pub(super) fn reserve(&mut self, slots: usize) {
        reserve_total(&mut self.by_slot, slots);
    }

    #[inline]
    pub(super) fn issue(&mut self, slot: usize) {
        if self.next as u32 == 0 {
            self.next = u64::from(new_series()) << 32;
        }
        if slot >= self.by_slot.len() {
            self.by_slot.resize((slot + 1).next_multiple_of(64), 0);
        }
        self.by_slot[slot] = self.next;
        self.next = self.next.wrapping_add(1);
    }

    pub(super) fn agree(&self, other: &Self, slot: usize) -> bool {
        self.by_slot.get(slot) == other.by_slot.get(slot)
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.by_slot)
    }

    /// The table itself, for a copy of some of its slots.
    pub(super) fn tables<'a>(&'a mut self, source: &'a Self) -> (&'a mut Vec<u64>, &'a [u64]) {
        (&mut self.by_slot, &source.by_slot)
    }
}

/// A number that is given once in this process.
#[cold]
pub(crate) fn new_series() -> u32 {
    #[cfg(target_has_atomic = "32")]
    return SERIES.fetch_add(1, Relaxed);
    #[cfg(not(target_has_atomic = "32"))]
    {
        let series = SERIES.load(Relaxed);
        SERIES.store(series.wrapping_add(1), Relaxed);
        series
    }
}
