//! Choosing rows, so that entities spawned with like components sit together.
//!
//! Every choice follows from which rows are free or retired and from each block's key. So a world
//! rebuilt from those makes the same choices as the original.

use super::block_lists::BlockLists;
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::row::{BLOCK, Row};
use crate::kernel::support::memory::{Spare, bytes_of, reserve_total};
use alloc::vec::Vec;

/// The most entities that any world holds.
pub(crate) const MAX_ENTITIES: usize = i32::MAX as usize;
/// Rows are `u32`, and the last one belongs to `Entity::DANGLING`.
pub(crate) const MAX_BLOCKS: usize = u32::MAX as usize / BLOCK;
/// How many rows beyond twice the live entities may be opened to keep kinds apart.
const SLACK: u64 = 4096;
const ALL_FREE: u64 = !0;

#[derive(Clone, Copy)]
struct Block<M> {
    free: u64,
    /// The mask that the block was opened for. Meaningless while all its rows are free.
    key: M,
}

/// A block is empty, full, or open: some of its rows are free and some are not.
pub(crate) struct Blocks<M> {
    blocks: Vec<Block<M>>,
    lists: BlockLists<M>,
    /// How many more rows may be taken.
    room: usize,
    retired: usize,
    bound: Option<usize>,
}

impl<M: Bits> Blocks<M> {
    pub(crate) fn new(bound: Option<usize>) -> Self {
        let room = bound.unwrap_or(MAX_ENTITIES);
        assert!(room <= MAX_ENTITIES, "a world holds at most {MAX_ENTITIES} entities");
        Self { blocks: Vec::new(), lists: BlockLists::new(), room, retired: 0, bound }
    }

    pub(crate) fn bound(&self) -> Option<usize> {
        self.bound
    }

    #[inline]
    pub(super) fn limit(&self) -> usize {
        self.bound.unwrap_or(MAX_ENTITIES)
    }

    #[inline]
    pub(super) fn room(&self) -> usize {
        self.room
    }

    /// How many blocks there are.
    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
    pub(crate) fn free_in(&self, block: usize) -> u64 {
        self.blocks[block].free
    }

    pub(super) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.blocks, blocks);
        self.lists.reserve(blocks);
    }

    /// Takes one row. There is room.
    #[inline(always)]
    pub(super) fn take(&mut self, key: M) -> Row {
        let index = self.lists.lowest_on_shelf(key);
        if let Some(block) = self.blocks.get_mut(index)
            && block.key == key
        {
            let row = Row(index * BLOCK + block.free.trailing_zeros() as usize);
            let free = block.free & (block.free - 1);
            (block.free, self.room) = (free, self.room - 1);
            if free == 0 {
                self.lists.close_lowest_on_shelf(key);
            }
            return row;
        }
        self.search_and_take(key)
    }

    #[inline(never)]
    fn search_and_take(&mut self, key: M) -> Row {
        let block = self.choose_unshelved(key);
        let row = Row(block * BLOCK + self.free_in(block).trailing_zeros() as usize);
        self.room -= 1;
        self.withhold(block, row.bit(), key);
        row
    }

    /// The block in which the next entity with this key belongs. There is room.
    #[inline(always)]
    pub(crate) fn choose(&mut self, key: M) -> usize {
        let index = self.lists.lowest_on_shelf(key);
        match self.blocks.get(index) {
            Some(block) if block.key == key => index,
            _ => self.choose_unshelved(key),
        }
    }

    #[inline]
    fn choose_unshelved(&mut self, key: M) -> usize {
        self.lists.lowest_stray(key).unwrap_or_else(|| self.choose_any())
    }

    fn choose_any(&mut self) -> usize {
        if let Some(block) = self.lists.lowest_empty() {
            return block;
        }
        let usable = (self.blocks.len() * BLOCK - self.retired) as u64;
        if usable < 2 * (self.limit() - self.room) as u64 + SLACK
            && usable < self.limit() as u64
            && self.blocks.len() < MAX_BLOCKS
        {
            return self.push_empty();
        }
        self.lists.lowest_open().expect("every slot that a world can have is used up")
    }

    fn push_empty(&mut self) -> usize {
        let block = self.blocks.len();
        self.blocks.push(Block { free: ALL_FREE, key: M::NONE });
        self.lists.add_empty(block);
        block
    }

    /// Takes free rows of a block. An empty block gets `key`; an open one keeps its own.
    #[inline(always)]
    pub(crate) fn claim(&mut self, block: usize, bits: u64, key: M) {
        self.room -= bits.count_ones() as usize;
        self.withhold(block, bits, key);
    }

    #[inline(always)]
    fn withhold(&mut self, index: usize, bits: u64, key: M) {
        let block = &mut self.blocks[index];
        let before = block.free;
        block.free &= !bits;
        if before == ALL_FREE {
            block.key = key;
            self.lists.remove_empty(index);
            if bits != ALL_FREE {
                self.lists.open(index, key);
            }
        } else if let Block { free: 0, key } = *block {
            self.lists.close(index, key);
        }
    }

    /// Notes that a taken row has been left, and will never be free again.
    #[inline]
    pub(super) fn retire(&mut self) {
        self.room += 1;
        self.retired += 1;
    }

    /// Gives back `count` rows of one block. `bits` is not 0.
    #[inline(always)]
    pub(crate) fn release(&mut self, index: usize, bits: u64, count: usize) {
        self.room += count;
        let block = &mut self.blocks[index];
        let Block { free: before, key } = *block;
        block.free = before | bits;
        if block.free == ALL_FREE {
            self.emptied(index, before);
        } else if before == 0 {
            self.lists.open(index, key);
        }
    }

    #[inline(never)]
    fn emptied(&mut self, index: usize, was_free: u64) {
        if was_free != 0 {
            self.lists.close(index, self.blocks[index].key);
        }
        self.lists.add_empty(index);
    }

    /// Forgets the blocks from `count` on, which are empty.
    pub(crate) fn truncate(&mut self, count: usize) {
        (count..self.count()).for_each(|block| self.lists.remove_empty(block));
        self.blocks.truncate(count);
    }

    /// Forgets every block, for a new arrangement through `push`.
    pub(crate) fn clear(&mut self, spare: Spare) {
        spare.truncate(&mut self.blocks, 0);
        self.lists.clear(spare);
        (self.room, self.retired) = (self.limit(), 0);
    }

    /// Appends a block. Its live rows fit the room that is left.
    pub(crate) fn push(&mut self, live: u64, retired: u64, key: M) {
        let block = self.push_empty();
        if live | retired != 0 {
            self.room -= live.count_ones() as usize;
            self.retired += retired.count_ones() as usize;
            self.withhold(block, live | retired, key);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.blocks) + self.lists.bytes()
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.blocks.clone_from(&source.blocks);
        self.lists.copy_from(&source.lists);
        (self.room, self.retired, self.bound) = (source.room, source.retired, source.bound);
    }

    /// Each block's key, or `None` for an empty block.
    pub(crate) fn keys(&self) -> impl ExactSizeIterator<Item = Option<M>> {
        self.blocks.iter().map(|block| (block.free != ALL_FREE).then_some(block.key))
    }
}
