//! Blocks in order of key and then of number: a search tree that never allocates on a change.
//!
//! It is a treap. A block's priority is a hash of its number, which keeps the tree shallow.

use crate::kernel::mask::bits::Bits;
use crate::kernel::support::memory::{Spare, bytes_of, reserve_total};
use alloc::vec::Vec;

const NONE: u32 = u32::MAX;
const ROOT: usize = 0;

pub(super) struct Treap<M> {
    /// The root, and then each block's lower and higher child.
    links: Vec<u32>,
    keys: Vec<M>,
    /// The last answer of `lowest`, until the tree changes.
    found: u32,
}

const fn lower(block: u32) -> usize {
    2 * block as usize + 1
}

const fn higher(block: u32) -> usize {
    2 * block as usize + 2
}

const fn priority(block: u32) -> u32 {
    let mixed = (block ^ block >> 16).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B)
}

impl<M: Bits> Treap<M> {
    pub(super) const fn new() -> Self {
        Self { links: Vec::new(), keys: Vec::new(), found: NONE }
    }

    pub(super) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.links, 2 * blocks + 1);
        reserve_total(&mut self.keys, blocks);
    }

    fn precedes(&self, node: u32, key: M, block: u32) -> bool {
        (self.keys[node as usize], node) < (key, block)
    }

    fn toward(&self, node: u32, key: M, block: u32) -> usize {
        if self.precedes(node, key, block) { higher(node) } else { lower(node) }
    }

    pub(super) fn insert(&mut self, key: M, block: u32) {
        if block as usize >= self.keys.len() {
            self.keys.resize(block as usize + 1, M::NONE);
            self.links.resize(higher(block) + 1, NONE);
        }
        (self.keys[block as usize], self.found) = (key, NONE);
        let mut link = ROOT;
        while self.links[link] != NONE && priority(self.links[link]) > priority(block) {
            link = self.toward(self.links[link], key, block);
        }
        // What hung here is split between the new block's two sides.
        let mut node = core::mem::replace(&mut self.links[link], block);
        let mut ends = [higher(block), lower(block)];
        while node != NONE {
            let end = &mut ends[usize::from(self.precedes(node, key, block))];
            self.links[*end] = node;
            *end = self.toward(node, key, block);
            node = self.links[*end];
        }
        ends.into_iter().for_each(|end| self.links[end] = NONE);
    }

    /// The block is in the tree, with this key.
    pub(super) fn remove(&mut self, key: M, block: u32) {
        let mut link = ROOT;
        while self.links[link] != block {
            link = self.toward(self.links[link], key, block);
        }
        // Its two sides are merged into its place.
        let (mut low, mut high) = (self.links[lower(block)], self.links[higher(block)]);
        while low != NONE && high != NONE {
            let top = if priority(low) > priority(high) { &mut low } else { &mut high };
            self.links[link] = *top;
            link = self.toward(*top, key, block);
            *top = self.links[link];
        }
        (self.links[link], self.found) = (low.min(high), NONE);
    }

    /// The lowest block with this key. The tree is not empty.
    #[inline]
    pub(super) fn lowest(&mut self, key: M) -> Option<usize> {
        if self.keys.get(self.found as usize) != Some(&key) {
            self.search(key);
        }
        (self.found != NONE).then_some(self.found as usize)
    }

    fn search(&mut self, key: M) {
        let mut node = self.links[ROOT];
        self.found = NONE;
        while node != NONE {
            if self.keys[node as usize] == key {
                self.found = node;
            }
            node = self.links[self.toward(node, key, 0)];
        }
    }

    pub(super) fn clear(&mut self, spare: Spare) {
        spare.truncate(&mut self.links, 0);
        spare.truncate(&mut self.keys, 0);
        self.found = NONE;
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.links) + bytes_of(&self.keys)
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.links.clone_from(&source.links);
        self.keys.clone_from(&source.keys);
        self.found = source.found;
    }
}
