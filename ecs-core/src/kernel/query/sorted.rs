//! A query's matches in the order of a key.

use super::iter::QueryIter;
use super::term::{QueryData, QueryFilter};
use crate::kernel::storage::Row;
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::mem::ManuallyDrop;
use core::ops::Range;

/// The memory that [`QueryIter::sorted_by_key_in`] reuses, for keys of type `K`. What it holds between
/// two sorts has no effect, so keep it outside the world or in a `#[local]` resource.
pub struct SortBuffer<K> {
    /// Each match's key, and its place in `matches`.
    keys: Vec<(K, u32)>,
    /// Each match's row, and the rank of its key, in the order of the query.
    matches: Vec<(u32, u32)>,
    /// For each rank, the next free place in `rows`.
    places: Vec<u32>,
    rows: Vec<u32>,
}

impl<K> Default for SortBuffer<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), matches: Vec::new(), places: Vec::new(), rows: Vec::new() }
    }
}

impl<K> fmt::Debug for SortBuffer<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SortBuffer").finish_non_exhaustive()
    }
}

impl<K: Ord> SortBuffer<K> {
    /// Leaves each row of `matches` in `rows` once, whatever `K`'s `Ord` does.
    ///
    /// The standard stable sort allocates. So an unstable one ranks the keys, which is quick when
    /// many are equal, and a pass in the old order then deals out the places of each rank.
    fn sort(&mut self) {
        let Self { keys, matches, places, rows } = self;
        keys.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        places.clear();
        places.reserve(keys.len());
        for (place, (key, index)) in keys.iter().enumerate() {
            if place == 0 || keys[place - 1].0 < *key {
                places.push(place as u32);
            }
            matches[*index as usize].1 = places.len() as u32 - 1;
        }
        keys.clear();
        rows.resize(matches.len(), 0);
        for &(row, rank) in &*matches {
            let place = &mut places[rank as usize];
            rows[*place as usize] = row;
            *place += 1;
        }
    }
}

impl<'w, Q: QueryData, F: QueryFilter> QueryIter<'w, Q, F> {
    /// The items in ascending order of a key, which is worked out once for each. Those with equal keys
    /// stay in the order of the query. It allocates, and `&mut T` marks every match as changed.
    ///
    #[doc = example!()]
    /// world.spawn_batch([(Sprite(2), Health(1)), (Sprite(1), Health(2)), (Sprite(2), Health(3))]);
    /// let drawn = world.query::<(&Sprite, &Health)>().sorted_by_key(|(sprite, _)| sprite.0);
    /// assert!(drawn.map(|(_, health)| health.0).eq([2, 1, 3]));
    /// ```
    pub fn sorted_by_key<K: Ord>(self, key: impl FnMut(&Q::Item<'w>) -> K) -> Sorted<'w, 'w, Q> {
        let mut buffer = SortBuffer::default();
        let Sorted { state, left, .. } = self.sorted_by_key_in(&mut buffer, key);
        Sorted { state, rows: Cow::Owned(buffer.rows), left, world: PhantomData }
    }

    /// Like [`sorted_by_key`](Self::sorted_by_key), but allocates only while `buffer` grows.
    ///
    #[doc = example!()]
    /// let mut buffer = ecs_core::SortBuffer::default();
    /// world.spawn_batch([Sprite(2), Sprite(1)]);
    /// for _frame in 0..3 {
    ///     let drawn = world.query::<&Sprite>().sorted_by_key_in(&mut buffer, |sprite| sprite.0);
    ///     assert!(drawn.eq([&Sprite(1), &Sprite(2)]));
    /// }
    /// ```
    pub fn sorted_by_key_in<'b, K: Ord>(
        self,
        buffer: &'b mut SortBuffer<K>,
        mut key: impl FnMut(&Q::Item<'w>) -> K,
    ) -> Sorted<'w, 'b, Q> {
        let Self { selection, walk, .. } = self.touched();
        let (SortBuffer { keys, matches, .. }, count) =
            (&mut *buffer, walk.clone().count(&selection));
        keys.clear();
        keys.reserve(count);
        matches.clear();
        matches.reserve(count);
        walk.fold(&selection, (), |(), base, offset| {
            // SAFETY: the row matches. `key` cannot move a mutable reference out of the item, which
            // is gone before `Sorted` makes the row's next one.
            let item = ManuallyDrop::new(unsafe { Q::item_at(&selection.data, base, offset) });
            keys.push((key(&item), matches.len() as u32));
            matches.push(((base + offset) as u32, 0));
        });
        buffer.sort();
        let (rows, left) = (Cow::Borrowed(&*buffer.rows), 0..buffer.rows.len());
        Sorted { state: selection.data, rows, left, world: PhantomData }
    }
}

/// The iterator from [`QueryIter::sorted_by_key`]. `'b` is the borrow of a [`SortBuffer`].
#[must_use = "a query does nothing until it is iterated"]
pub struct Sorted<'w, 'b, Q: QueryData> {
    // For `'w`, this iterator alone may borrow, as `Q` does, the rows in `left`. They all match, they
    // differ, and they have been touched.
    state: Q::State,
    rows: Cow<'b, [u32]>,
    left: Range<usize>,
    world: PhantomData<&'w ()>,
}

// SAFETY: it stands for the references in `Q`. Beyond those it only reads bits and sets atomic ones.
unsafe impl<Q: QueryData + Send> Send for Sorted<'_, '_, Q> {}
// SAFETY: as for `Send`.
unsafe impl<Q: QueryData + Sync> Sync for Sorted<'_, '_, Q> {}

impl<'w, Q: QueryData> Iterator for Sorted<'w, '_, Q> {
    type Item = Q::Item<'w>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let row = Row(self.rows[self.left.next()?] as usize);
        // SAFETY: the row has just been taken out of `left`.
        Some(unsafe { Q::item(&self.state, row) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl<Q: QueryData> DoubleEndedIterator for Sorted<'_, '_, Q> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let row = Row(self.rows[self.left.next_back()?] as usize);
        // SAFETY: as in `next`.
        Some(unsafe { Q::item(&self.state, row) })
    }
}

impl<Q: QueryData> ExactSizeIterator for Sorted<'_, '_, Q> {}
impl<Q: QueryData> FusedIterator for Sorted<'_, '_, Q> {}

impl<Q: QueryData> fmt::Debug for Sorted<'_, '_, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sorted").field("left", &self.left.len()).finish()
    }
}
