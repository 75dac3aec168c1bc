//! Handing out slots and rows.
//!
//! In most worlds they are the same number, and are taken together. A `#[compactable]` world takes
//! the lowest free slot, which fixes the handle, and chooses a row only when the entity is spawned.

mod block_lists;
mod blocks;
mod free_slots;
mod min_sets;
mod treap;

pub(crate) use blocks::{MAX_BLOCKS, MAX_ENTITIES};

use super::directory::RETIRED;
use super::row::{BLOCK, Row, bit};
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::block_key;
use blocks::Blocks;
use free_slots::FreeSlots;

pub(crate) struct Allocator<W: Layout> {
    pub(crate) blocks: Blocks<W::Bits>,
    /// In a compactable world, the free slots below `fresh`.
    free_slots: FreeSlots,
    /// In a compactable world, no slot from this one on has been taken.
    fresh: usize,
    /// In a compactable world, how many slots are taken and have no row yet.
    rowless: usize,
}

impl<W: Layout> Allocator<W> {
    pub(crate) fn new(bound: Option<usize>) -> Self {
        Self { blocks: Blocks::new(bound), free_slots: FreeSlots::new(), fresh: 0, rowless: 0 }
    }

    /// Slots that are taken, whether by an entity or for one that commands will spawn.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.blocks.limit() - self.room()
    }

    #[inline]
    pub(crate) fn room(&self) -> usize {
        self.blocks.room() - if W::COMPACTABLE { self.rowless } else { 0 }
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        self.blocks.reserve(blocks);
        if W::COMPACTABLE {
            self.free_slots.reserve(blocks);
        }
    }

    /// Takes the slot and the row for an entity with this mask. There is room.
    #[inline(always)]
    pub(crate) fn take(&mut self, mask: W::Bits) -> (usize, Row) {
        let row = self.blocks.take(block_key::<W>(mask));
        (if W::COMPACTABLE { self.take_lowest_slot() } else { row.0 }, row)
    }

    /// Takes only the slot for an entity with this mask. There is room.
    #[inline(always)]
    pub(crate) fn take_slot(&mut self, mask: W::Bits) -> usize {
        if W::COMPACTABLE {
            self.rowless += 1;
            self.take_lowest_slot()
        } else {
            self.blocks.take(block_key::<W>(mask)).0
        }
    }

    /// The row for a slot from `take_slot`.
    #[inline(always)]
    pub(crate) fn take_row(&mut self, slot: usize, mask: W::Bits) -> Row {
        if W::COMPACTABLE {
            self.rowless -= 1;
            self.blocks.take(block_key::<W>(mask))
        } else {
            Row(slot)
        }
    }

    /// In a compactable world, the slot for a row that is taken.
    #[inline]
    pub(crate) fn take_lowest_slot(&mut self) -> usize {
        if let Some(slot) = self.free_slots.pop_lowest() {
            return slot;
        }
        self.fresh += 1;
        self.fresh - 1
    }

    /// In a compactable world, takes `count` slots from `first` on, if they are the lowest free ones
    /// and have never been used.
    #[inline]
    pub(crate) fn take_fresh_slots(&mut self, first: usize, count: usize) -> bool {
        let taken = self.fresh == first && self.free_slots.is_empty();
        self.fresh += if taken { count } else { 0 };
        taken
    }

    /// Gives back a slot and its row. The slot's generation has just moved on to `generation`.
    #[inline(always)]
    pub(crate) fn release(&mut self, slot: usize, row: Row, generation: u32) {
        if !W::COMPACTABLE && generation == RETIRED {
            return self.blocks.retire();
        }
        self.blocks.release(row.block(), row.bit(), 1);
        self.release_slot(slot, generation);
    }

    /// The half of `release` that only a compactable world needs.
    #[inline]
    pub(crate) fn release_slot(&mut self, slot: usize, generation: u32) {
        if W::COMPACTABLE && generation != RETIRED {
            self.free_slots.insert(slot);
        }
    }

    /// Undoes `take_slot`. The slot now has `generation`.
    pub(crate) fn give_back(&mut self, slot: usize, generation: u32) {
        if W::COMPACTABLE {
            self.rowless -= 1;
            self.release_slot(slot, generation);
        } else {
            self.release(slot, Row(slot), generation);
        }
    }

    /// One past the last slot that can have been taken.
    pub(crate) fn slots(&self) -> usize {
        if W::COMPACTABLE { self.fresh } else { self.blocks.count() * BLOCK }
    }

    /// Whether a slot below `slots` is neither taken nor retired.
    pub(crate) fn is_free(&self, slot: usize) -> bool {
        if W::COMPACTABLE {
            self.free_slots.contains(slot)
        } else {
            self.blocks.free_in(slot / BLOCK) & bit(slot) != 0
        }
    }

    /// In a compactable world, learns which slots a save leaves free.
    pub(crate) fn load_slots(&mut self, generations: &[u32]) {
        self.fresh = generations.len();
        for (slot, &generation) in generations.iter().enumerate() {
            if generation.is_multiple_of(2) {
                self.release_slot(slot, generation);
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.blocks.bytes() + self.free_slots.bytes()
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.blocks.copy_from(&source.blocks);
        if W::COMPACTABLE {
            self.free_slots.copy_from(&source.free_slots);
            (self.fresh, self.rowless) = (source.fresh, source.rowless);
        }
    }
}
