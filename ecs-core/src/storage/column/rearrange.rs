//! Moving a column's values to other rows.

use super::Column;
use crate::storage::bitset::BitSet;
use crate::storage::changes::BlockMarks;
use crate::storage::row::{BLOCK, Row};
use crate::support::memory::{Spare, reserve_total};
use alloc::vec::Vec;
use core::mem::MaybeUninit;

/// Where one column's contents wait while it is emptied and filled again.
pub(crate) struct Holding {
    /// The values, packed and not aligned, in the spare capacity.
    bytes: Vec<MaybeUninit<u8>>,
    rows: BitSet,
    marks: Vec<BlockMarks>,
}

impl Holding {
    pub(crate) const fn new() -> Self {
        Self { bytes: Vec::new(), rows: BitSet::new(), marks: Vec::new() }
    }

    /// Makes room for `blocks` blocks of values of `size` bytes.
    pub(crate) fn reserve(&mut self, blocks: usize, size: usize) {
        reserve_total(&mut self.bytes, blocks * BLOCK * size);
        self.rows.reserve(blocks);
        reserve_total(&mut self.marks, blocks);
    }
}

impl<T> Column<T> {
    /// Moves each value, with its change marks, to the row that `to` gives. If two are given one row,
    /// or if `to` panics, values leak.
    pub(crate) fn rearrange(
        &mut self,
        to: impl Fn(Row) -> Row + Copy,
        held: &mut Holding,
        spare: Spare,
    ) {
        let Holding { bytes, rows, marks } = held;
        rows.grow(self.header.present.blocks_in_use());
        rows.copy_from(&self.header.present);
        bytes.reserve_exact(rows.len() * size_of::<T>());
        let (base, packed) = (self.base, bytes.as_mut_ptr().cast::<T>());

        self.header.present.reset(spare);
        marks.clear();
        if let Some(changes) = self.header.changes_mut() {
            marks.extend_from_slice(&changes.marks);
            spare.truncate(&mut changes.marks, 0);
        }
        let (count, end) = rows.fold((0, 0), move |(count, end), row| {
            // SAFETY: the row was present, and no longer is, so its value can move. `bytes` has room
            // for a value from each row.
            unsafe { packed.add(count).write_unaligned(base.add(row).read()) };
            (count + 1, end.max(to(Row(row)).0 + 1))
        });

        // A new buffer has no pages in use but those that are written. One that is nearly full stays.
        if spare == Spare::Release && count <= self.capacity() * BLOCK / 4 * 3 {
            (self.values, self.base) = (Vec::new(), core::ptr::dangling_mut());
        }
        if end > 0 {
            self.cover((end - 1) / BLOCK, 0);
        }
        let base = self.base;
        self.header.present.edit_words(|words| {
            rows.fold(0, move |count, row| {
                let row = to(Row(row));
                words[row.block()] |= row.bit();
                // SAFETY: the row has a word, so it is in bounds, and nothing can look at its bit before
                // this write. The rows come as they did above, so each packed value is read once.
                unsafe { base.add(row.0).write(packed.add(count).read_unaligned()) };
                count + 1
            });
        });
        if let Some(changes) = self.header.changes_mut() {
            changes.mark_moved(marks, &to);
        }
    }
}
