//! The iterators that follow a relation. Each sees disabled entities too.

use crate::Entity;
use crate::kernel::storage::{Directory, Links, Siblings};
use core::fmt;
use core::iter::FusedIterator;

/// The iterator from [`Ecs::children`](crate::Ecs::children).
#[derive(Clone)]
#[must_use = "iterators do nothing until they are iterated"]
pub struct ChildIter<'w> {
    pub(super) slots: Siblings<'w>,
    pub(super) directory: Directory<'w>,
}

impl Iterator for ChildIter<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        self.slots.next().map(|slot| self.directory.in_slot(slot))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }

    #[inline]
    fn last(mut self) -> Option<Entity> {
        self.next_back()
    }
}

impl ExactSizeIterator for ChildIter<'_> {}

impl DoubleEndedIterator for ChildIter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Entity> {
        self.slots.next_back().map(|slot| self.directory.in_slot(slot))
    }
}

/// The iterator from [`Ecs::descendants`](crate::Ecs::descendants).
#[derive(Clone)]
#[must_use = "iterators do nothing until they are iterated"]
pub struct Descendants<'w> {
    pub(super) links: &'w Links,
    pub(super) directory: Directory<'w>,
    pub(super) root: usize,
    /// The slot that was yielded last, or the root's.
    pub(super) at: Option<usize>,
}

impl Iterator for Descendants<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        self.at = self.links.after(self.at?, self.root);
        self.at.map(|slot| self.directory.in_slot(slot))
    }
}

/// The iterator from [`Ecs::ancestors`](crate::Ecs::ancestors).
#[derive(Clone)]
#[must_use = "iterators do nothing until they are iterated"]
pub struct Ancestors<'w> {
    pub(super) links: &'w Links,
    pub(super) directory: Directory<'w>,
    /// The slot that was yielded last, or the start's.
    pub(super) at: Option<usize>,
}

impl Iterator for Ancestors<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        self.at = self.links.parent(self.at?);
        self.at.map(|slot| self.directory.in_slot(slot))
    }
}

macro_rules! fused_list {
    ($($name:ident),*) => {$(
        impl FusedIterator for $name<'_> {}

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }
    )*};
}

fused_list!(ChildIter, Descendants, Ancestors);
