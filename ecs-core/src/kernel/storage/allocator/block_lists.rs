//! Which blocks are empty, and which are open for each key.
//!
//! A key hashes to one of 64 shelves. A shelf is a bit set of the open blocks of one key, its owner,
//! so the usual change is one bit. The blocks of any other key with that hash are strays, and go in
//! a search tree. None of this affects a choice, only how quickly it is made.

use super::min_sets::MinSets;
use super::treap::Treap;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::memory::Spare;

const SHELVES: usize = 64;
const STRAYS: usize = SHELVES;
const EMPTY: usize = SHELVES + 1;

#[inline]
fn shelf<M: Bits>(key: M) -> usize {
    (key.hash() >> (32 - SHELVES.ilog2())) as usize
}

pub(super) struct BlockLists<M> {
    sets: MinSets<{ EMPTY + 1 }>,
    /// An owner changes only while no open block has its hash, so all the open blocks of one key are
    /// in one place.
    owners: [M; SHELVES],
    stray_counts: [u32; SHELVES],
    strays: Treap<M>,
}

impl<M: Bits> BlockLists<M> {
    pub(super) const fn new() -> Self {
        Self {
            sets: MinSets::new(),
            owners: [M::NONE; SHELVES],
            stray_counts: [0; SHELVES],
            strays: Treap::new(),
        }
    }

    pub(super) fn reserve(&mut self, blocks: usize) {
        self.sets.reserve(blocks);
        self.strays.reserve(blocks);
    }

    #[inline]
    pub(super) fn add_empty(&mut self, block: usize) {
        self.sets.cover(block);
        self.sets.insert(EMPTY, block);
    }

    #[inline]
    pub(super) fn remove_empty(&mut self, block: usize) {
        self.sets.remove(EMPTY, block);
    }

    pub(super) fn lowest_empty(&self) -> Option<usize> {
        self.sets.lowest(EMPTY)
    }

    /// The lowest open block, whatever its key.
    pub(super) fn lowest_open(&self) -> Option<usize> {
        self.sets.lowest_of_first(STRAYS + 1)
    }

    /// The lowest open block of the key that owns this key's shelf, or a number past every block.
    #[inline]
    pub(super) fn lowest_on_shelf(&self, key: M) -> usize {
        self.sets.lowest_or_max(shelf(key))
    }

    /// Closes that block.
    #[inline]
    pub(super) fn close_lowest_on_shelf(&mut self, key: M) {
        self.sets.pop(shelf(key));
    }

    /// The lowest open block with this key, if the key has no shelf.
    #[inline]
    pub(super) fn lowest_stray(&mut self, key: M) -> Option<usize> {
        if self.stray_counts[shelf(key)] > 0 { self.strays.lowest(key) } else { None }
    }

    #[inline]
    pub(super) fn open(&mut self, block: usize, key: M) {
        if self.owners[shelf(key)] == key {
            self.sets.insert(shelf(key), block);
        } else {
            self.open_unshelved(block, key);
        }
    }

    #[inline(never)]
    fn open_unshelved(&mut self, block: usize, key: M) {
        let shelf = shelf(key);
        if self.stray_counts[shelf] == 0 && self.sets.lowest(shelf).is_none() {
            self.owners[shelf] = key;
            self.sets.insert(shelf, block);
        } else {
            self.stray_counts[shelf] += 1;
            self.strays.insert(key, block as u32);
            self.sets.insert(STRAYS, block);
        }
    }

    /// The block is open.
    #[inline]
    pub(super) fn close(&mut self, block: usize, key: M) {
        if self.owners[shelf(key)] == key {
            self.sets.remove(shelf(key), block);
        } else {
            self.close_stray(block, key);
        }
    }

    #[inline(never)]
    fn close_stray(&mut self, block: usize, key: M) {
        self.stray_counts[shelf(key)] -= 1;
        self.strays.remove(key, block as u32);
        self.sets.remove(STRAYS, block);
    }

    pub(super) fn clear(&mut self, spare: Spare) {
        self.sets.clear(spare);
        self.strays.clear(spare);
        self.stray_counts = [0; SHELVES];
    }

    pub(crate) fn bytes(&self) -> usize {
        self.sets.bytes() + self.strays.bytes()
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.sets.copy_from(&source.sets);
        self.strays.copy_from(&source.strays);
        (self.owners, self.stray_counts) = (source.owners, source.stray_counts);
    }
}
