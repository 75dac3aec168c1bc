//! A `Vec` of plain data whose copies cost only what has changed.

use super::revision::Revisions;
use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;
use core::ops::{Deref, Range};

/// It has a revision for every `N` items, if it is incremental.
pub(crate) struct Table<T, const N: usize> {
    items: Vec<T>,
    revisions: Revisions,
}

impl<T: Copy, const N: usize> Table<T, N> {
    pub(crate) const fn new(revisions: Revisions) -> Self {
        Self { items: Vec::new(), revisions }
    }

    pub(crate) fn revisions(&self) -> &Revisions {
        &self.revisions
    }

    pub(crate) fn reserve(&mut self, len: usize) {
        reserve_total(&mut self.items, len);
        self.revisions.reserve(len.div_ceil(N));
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, index: usize) -> &mut T {
        self.revisions.erase(index / N);
        &mut self.items[index]
    }

    #[inline]
    pub(crate) fn resize(&mut self, len: usize, item: T) {
        self.revisions.erase(len.min(self.items.len()) / N);
        self.revisions.truncate(len.div_ceil(N));
        self.revisions.grow(len.div_ceil(N));
        self.items.resize(len, item);
    }

    pub(crate) fn clear(&mut self) {
        self.revisions.truncate(0);
        self.items.clear();
    }

    /// The items, unless there are revisions to keep up.
    #[inline]
    pub(crate) fn unrevised_mut(&mut self) -> Option<&mut [T]> {
        self.revisions.is_empty().then_some(&mut self.items)
    }

    /// Swaps the `N` items of one block with those of another.
    pub(crate) fn swap_blocks(&mut self, a: usize, b: usize) {
        self.revisions.erase(a);
        self.revisions.erase(b);
        self.items.as_chunks_mut::<N>().0.swap(a, b);
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        let shared = match_len(&mut self.items, &source.items);
        self.revisions.copy_stale(&source.revisions, source.len().div_ceil(N), |run| {
            copy_range(&mut self.items[..shared], source, run.start * N..run.end * N);
        });
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.items) + self.revisions.bytes()
    }
}

impl<T, const N: usize> Deref for Table<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

/// Cuts `to` down, or extends it with the end of `from`. Returns how many of its own items are left.
pub(super) fn match_len<T: Copy>(to: &mut Vec<T>, from: &[T]) -> usize {
    to.truncate(from.len());
    let shared = to.len();
    to.extend_from_slice(&from[shared..]);
    shared
}

/// Copies as much of `range` as `to` has. `from` is no shorter than `to`.
pub(super) fn copy_range<T: Copy>(to: &mut [T], from: &[T], range: Range<usize>) {
    let range = range.start.min(to.len())..range.end.min(to.len());
    to[range.clone()].copy_from_slice(&from[range]);
}
