//! A hash table from values to the slots that hold them.
//!
//! It keeps no value. To tell whether a group is the one wanted, it asks the caller about a member.

use super::slot_sets::{Members, NONE, SlotSets};
use crate::kernel::storage::pages::{Item, Pages};
use crate::kernel::storage::revision::Revisions;
use crate::kernel::storage::row::BLOCK;
use crate::kernel::storage::table::Table;
use alloc::vec::Vec;

/// A value's hash, and a node of the set of its holders: the root in a bucket, and the leaf for a slot.
#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    node: u32,
}

const VACANT: Entry = Entry { hash: 0, node: NONE };

impl Item for Entry {
    const BLANK: Self = VACANT;

    fn is_in_use(&self) -> bool {
        self.node != NONE
    }
}

pub struct Groups {
    /// Probed in a line. The length is 0 or a power of two, and at most half are taken.
    buckets: Table<Entry, BLOCK>,
    len: usize,
    sets: SlotSets,
    by_slot: Pages<Entry>,
}

impl Groups {
    pub(super) fn new(revisions: impl Fn() -> Revisions) -> Self {
        Self {
            buckets: Table::new(revisions()),
            len: 0,
            sets: SlotSets::new(revisions()),
            by_slot: Pages::new(revisions()),
        }
    }

    pub(super) fn reserve(&mut self, slots: usize) {
        self.make_room(slots);
        self.sets.reserve(slots);
        self.by_slot.reserve(slots);
    }

    #[inline]
    fn make_room(&mut self, groups: usize) {
        if 2 * groups > self.buckets.len() {
            self.rehash((2 * groups).next_power_of_two());
        }
    }

    #[cold]
    fn rehash(&mut self, buckets: usize) {
        let taken: Vec<_> =
            self.buckets.iter().copied().filter(|entry| entry.node != NONE).collect();
        self.buckets.clear();
        self.buckets.resize(buckets, VACANT);
        for entry in taken {
            *self.buckets.at_mut(self.probe(entry.hash, |_| false)) = entry;
        }
    }

    /// The bucket with this hash whose root `is_wanted`, or else the vacant one where it belongs.
    #[inline]
    fn probe(&self, hash: u32, is_wanted: impl Fn(u32) -> bool) -> usize {
        let mut at = hash as usize;
        loop {
            at &= self.buckets.len() - 1;
            let entry = self.buckets[at];
            if entry.node == NONE || entry.hash == hash && is_wanted(entry.node) {
                return at;
            }
            at += 1;
        }
    }

    #[inline]
    fn bucket(&self, hash: u32, holds_it: impl Fn(usize) -> bool) -> usize {
        self.probe(hash, |root| self.sets.members(root).next().is_some_and(&holds_it))
    }

    /// The slots that hold a value, ascending. `holds_it` tells whether a slot does.
    #[inline]
    pub(crate) fn find(&self, hash: u32, holds_it: impl Fn(usize) -> bool) -> Members<'_> {
        let root =
            if self.len == 0 { NONE } else { self.buckets[self.bucket(hash, holds_it)].node };
        self.sets.members(root)
    }

    #[inline]
    pub(super) fn contains(&self, slot: usize) -> bool {
        self.by_slot.get(slot).is_some_and(Entry::is_in_use)
    }

    /// Files a slot that is not filed. If `holds_it` panics, the slot is left out.
    #[inline]
    pub(super) fn insert(&mut self, slot: usize, hash: u32, holds_it: impl Fn(usize) -> bool) {
        self.make_room(self.len + 1);
        let at = self.bucket(hash, holds_it);
        let old_root = self.buckets[at].node;
        let (root, leaf) = self.sets.insert(old_root, slot);
        if root != old_root {
            self.len += usize::from(old_root == NONE);
            *self.buckets.at_mut(at) = Entry { hash, node: root };
        }
        self.by_slot.add_entry([slot]);
        self.by_slot[slot] = Entry { hash, node: leaf };
    }

    /// Takes a slot out, if it is filed.
    #[inline]
    pub(super) fn remove(&mut self, slot: usize) {
        if !self.contains(slot) {
            return;
        }
        let Entry { hash, node: leaf } = core::mem::replace(&mut self.by_slot[slot], VACANT);
        self.by_slot.remove_entry([slot]);
        if let Some((old_root, root)) = self.sets.remove(leaf, slot) {
            let at = self.probe(hash, |root| root == old_root);
            match root {
                NONE => self.vacate(at),
                _ => self.buckets.at_mut(at).node = root,
            }
        }
    }

    /// Empties a bucket, and moves back the later ones that a probe could then no longer reach.
    fn vacate(&mut self, mut hole: usize) {
        let mask = self.buckets.len() - 1;
        let mut at = (hole + 1) & mask;
        while self.buckets[at].node != NONE {
            let entry = self.buckets[at];
            if at.wrapping_sub(entry.hash as usize) & mask >= at.wrapping_sub(hole) & mask {
                *self.buckets.at_mut(hole) = entry;
                hole = at;
            }
            at = (at + 1) & mask;
        }
        *self.buckets.at_mut(hole) = VACANT;
        self.len -= 1;
    }

    pub(super) fn clear(&mut self) {
        let buckets = self.buckets.len();
        self.buckets.clear();
        self.buckets.resize(buckets, VACANT);
        self.len = 0;
        self.sets.clear();
        self.by_slot.clear();
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.buckets.copy_from(&source.buckets);
        self.len = source.len;
        self.sets.copy_from(&source.sets);
        self.by_slot.copy_from(&source.by_slot);
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets.bytes() + self.sets.bytes() + self.by_slot.bytes()
    }
}
