//! The terms that yield something.

use super::access::Access;
use super::state::{ColumnState, LentDirectory, Notes};
use super::term::{Borrows, QueryData, Shares, Term, column_term, flags_for, word_of};
use crate::Entity;
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::{Data, Header, Row};
use core::fmt;
use core::ops::{Deref, DerefMut};

column_term!(&T, Has, Read);

impl<T: 'static> QueryData for &T {
    type Item<'a> = &'a T;
    type ReadOnly = Self;

    #[inline(always)]
    unsafe fn item_at<'a>(state: &ColumnState, base: usize, offset: usize) -> &'a T {
        // SAFETY: the row came from this column's presence bits, so it is in bounds and initialised.
        unsafe { &*(state.values as *const T).add(base).add(offset) }
    }
}

// SAFETY: the item is a shared reference.
unsafe impl<T> Shares for &T {}

column_term!(&mut T, Has, Write, {
    #[inline(always)]
    fn notes(state: &ColumnState) -> Notes {
        state.notes()
    }

    #[inline]
    fn touch(state: &ColumnState, block: usize, bits: u64) {
        state.touch(block, bits);
    }
});

impl<'q, T: 'static> QueryData for &'q mut T {
    type Item<'a> = &'a mut T;
    type ReadOnly = &'q T;

    #[inline(always)]
    unsafe fn item_at<'a>(state: &ColumnState, base: usize, offset: usize) -> &'a mut T {
        // SAFETY: as for `&T`, and the caller promises that nothing else borrows the value.
        unsafe { &mut *(state.values as *mut T).add(base).add(offset) }
    }
}

/// A mutable reference to a `#[track]` component that counts as a change only if it is written.
///
/// `&mut T` marks everything that it visits, which is faster. Use this when few visits write.
///
#[doc = example!()]
/// world.spawn(Health(10));
/// world.spawn(Health(200));
/// world.end_tick();
///
/// for mut health in world.query_mut::<Mut<Health>>() {
///     if health.0 > 100 {
///         health.0 = 100;
///     }
/// }
/// world.end_tick();
/// assert_eq!(world.query_filtered::<Entity, Changed<Health>>().count(), 1);
/// ```
pub struct Mut<'a, T> {
    value: &'a mut T,
    column: &'a Header,
    row: Row,
}

column_term!(Mut<'_, T>, Tracks, Write);

impl<'q, T: 'static> QueryData for Mut<'q, T> {
    type Item<'a> = Mut<'a, T>;
    type ReadOnly = &'q T;

    #[inline(always)]
    unsafe fn item_at<'a>(state: &ColumnState, base: usize, offset: usize) -> Mut<'a, T> {
        let row = Row(base + offset);
        // SAFETY: as for `&mut T`, and the world stays borrowed for `'a`.
        unsafe { Mut { value: <&mut T>::item(state, row), column: state.header_for(), row } }
    }
}

impl<T> Deref for Mut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T> DerefMut for Mut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.column.touch(self.row.block(), self.row.bit());
        self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Mut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

// SAFETY: it claims nothing about the rows that match.
unsafe impl Term for Entity {
    type State = LentDirectory;
    const NEEDS_COMPONENT: bool = false;

    #[inline]
    fn summary(_: &Self::State, _: usize) -> u64 {
        !0
    }

    #[inline(always)]
    unsafe fn word(_: &Self::State, _: usize) -> u64 {
        !0
    }
}

// SAFETY: it borrows no component.
unsafe impl<W: Layout> Borrows<W> for Entity {
    const ACCESS: Access = Access::NOTHING;

    #[inline]
    unsafe fn borrow(data: &Data<W>) -> Self::State {
        // SAFETY: as the caller promises.
        unsafe { LentDirectory::new(data.entities.directory()) }
    }
}

impl QueryData for Entity {
    type Item<'a> = Entity;
    type ReadOnly = Self;

    #[inline(always)]
    unsafe fn item_at<'a>(directory: &Self::State, base: usize, offset: usize) -> Self::Item<'a> {
        directory.get().at(Row(base + offset))
    }
}

// SAFETY: the item is a plain value.
unsafe impl Shares for Entity {}

// SAFETY: `Access::Optional` claims nothing about the rows that match. The first flag is set only if
// `Q` matches.
unsafe impl<Q: QueryData> Term for Option<Q> {
    type State = Q::State;
    const NEEDS_COMPONENT: bool = false;
    const OPTIONS: u32 = flags_for(1 + Q::OPTIONS);

    #[inline]
    fn summary(_: &Q::State, _: usize) -> u64 {
        !0
    }

    #[inline(always)]
    unsafe fn word(_: &Q::State, _: usize) -> u64 {
        !0
    }

    #[inline]
    fn present(state: &Q::State, block: usize, bits: u64) -> u64 {
        let holders = matches_among::<Q>(state, block, bits);
        u64::from(holders != 0) | Q::present(state, block, holders) << 1
    }

    #[inline]
    fn is_mixed(state: &Q::State, block: usize, bits: u64) -> bool {
        let holders = matches_among::<Q>(state, block, bits);
        holders != 0 && (holders != bits || Q::is_mixed(state, block, holders))
    }

    #[inline]
    fn notes(state: &Q::State) -> Notes {
        Q::notes(state)
    }

    #[inline]
    fn touch(state: &Q::State, block: usize, bits: u64) {
        Q::touch(state, block, matches_among::<Q>(state, block, bits));
    }
}

#[inline]
fn matches_among<Q: Term>(state: &Q::State, block: usize, bits: u64) -> u64 {
    Q::sift(state, block, bits & word_of::<Q>(state, block))
}

// SAFETY: it borrows what `Q` does.
unsafe impl<W: Layout, Q: QueryData + Borrows<W>> Borrows<W> for Option<Q> {
    const ACCESS: Access = Access::Optional(&Q::ACCESS);

    #[inline]
    unsafe fn borrow(data: &Data<W>) -> Q::State {
        // SAFETY: as the caller promises.
        unsafe { Q::borrow(data) }
    }
}

impl<Q: QueryData> QueryData for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    type ReadOnly = Option<Q::ReadOnly>;

    #[inline(always)]
    unsafe fn item_at<'a>(state: &Q::State, base: usize, offset: usize) -> Self::Item<'a> {
        let row = Row(base + offset);
        let (block, bit) = (row.block(), row.bit());
        if word_of::<Q>(state, block) & bit == 0 || Q::sift(state, block, bit) == 0 {
            return None;
        }
        // SAFETY: the row matches `Q`, and the caller promises the rest.
        Some(unsafe { Q::item_at(state, base, offset) })
    }

    #[inline(always)]
    unsafe fn item_given<'a>(
        state: &Q::State,
        base: usize,
        offset: usize,
        present: u64,
    ) -> Self::Item<'a> {
        if present & 1 == 0 {
            return None;
        }
        // SAFETY: the row matches `Q`, and the caller promises the rest.
        Some(unsafe { Q::item_given(state, base, offset, present >> 1) })
    }
}

// SAFETY: the item holds only what `Q`'s does.
unsafe impl<Q: Shares> Shares for Option<Q> {}
