//! Choosing slots, so that entities spawned with like components sit together.
//!
//! Every choice follows from which slots are free or retired and from each block's key. So a world
//! rebuilt from those makes the same choices as the original.

use super::bitset::{BLOCK, bit, reserve_total};
use super::block_lists::{BlockLists, List};
use super::entities::RETIRED;
use crate::mask::bits::Bits;
use alloc::vec::Vec;

/// The most entities that any world holds.
pub(crate) const MAX_ENTITIES: usize = i32::MAX as usize;
/// Slots are `u32`, and the last one belongs to `Entity::DANGLING`.
pub(crate) const MAX_BLOCKS: usize = u32::MAX as usize / BLOCK;
/// How many slots beyond twice the live entities may be opened to keep kinds apart.
const SLACK: u64 = 4096;
const ALL_FREE: u64 = !0;

#[derive(Clone, Copy)]
struct Block<M> {
    free: u64,
    /// The mask that the block was opened for. Meaningless while all its slots are free.
    key: M,
}

#[inline(always)]
fn is_open(free: u64) -> bool {
    free != 0 && free != ALL_FREE
}

pub(crate) struct Allocator<M> {
    blocks: Vec<Block<M>>,
    lists: BlockLists,
    /// How many more slots may be taken.
    room: usize,
    retired: usize,
    bound: Option<usize>,
}

impl<M: Bits> Allocator<M> {
    pub(crate) fn new(bound: Option<usize>) -> Self {
        let room = bound.unwrap_or(MAX_ENTITIES);
        assert!(room <= MAX_ENTITIES, "a world holds at most {MAX_ENTITIES} entities");
        Self { blocks: Vec::new(), lists: BlockLists::new(), room, retired: 0, bound }
    }

    pub(crate) fn bound(&self) -> Option<usize> {
        self.bound
    }

    #[inline]
    fn limit(&self) -> usize {
        self.bound.unwrap_or(MAX_ENTITIES)
    }

    /// Slots that are taken, whether by an entity or for one that commands will spawn.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.limit() - self.room
    }

    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.room
    }

    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.blocks.len()
    }

    #[inline(always)]
    pub(crate) fn free_in(&self, block: usize) -> u64 {
        self.blocks[block].free
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.blocks, blocks);
        self.lists.reserve(blocks);
    }

    /// Takes one slot. There is room.
    #[inline(always)]
    pub(crate) fn take(&mut self, key: M) -> usize {
        // An open block with this key at the floor of its list is the lowest such block.
        let hint = self.lists.floor(List::open_with(key));
        if let Some(block) = self.blocks.get_mut(hint)
            && block.key == key
            && is_open(block.free)
        {
            let slot = hint * BLOCK + block.free.trailing_zeros() as usize;
            block.free &= block.free - 1;
            self.room -= 1;
            if block.free == 0 {
                self.close(hint, key);
            }
            return slot;
        }
        self.search_and_take(key)
    }

    #[inline(never)]
    fn search_and_take(&mut self, key: M) -> usize {
        let block = self.choose(key);
        let slot = block * BLOCK + self.free_in(block).trailing_zeros() as usize;
        self.claim(block, bit(slot), key);
        slot
    }

    /// The block in which the next entity with this key belongs. There is room.
    #[inline(always)]
    pub(crate) fn choose(&mut self, key: M) -> usize {
        let blocks = &self.blocks;
        if let Some(block) = self.lists.find(List::open_with(key), |block| blocks[block].key == key)
        {
            return block;
        }
        self.choose_any()
    }

    fn choose_any(&mut self) -> usize {
        if let Some(block) = self.lists.find(List::EMPTY, |_| true) {
            return block;
        }
        let usable = (self.blocks.len() * BLOCK - self.retired) as u64;
        if usable < 2 * self.len() as u64 + SLACK
            && usable < self.limit() as u64
            && self.blocks.len() < MAX_BLOCKS
        {
            return self.push_empty();
        }
        self.lists.find(List::OPEN, |_| true).expect("every slot that a world can have is used up")
    }

    fn push_empty(&mut self) -> usize {
        let block = self.blocks.len();
        self.lists.grow(block + 1);
        self.blocks.push(Block { free: ALL_FREE, key: M::NONE });
        self.lists.insert(List::EMPTY, block);
        block
    }

    /// Takes free slots of a block. An empty block gets `key`; an open one keeps its own.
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
            self.lists.remove(List::EMPTY, index);
            if bits != ALL_FREE {
                self.open(index, key);
            }
        } else if let Block { free: 0, key } = *block {
            self.close(index, key);
        }
    }

    /// Gives back a slot whose generation has just moved on to `generation`.
    #[inline(always)]
    pub(crate) fn release(&mut self, slot: usize, generation: u32) {
        if generation == RETIRED {
            self.room += 1;
            self.retired += 1;
        } else {
            self.release_in(slot / BLOCK, bit(slot));
        }
    }

    /// Gives back slots of one block, none of which retires. `bits` is not 0.
    #[inline(always)]
    pub(crate) fn release_in(&mut self, index: usize, bits: u64) {
        self.room += bits.count_ones() as usize;
        let block = &mut self.blocks[index];
        let Block { free: before, key } = *block;
        block.free = before | bits;
        if block.free == ALL_FREE {
            self.close(index, key);
            self.lists.insert(List::EMPTY, index);
        } else if before == 0 {
            self.open(index, key);
        }
    }

    #[inline]
    fn open(&mut self, block: usize, key: M) {
        self.lists.insert(List::open_with(key), block);
        self.lists.insert(List::OPEN, block);
    }

    #[inline]
    fn close(&mut self, block: usize, key: M) {
        self.lists.remove(List::open_with(key), block);
        self.lists.remove(List::OPEN, block);
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.blocks.clone_from(&source.blocks);
        self.lists.copy_from(&source.lists);
        (self.room, self.retired, self.bound) = (source.room, source.retired, source.bound);
    }

    /// Each block's key, or `None` for an empty block.
    #[cfg(feature = "serde")]
    pub(crate) fn keys(&self) -> impl ExactSizeIterator<Item = Option<M>> {
        self.blocks.iter().map(|block| (block.free != ALL_FREE).then_some(block.key))
    }

    /// Appends a block from a save. Its live slots fit the room that is left.
    #[cfg(feature = "serde")]
    pub(crate) fn push_loaded(&mut self, live: u64, retired: u64, key: M) {
        let block = self.push_empty();
        if live | retired != 0 {
            self.room -= live.count_ones() as usize;
            self.retired += retired.count_ones() as usize;
            self.withhold(block, live | retired, key);
        }
    }
}
