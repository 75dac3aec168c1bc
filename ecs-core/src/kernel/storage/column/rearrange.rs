//! Moving a column's values to other rows.

use super::{Column, Header};
use crate::kernel::storage::changes::BlockMarks;
use crate::kernel::storage::moves::{Move, Plan};
use crate::kernel::storage::row::{BLOCK, words_of};
use crate::kernel::support::memory::{CACHE_LINE, Spare, bytes_of, prefetch, reserve_total};
use alloc::vec::Vec;
use core::mem::MaybeUninit;

/// How many bytes ahead of its writes `gather` prefetches.
const FETCH_AHEAD: usize = 8 * CACHE_LINE;

/// What one column needs while it is rearranged.
pub(crate) struct MoveBuffers {
    moves: Vec<Move>,
    /// The values whose new rows may still be in use, packed and not aligned, in the spare capacity.
    bytes: Vec<MaybeUninit<u8>>,
    marks: Vec<BlockMarks>,
}

impl MoveBuffers {
    pub(crate) const fn new() -> Self {
        Self { moves: Vec::new(), bytes: Vec::new(), marks: Vec::new() }
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.moves) + bytes_of(&self.bytes) + bytes_of(&self.marks)
    }

    /// Makes room for `blocks` blocks of values of `size` bytes.
    pub(crate) fn reserve(&mut self, blocks: usize, size: usize) {
        reserve_total(&mut self.moves, blocks * BLOCK);
        reserve_total(&mut self.bytes, blocks * BLOCK * size);
        reserve_total(&mut self.marks, blocks);
    }
}

impl Header {
    /// Lists the moves of the values, and then forgets the values and their marks. Returns how many
    /// there were, and how many blocks they will need.
    fn evacuate(
        &mut self,
        plan: &dyn Plan,
        held: &mut MoveBuffers,
        spare: Spare,
    ) -> (usize, usize) {
        plan.list(&self.present, &mut held.moves);
        self.present.reset(spare);
        held.marks.clear();
        if let Some(changes) = self.changes_mut() {
            held.marks.extend_from_slice(&changes.marks);
            spare.truncate(&mut changes.marks, 0);
        }
        held.moves.iter().fold((0, 0), |(count, blocks), next| {
            (count + next.len(), next.targets().end.div_ceil(BLOCK).max(blocks))
        })
    }

    /// Marks the targets of the moves as present, and gives them their change marks.
    ///
    /// # Safety
    ///
    /// Each of them has been written.
    unsafe fn settle(&mut self, held: &MoveBuffers) {
        for next in &held.moves {
            words_of(next.targets()).for_each(|(block, bits)| self.present.add(block, bits));
        }
        if let Some(changes) = self.changes_mut() {
            changes.mark_moved(&held.marks, &held.moves);
        }
    }
}

impl<T> Column<T> {
    /// Moves each value, with its change marks, to the row that `plan` gives. If it gives one none, or
    /// two the same, a value leaks.
    pub(crate) fn rearrange(&mut self, plan: &dyn Plan, held: &mut MoveBuffers, spare: Spare) {
        let (count, blocks) = self.header.evacuate(plan, held, spare);
        let from = self.base;
        // A new buffer has no pages in use but those that are written. One that is nearly full stays.
        let thin = spare == Spare::Release && count <= self.capacity() * BLOCK / 4 * 3;
        let old = (thin || blocks > self.capacity()).then(|| {
            self.base = core::ptr::dangling_mut();
            core::mem::take(&mut self.values)
        });
        if blocks > 0 {
            self.cover(blocks - 1, 0);
        }

        let waits = |next: &Move| old.is_none() && !next.goes_back();
        let waiting = held.moves.iter().filter(|next| waits(next));
        held.bytes.reserve_exact(waiting.clone().map(|next| next.len() * size_of::<T>()).sum());
        let (base, packed) = (self.base, held.bytes.as_mut_ptr().cast::<T>());
        // SAFETY: `Plan::list` gave each row that was present at most once, so each value is read once,
        // and all targets are covered. A value goes straight to its target only in a new buffer, or in
        // a block before its own, whose values have been read. `bytes` has room for the others, which
        // come out in the order that they went in. So every target has been written by the end.
        unsafe {
            let mut end = packed;
            for next in &held.moves {
                let to = if waits(next) { end } else { base.add(next.to as usize) };
                let after = gather(from.add(next.block as usize * BLOCK), next.bits, to);
                end = if waits(next) { after } else { end };
            }
            waiting.fold(packed, |packed, next| {
                let to = base.add(next.to as usize).cast::<u8>();
                to.copy_from_nonoverlapping(packed.cast(), next.len() * size_of::<T>());
                packed.add(next.len())
            });
            self.header.settle(held);
        }
        if let Some(old) = old {
            Self::free(old, count);
        }
    }
}

/// Copies the values `bits` of a block to adjacent places, and returns the place after the last.
///
/// # Safety
///
/// Those values are initialised, and `to`, which need not be aligned, has room outside the block.
unsafe fn gather<T>(block: *const T, mut bits: u64, mut to: *mut T) -> *mut T {
    // SAFETY: as the caller promises.
    unsafe {
        if bits == !0 {
            to.cast::<u8>().copy_from_nonoverlapping(block.cast(), BLOCK * size_of::<T>());
            return to.add(BLOCK);
        }
        while bits != 0 {
            let value = block.add(bits.trailing_zeros() as usize);
            prefetch(to.wrapping_byte_add(FETCH_AHEAD));
            to.cast::<u8>().copy_from_nonoverlapping(value.cast(), size_of::<T>());
            (to, bits) = (to.add(1), bits & (bits - 1));
        }
    }
    to
}
