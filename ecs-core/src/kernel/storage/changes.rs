//! What happened to a tracked component in the open tick and in the one before.

use super::moves::Move;
use super::row::{BLOCK, Row};
use crate::Entity;
use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// One of the four sets of rows that a tracked column keeps.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Added,
    Changed,
    AddedThisTick,
    ChangedThisTick,
}

/// What happened while an entity was disabled, and is to be reported when it is enabled.
#[derive(Clone, Copy)]
pub(crate) enum Held {
    Added,
    Changed,
}

impl Held {
    pub(crate) const ALL: [Self; 2] = [Self::Added, Self::Changed];
}

/// The marks of one block. Only rows that hold a value are ever marked.
#[derive(Default)]
pub struct BlockMarks {
    added: u64,
    changed: u64,
    added_this_tick: u64,
    // Atomic, because disjoint queries on different threads can share a block. In halves, because
    // many 32-bit targets have no `AtomicU64`.
    changed_this_tick: [AtomicU32; 2],
    /// By [`Held`].
    pub(crate) held: [u64; 2],
}

impl BlockMarks {
    #[inline]
    pub(crate) fn get(&self, mark: Mark) -> u64 {
        match mark {
            Mark::Added => self.added,
            Mark::Changed => self.changed,
            Mark::AddedThisTick => self.added_this_tick,
            Mark::ChangedThisTick => {
                let [low, high] = &self.changed_this_tick;
                u64::from(low.load(Relaxed)) | u64::from(high.load(Relaxed)) << 32
            }
        }
    }

    #[inline]
    pub(crate) fn update(&mut self, mark: Mark, update: impl FnOnce(u64) -> u64) {
        let bits = update(self.get(mark));
        match mark {
            Mark::Added => self.added = bits,
            Mark::Changed => self.changed = bits,
            Mark::AddedThisTick => self.added_this_tick = bits,
            Mark::ChangedThisTick => {
                self.changed_this_tick = [bits as u32, (bits >> 32) as u32].map(AtomicU32::new);
            }
        }
    }

    /// Marks rows as changed through a shared reference.
    #[inline]
    pub(crate) fn touch(&self, bits: u64) {
        for (half, bits) in self.changed_this_tick.iter().zip([bits as u32, (bits >> 32) as u32]) {
            if bits != 0 && half.load(Relaxed) & bits != bits {
                #[cfg(target_has_atomic = "32")]
                half.fetch_or(bits, Relaxed);
                #[cfg(not(target_has_atomic = "32"))]
                half.store(half.load(Relaxed) | bits, Relaxed);
            }
        }
    }
}

impl Clone for BlockMarks {
    fn clone(&self) -> Self {
        let changed_this_tick = self.changed_this_tick.each_ref().map(|h| h.load(Relaxed).into());
        Self { changed_this_tick, ..*self }
    }
}

impl Mark {
    pub(crate) const ALL: [Self; 4] =
        [Self::Added, Self::Changed, Self::AddedThisTick, Self::ChangedThisTick];
}

/// A tracked column's marks, one entry per block of the column, and its removals.
#[derive(Default)]
pub(crate) struct Changes {
    pub(crate) marks: Vec<BlockMarks>,
    pub(crate) removed: Vec<Entity>,
    pub(crate) removed_this_tick: Vec<Entity>,
}

impl Changes {
    pub(crate) fn grow(&mut self, blocks: usize) {
        self.marks.resize_with(blocks.max(self.marks.len()), BlockMarks::default);
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.marks, blocks);
        reserve_total(&mut self.removed, blocks * BLOCK);
        reserve_total(&mut self.removed_this_tick, blocks * BLOCK);
    }

    #[inline]
    pub(crate) fn note_added(&mut self, block: usize, bits: u64) {
        self.marks[block].update(Mark::AddedThisTick, |old| old | bits);
        self.note_changed(block, bits);
    }

    #[inline]
    pub(crate) fn note_changed(&mut self, block: usize, bits: u64) {
        self.marks[block].update(Mark::ChangedThisTick, |old| old | bits);
    }

    pub(crate) fn note_removed(&mut self, entity: Entity, row: Row) {
        self.unmark(row);
        self.removed_this_tick.push(entity);
    }

    #[inline]
    pub(crate) fn unmark(&mut self, row: Row) {
        if let Some(marks) = self.marks.get_mut(row.block()) {
            Mark::ALL.into_iter().for_each(|mark| marks.update(mark, |old| old & !row.bit()));
            marks.held = marks.held.map(|old| old & !row.bit());
        }
    }

    /// Sets the marks `old` in the targets of `moves`, which have entries.
    pub(crate) fn mark_moved(&mut self, old: &[BlockMarks], moves: &[Move]) {
        for next in moves {
            for held in Held::ALL {
                for (_, to) in next.among(old[next.block as usize].held[held as usize]) {
                    self.marks[to.block()].held[held as usize] |= to.bit();
                }
            }
            for mark in Mark::ALL {
                for (_, to) in next.among(old[next.block as usize].get(mark)) {
                    self.marks[to.block()].update(mark, |bits| bits | to.bit());
                }
            }
        }
    }

    /// Reports, in the open tick alone, what was held back while a row's entity was disabled.
    pub(crate) fn note_enabled(&mut self, row: Row) {
        let Some(marks) = self.marks.get_mut(row.block()) else { return };
        for (held, open, closed) in [
            (Held::Added, Mark::AddedThisTick, Mark::Added),
            (Held::Changed, Mark::ChangedThisTick, Mark::Changed),
        ] {
            let bit = marks.held[held as usize] & row.bit();
            marks.held[held as usize] &= !bit;
            marks.update(closed, |old| old & !bit);
            marks.update(open, |old| old | bit);
        }
    }

    /// `disabled` gives each block's disabled rows.
    pub(crate) fn end_tick(&mut self, disabled: impl Fn(usize) -> u64) {
        for (block, marks) in self.marks.iter_mut().enumerate() {
            let (added, changed) = (marks.added_this_tick, marks.get(Mark::ChangedThisTick));
            // An entity may have been disabled before a reader of the last tick's changes ran.
            let hidden = if changed | marks.changed == 0 { 0 } else { disabled(block) };
            let held = [
                marks.held[0] | added & hidden,
                marks.held[1] | (changed | marks.changed) & hidden,
            ];
            *marks = BlockMarks { added, changed, held, ..BlockMarks::default() };
        }
        core::mem::swap(&mut self.removed, &mut self.removed_this_tick);
        self.removed_this_tick.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + bytes_of(&self.marks)
            + bytes_of(&self.removed)
            + bytes_of(&self.removed_this_tick)
    }

    /// Takes on the state of `source`, but keeps its own number of blocks, which is the column's.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        for (block, marks) in self.marks.iter_mut().enumerate() {
            *marks = source.marks.get(block).cloned().unwrap_or_default();
        }
        self.removed.clone_from(&source.removed);
        self.removed_this_tick.clone_from(&source.removed_this_tick);
    }
}
