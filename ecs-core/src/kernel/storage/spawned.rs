//! The handles of a batch.

use super::directory::Directory;
use super::row::{BLOCK, Row, rows_in};
use crate::Entity;
use core::fmt;
use core::iter::FusedIterator;
use core::slice::Iter;

/// The handles from [`spawn_batch`](crate::Ecs::spawn_batch) or
/// [`stamp_many`](crate::Ecs::stamp_many), in the order of spawning. The entities exist already, so
/// this can be ignored. Of an archetype with `#[children]`, it lists the roots.
#[derive(Clone)]
pub struct Spawned<'w> {
    // A batch gives either rows, a word at a time, or a list.
    directory: Directory<'w>,
    blocks: Iter<'w, (usize, u64)>,
    block: usize,
    bits: u64,
    listed: Iter<'w, Entity>,
}

impl<'w> Spawned<'w> {
    #[inline]
    pub(super) fn in_rows(directory: Directory<'w>, blocks: &'w [(usize, u64)]) -> Self {
        Self { directory, blocks: blocks.iter(), block: 0, bits: 0, listed: [].iter() }
    }

    #[inline]
    pub(super) fn listed(handles: &'w [Entity]) -> Self {
        Self { listed: handles.iter(), ..Self::in_rows(Directory::Fixed { generations: &[] }, &[]) }
    }
}

impl Iterator for Spawned<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        if self.bits == 0 {
            let Some(&next) = self.blocks.next() else { return self.listed.next().copied() };
            (self.block, self.bits) = next;
        }
        let row = Row(self.block * BLOCK + self.bits.trailing_zeros() as usize);
        self.bits &= self.bits - 1;
        Some(self.directory.at(row))
    }

    #[inline]
    fn fold<A, F: FnMut(A, Entity) -> A>(mut self, mut state: A, mut visit: F) -> A {
        loop {
            if self.bits == !0 {
                for row in self.block * BLOCK..(self.block + 1) * BLOCK {
                    state = visit(state, self.directory.at(Row(row)));
                }
            } else {
                for row in rows_in(self.block, self.bits) {
                    state = visit(state, self.directory.at(row));
                }
            }
            let Some(&next) = self.blocks.next() else {
                return self.listed.copied().fold(state, visit);
            };
            (self.block, self.bits) = next;
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let words = self.blocks.clone().map(|&(_, bits)| bits).chain([self.bits]);
        let len = self.listed.len() + words.map(|bits| bits.count_ones() as usize).sum::<usize>();
        (len, Some(len))
    }
}

impl ExactSizeIterator for Spawned<'_> {}
impl FusedIterator for Spawned<'_> {}

impl fmt::Debug for Spawned<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
