//! Iterating over a query's matches.

use super::selection::Selection;
use super::state::Notes;
use super::term::{QueryData, QueryFilter, ReadOnly};
use crate::Error;
use crate::kernel::storage::{Row, Walk};
use crate::kernel::support::dispatch;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// The items of a query, in ascending order of row, which is that of [`slot`](crate::Entity::slot)
/// unless the world is `#[compactable]`.
///
/// `for_each`, `fold` and what is built on them, such as `sum`, take the tuned path: they go through
/// runs of adjacent entities in a loop that the compiler vectorises, with AVX2 if the processor has
/// it. A `for` loop goes one entity at a time. `count` only counts bits.
///
#[doc = example!()]
/// world.stamp_many::<Good>(100, |_, good| good.velocity.x = 2.0);
/// world.query_mut::<(&mut Position, &Velocity)>().for_each(|(p, v)| p.x += v.x);
/// assert_eq!(world.query::<&Position>().map(|p| p.x).sum::<f32>(), 200.0);
/// ```
#[must_use = "a query does nothing until it is iterated"]
pub struct QueryIter<'w, Q: QueryData, F: QueryFilter = ()> {
    // For `'w`, this iterator alone may borrow, as `Q` does, the rows that `walk` has yet to yield.
    pub(super) selection: Selection<Q, F>,
    pub(super) walk: Walk,
    pub(super) world: PhantomData<&'w ()>,
}

// SAFETY: it stands for the references in `Q`. Beyond those it only reads bits and sets atomic ones.
unsafe impl<Q: QueryData + Send, F: QueryFilter> Send for QueryIter<'_, Q, F> {}
// SAFETY: as for `Send`.
unsafe impl<Q: QueryData + Sync, F: QueryFilter> Sync for QueryIter<'_, Q, F> {}

impl<'w, Q: QueryData, F: QueryFilter> QueryIter<'w, Q, F> {
    /// # Safety
    ///
    /// For `'w`, the world stays borrowed and nothing aliases what the matches' items borrow.
    #[inline]
    pub(super) unsafe fn new(selection: Selection<Q, F>) -> Self {
        Self { walk: selection.walk(), selection, world: PhantomData }
    }

    /// Marks what is left as changed in a pass of its own, which keeps that out of the tuned loop.
    #[inline]
    pub(super) fn touched(self) -> Self {
        if Q::notes(&self.selection.data) != Notes::Nothing {
            // A copy, so that the caller's values stay in registers.
            Self { walk: self.walk.clone(), ..self }.touch_all();
        }
        self
    }

    fn touch_all(self) {
        let Self { mut selection, mut walk, .. } = self;
        selection.end_with(&mut walk);
        walk.for_each_word(&selection, |block, bits| selection.touch(block, bits));
    }

    /// The tuned loop, compiled with the caller's target features. It marks nothing.
    #[inline(always)]
    fn fold_here<A>(self, state: A, mut visit: impl FnMut(A, Q::Item<'w>) -> A) -> A {
        let Self { mut selection, mut walk, .. } = self;
        selection.end_with(&mut walk);
        if const { Q::OPTIONS == 0 } {
            return walk.fold(
                &selection,
                state,
                #[inline(always)]
                |state, base, offset| {
                    // SAFETY: a walk yields each matching row once.
                    visit(state, unsafe { Q::item_at(&selection.data, base, offset) })
                },
            );
        }
        walk.fold_with_options(
            &selection,
            state,
            #[inline(always)]
            |state, base, offset, present| {
                // SAFETY: as above, and `present` is that of the row.
                let item = unsafe {
                    match present {
                        Some(present) => Q::item_given(&selection.data, base, offset, present),
                        None => Q::item_at(&selection.data, base, offset),
                    }
                };
                visit(state, item)
            },
        )
    }

    /// `for_each` without the run-time choice of AVX2, to measure or to rule out its effect.
    #[doc(hidden)]
    #[inline]
    pub fn for_each_baseline(self, mut visit: impl FnMut(Q::Item<'w>)) {
        dispatch::baseline(self.touched(), (), move |(), item| visit(item), Self::fold_here);
    }

    /// The only item, or an error that says how many there are or which component is missing.
    ///
    #[doc = example!()]
    /// world.spawn(Player);
    /// let error = world.query_filtered::<&Position, With<Player>>().single().unwrap_err();
    /// assert!(error.to_string().ends_with("none does: `position` is missing"));
    /// ```
    pub fn single(mut self) -> Result<Q::Item<'w>, Error> {
        let count = self.walk.clone().count(&self.selection);
        let only = if count == 1 { self.next() } else { None };
        only.ok_or_else(|| self.selection.not_single(count))
    }

    /// Visits every two different items once, the earlier one first.
    ///
    #[doc = example!()]
    /// world.stamp_many::<Good>(4, |_, _| {});
    /// let mut pairs = 0;
    /// world.query_mut::<&mut Velocity>().for_each_pair(|a, b| {
    ///     std::mem::swap(a, b);
    ///     pairs += 1;
    /// });
    /// assert_eq!(pairs, 6);
    /// ```
    #[inline]
    pub fn for_each_pair(self, mut visit: impl FnMut(Q::Item<'_>, Q::Item<'_>)) {
        let Self { selection, mut walk, .. } = self;
        // The walks go over the read-only form, so that an entity with no partner is not marked.
        let matches = selection.read_only();
        while let Some(first) = walk.next_row(&matches).map(Row) {
            walk.clone().fold(&matches, (), |(), base, offset| {
                let second = Row(base + offset);
                selection.touch(first.block(), first.bit());
                selection.touch(second.block(), second.bit());
                // SAFETY: both rows match, they differ, and neither item outlives this call.
                unsafe { visit(Q::item(&selection.data, first), Q::item(&selection.data, second)) }
            });
        }
    }
}

impl<'w, Q: QueryData, F: QueryFilter> Iterator for QueryIter<'w, Q, F> {
    type Item = Q::Item<'w>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let selection = &self.selection;
        let enter = |block, bits| {
            if Q::notes(&selection.data) == Notes::Blocks {
                selection.touch(block, bits);
            }
        };
        let row = Row(self.walk.next(selection, enter)?);
        // The caller may stop at any row, and those after it must stay unmarked.
        if matches!(Q::notes(&selection.data), Notes::Rows) {
            selection.touch(row.block(), row.bit());
        }
        // SAFETY: the walk yields each matching row once.
        Some(unsafe { Q::item(&selection.data, row) })
    }

    #[inline(always)]
    fn fold<A, V: FnMut(A, Self::Item) -> A>(self, state: A, visit: V) -> A {
        dispatch::tuned(self.touched(), state, visit, Self::fold_here)
    }

    #[inline(always)]
    fn for_each<V: FnMut(Self::Item)>(self, mut visit: V) {
        self.fold(
            (),
            #[inline(always)]
            move |(), item| visit(item),
        );
    }

    #[inline]
    fn count(self) -> usize {
        self.walk.count(&self.selection)
    }
}

impl<Q: QueryData, F: QueryFilter> FusedIterator for QueryIter<'_, Q, F> {}

impl<Q: ReadOnly, F: QueryFilter> Clone for QueryIter<'_, Q, F> {
    fn clone(&self) -> Self {
        Self { selection: self.selection, walk: self.walk.clone(), world: PhantomData }
    }
}

impl<Q: QueryData, F: QueryFilter> fmt::Debug for QueryIter<'_, Q, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QueryIter")
            .field("left", &self.walk.clone().count(&self.selection))
            .finish()
    }
}
