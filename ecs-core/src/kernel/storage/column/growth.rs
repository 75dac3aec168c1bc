//! Making room in a column.

use super::{BLOCK, Block, Column, Header};
use crate::kernel::support::memory::{CACHE_LINE, release_pages};
use alloc::vec::Vec;
use core::{ptr, slice};

/// A buffer is sparse if it has more than this many rows for each value.
const SPARSE: usize = 16;

impl<T> Column<T> {
    /// How many blocks fit from `base` on.
    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.values.len().saturating_sub(1)
    }

    /// Makes the rows of `block` usable. If that takes growing, covers `ahead` more blocks too.
    #[inline]
    pub(crate) fn cover(&mut self, block: usize, ahead: usize) {
        if block >= self.header.present.blocks() {
            self.grow(block + 1 + ahead);
        }
    }

    #[cold]
    fn grow(&mut self, blocks: usize) {
        if blocks > self.capacity() {
            self.reallocate(blocks.max(self.capacity() * 2));
        }
        self.header.grow(blocks);
    }

    /// Raises the capacity. A column with values on most of its pages asks the allocator to extend it,
    /// which for a large one copies nothing. A thin one moves its values, so that the pages between
    /// them stay untouched.
    fn reallocate(&mut self, capacity: usize) {
        assert!(capacity > self.capacity());
        // The values start on a cache line, so that no vector load straddles two needlessly. The `Vec`
        // is not itself so aligned, because then it could never grow in place; it has a spare block.
        let first_line = |values: &mut Vec<Block<T>>| {
            values.as_mut_ptr().cast::<T>().map_addr(|at| at.next_multiple_of(CACHE_LINE))
        };
        let used = self.header.present.blocks() * BLOCK;
        let (count, filled) =
            (self.header.present.len(), self.header.present.filled_words().count());
        if count > used / SPARSE && filled * BLOCK > used / 2 {
            let old_offset = self.base.addr() - self.values.as_ptr().addr();
            self.values.reserve_exact(capacity + 1 - self.values.len());
            let moved = self.values.as_mut_ptr().cast::<T>().wrapping_byte_add(old_offset);
            self.base = first_line(&mut self.values);
            if moved != self.base {
                // SAFETY: the `Vec` kept its bytes, so the values lie at the old offset. Both offsets
                // are less than the spare block, and `copy` allows the two places to overlap.
                unsafe { ptr::copy(moved, self.base, used) };
            }
        } else {
            let mut values = Vec::with_capacity(capacity + 1);
            let base = first_line(&mut values);
            // SAFETY: the new buffer is longer than the old, which holds every present row. The values
            // move: dropping the old `Block`s drops none of them.
            unsafe { self.header.copy_present(self.base.cast(), base.cast(), size_of::<T>()) };
            self.base = base;
            Self::free(core::mem::replace(&mut self.values, values), count);
        }
        // SAFETY: there is that much capacity, and a `Block` needs no initialising.
        unsafe { self.values.set_len(capacity + 1) };
    }

    /// Frees a buffer that held `count` values. The pages that a sparse one has touched lie too far
    /// apart for much else to reuse them, so they go back to the system first.
    pub(super) fn free(mut buffer: Vec<Block<T>>, count: usize) {
        if count < buffer.len() * BLOCK / SPARSE {
            let (start, len) = (buffer.as_mut_ptr().cast(), buffer.len() * size_of::<Block<T>>());
            // SAFETY: these are the bytes of the buffer, whose blocks may hold anything.
            release_pages(unsafe { slice::from_raw_parts_mut(start, len) });
        }
    }

    /// Takes all the memory that `blocks` blocks need.
    pub(crate) fn reserve(&mut self, blocks: usize) {
        if blocks > self.capacity() {
            self.reallocate(blocks);
        }
        self.header.reserve(blocks);
    }
}

impl Header {
    fn grow(&mut self, blocks: usize) {
        if let Some(changes) = &mut self.changes {
            changes.grow(blocks);
        }
        self.revisions.grow(blocks);
        self.present.grow(blocks);
    }

    fn reserve(&mut self, blocks: usize) {
        if let Some(changes) = &mut self.changes {
            changes.reserve(blocks);
        }
        self.revisions.reserve(blocks);
        self.present.reserve(blocks);
    }

    /// Copies the values that are present, and so leaves the pages of empty rows untouched.
    ///
    /// # Safety
    ///
    /// `from` and `to` are separate buffers, each with `size` bytes for every row that is present.
    unsafe fn copy_present(&self, from: *const u8, to: *mut u8, size: usize) {
        for run in self.present.runs() {
            let offset = run.start * size;
            // SAFETY: the run's rows are present, so both buffers hold them.
            unsafe { ptr::copy_nonoverlapping(from.add(offset), to.add(offset), run.len() * size) };
        }
    }
}
