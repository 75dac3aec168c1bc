//! Counting the entities of each kind, with the kinds in order of first appearance.

use crate::kernel::mask::bits::Bits;
use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;

const VACANT: u32 = u32::MAX;
/// Large enough that a few kinds seldom share an entry, which would cost a mispredicted branch.
const FIRST_TABLE: usize = 256;

pub(crate) struct KeyCounts<M> {
    /// Each kind's key, and how many entities it has.
    pub(crate) list: Vec<(M, u32)>,
    /// Places in `list`, by the hash of the key. At most half full.
    table: Vec<u32>,
}

impl<M: Bits> KeyCounts<M> {
    pub(crate) const fn new() -> Self {
        Self { list: Vec::new(), table: Vec::new() }
    }

    pub(super) fn reserve(&mut self, kinds: usize) {
        reserve_total(&mut self.list, kinds);
        reserve_total(&mut self.table, FIRST_TABLE.max(4 * kinds));
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.list) + bytes_of(&self.table)
    }

    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.rebuild(FIRST_TABLE);
    }

    /// Counts `more` of a kind, and returns the kind's place in `list`. `clear` has been called.
    #[inline]
    pub(crate) fn count(&mut self, key: M, more: u32) -> u32 {
        let entry = self.entry(key);
        let kind = self.table[entry];
        match self.list.get_mut(kind as usize) {
            Some((_, count)) => *count += more,
            None => return self.add(key, more, entry),
        }
        kind
    }

    #[inline]
    fn entry(&self, key: M) -> usize {
        let mut entry = ((u64::from(key.hash()) * self.table.len() as u64) >> 32) as usize;
        while self.list.get(self.table[entry] as usize).is_some_and(|&(known, _)| known != key) {
            entry = (entry + 1) & (self.table.len() - 1);
        }
        entry
    }

    #[cold]
    fn add(&mut self, key: M, count: u32, entry: usize) -> u32 {
        let kind = self.list.len() as u32;
        self.table[entry] = kind;
        self.list.push((key, count));
        if 2 * self.list.len() > self.table.len() {
            self.rebuild(2 * self.table.len());
        }
        kind
    }

    fn rebuild(&mut self, size: usize) {
        self.table.clear();
        self.table.resize(size, VACANT);
        for kind in 0..self.list.len() {
            let entry = self.entry(self.list[kind].0);
            self.table[entry] = kind as u32;
        }
    }
}
