//! A query's matches as slices.

use super::iter::QueryIter;
use super::state::ColumnState;
use super::term::{QueryData, QueryFilter};
use crate::kernel::storage::words_of;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;
use core::slice;

/// Query data that can come as slices: `&T`, `&mut T` and tuples of them.
#[diagnostic::on_unimplemented(
    message = "`chunks` takes only `&T`, `&mut T` and tuples of them, not `{Self}`"
)]
pub trait Chunked: QueryData {
    /// The slices for one run of entities, all of one length.
    type Chunk<'a>;

    /// # Safety
    ///
    /// As for `QueryData::item`, for every row of the run.
    #[doc(hidden)]
    unsafe fn chunk<'a>(state: &Self::State, run: Range<usize>) -> Self::Chunk<'a>;
}

impl<T: 'static> Chunked for &T {
    type Chunk<'a> = &'a [T];

    #[inline]
    unsafe fn chunk<'a>(state: &ColumnState, run: Range<usize>) -> &'a [T] {
        // SAFETY: every row of the run is present, so it is in bounds and initialised.
        unsafe { slice::from_raw_parts(state.values.cast::<T>().add(run.start), run.len()) }
    }
}

impl<T: 'static> Chunked for &mut T {
    type Chunk<'a> = &'a mut [T];

    #[inline]
    unsafe fn chunk<'a>(state: &ColumnState, run: Range<usize>) -> &'a mut [T] {
        // SAFETY: as for `&T`, and the caller promises that nothing else borrows the values.
        unsafe { slice::from_raw_parts_mut(state.values.cast::<T>().add(run.start), run.len()) }
    }
}

macro_rules! tuple_chunk {
    () => {};
    ($($term:ident $index:tt),+) => {
        impl<$($term: Chunked),+> Chunked for ($($term,)+) {
            type Chunk<'a> = ($($term::Chunk<'a>,)+);

            #[inline]
            unsafe fn chunk<'a>(state: &Self::State, run: Range<usize>) -> Self::Chunk<'a> {
                // SAFETY: the run matches each term, and `Access::check` showed that no two alias.
                unsafe { ($($term::chunk(&state.$index, run.clone()),)+) }
            }
        }
    };
}

for_each_tuple!(tuple_chunk);

/// The iterator from [`QueryIter::chunks`].
#[must_use = "a query does nothing until it is iterated"]
pub struct Chunks<'w, Q: Chunked, F: QueryFilter = ()>(QueryIter<'w, Q, F>);

impl<'w, Q: Chunked, F: QueryFilter> Iterator for Chunks<'w, Q, F> {
    type Item = Q::Chunk<'w>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let QueryIter { selection, walk, .. } = &mut self.0;
        let run = walk.next_run(selection)?;
        words_of(run.clone()).for_each(|(block, bits)| selection.touch(block, bits));
        // SAFETY: the walk yields each matching row once.
        Some(unsafe { Q::chunk(&selection.data, run) })
    }
}

impl<Q: Chunked, F: QueryFilter> FusedIterator for Chunks<'_, Q, F> {}

impl<'w, Q: QueryData, F: QueryFilter> QueryIter<'w, Q, F> {
    /// The matches as plain slices, a run of adjacent entities at a time. None is empty. Where they
    /// break is not promised.
    ///
    #[doc = example!()]
    /// world.stamp_many::<Good>(100, |_, _| {});
    /// for (positions, velocities) in world.query_mut::<(&mut Position, &Velocity)>().chunks() {
    ///     assert_eq!(positions.len(), velocities.len());
    /// }
    /// ```
    #[inline]
    pub fn chunks(self) -> Chunks<'w, Q, F>
    where
        Q: Chunked,
    {
        Chunks(self)
    }
}

impl<T: 'static, F: QueryFilter> QueryIter<'_, &T, F> {
    /// Appends the bytes of every match to `buffer`, with one copy per run, and returns the number
    /// of components. For uploading to a GPU.
    ///
    /// ```
    /// use ecs_core::prelude::*;
    ///
    /// define_world! { struct World { components { corner: [f32; 2] } } }
    ///
    /// let mut world = World::new();
    /// world.spawn_batch([[0.0, 1.0], [2.0, 3.0]]);
    /// let mut bytes = Vec::new();
    /// assert_eq!(world.query::<&[f32; 2]>().pack(&mut bytes), 2);
    /// assert_eq!(bytes.len(), 16);
    /// ```
    pub fn pack(self, buffer: &mut Vec<u8>) -> usize
    where
        T: bytemuck::Pod,
    {
        let count = self.clone().count();
        buffer.reserve(count * size_of::<T>());
        self.chunks().for_each(|run| buffer.extend_from_slice(bytemuck::cast_slice(run)));
        count
    }
}

impl<Q: Chunked, F: QueryFilter> fmt::Debug for Chunks<'_, Q, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Chunks").field(&self.0).finish()
    }
}
