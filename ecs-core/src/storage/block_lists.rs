//! Sets of blocks that can quickly name their lowest member, and never allocate on a change.

use super::bitset::{bit, reserve_total};
use crate::mask::bits::Bits;
use alloc::vec::Vec;

/// Open blocks are filed under a hash of their key. The hash affects speed only, never a choice.
const BUCKETS: u8 = 64;
const LISTS: usize = BUCKETS as usize + 2;

/// Names one of the sets.
#[derive(Clone, Copy)]
pub(crate) struct List(u8);

impl List {
    /// Blocks in which every slot is free.
    pub(crate) const EMPTY: Self = Self(BUCKETS);
    /// Blocks in which some slots are free and some are not.
    pub(crate) const OPEN: Self = Self(BUCKETS + 1);

    /// The open blocks with this key, and with any other key that shares its hash.
    #[inline(always)]
    pub(crate) fn open_with<M: Bits>(key: M) -> Self {
        let (mut hash, mut lane) = (0u32, 0);
        while lane < M::LANES {
            hash = (hash.rotate_left(7) ^ key.lane(lane)).wrapping_mul(0x9E37_79B1);
            lane += 1;
        }
        Self((hash >> (32 - BUCKETS.ilog2())) as u8)
    }
}

pub(crate) struct BlockLists {
    /// For each group of 64 blocks, a word per list.
    groups: Vec<[u64; LISTS]>,
    /// No member of a list is below this.
    floors: [u32; LISTS],
}

impl BlockLists {
    pub(crate) const fn new() -> Self {
        Self { groups: Vec::new(), floors: [u32::MAX; LISTS] }
    }

    pub(crate) fn grow(&mut self, blocks: usize) {
        self.groups.resize(blocks.div_ceil(64), [0; LISTS]);
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.groups, blocks.div_ceil(64));
    }

    #[inline(always)]
    pub(crate) fn floor(&self, List(list): List) -> usize {
        self.floors[list as usize] as usize
    }

    #[inline]
    pub(crate) fn insert(&mut self, List(list): List, block: usize) {
        self.groups[block / 64][list as usize] |= bit(block);
        let floor = &mut self.floors[list as usize];
        *floor = (*floor).min(block as u32);
    }

    #[inline]
    pub(crate) fn remove(&mut self, List(list): List, block: usize) {
        self.groups[block / 64][list as usize] &= !bit(block);
    }

    /// The lowest member that `accept` takes. Raises the floor on the way.
    #[inline(always)]
    pub(crate) fn find(
        &mut self,
        List(list): List,
        accept: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let floor = &mut self.floors[list as usize];
        let first = core::mem::replace(floor, u32::MAX) as usize / 64;
        for group in first..self.groups.len() {
            let mut members = self.groups[group][list as usize];
            while members != 0 {
                let block = group * 64 + members.trailing_zeros() as usize;
                *floor = (*floor).min(block as u32);
                if accept(block) {
                    return Some(block);
                }
                members &= members - 1;
            }
        }
        None
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.groups.clone_from(&source.groups);
        self.floors = source.floors;
    }
}
