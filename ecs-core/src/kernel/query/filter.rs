//! The terms that only pick entities.

use super::access::Access;
use super::state::ColumnState;
use super::term::{Borrows, Filters, QueryFilter, Term, column_term, word_of};
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::{Data, Mark};
use core::marker::PhantomData;

/// Passes entities that have `T`, without borrowing it.
///
#[doc = example!()]
/// world.spawn((Position::default(), Player));
/// world.spawn(Position::default());
/// assert_eq!(world.query_filtered::<&Position, With<Player>>().count(), 1);
/// ```
pub struct With<T>(PhantomData<fn() -> T>);

column_term!(With<T>, Has, With);

impl<T: 'static> QueryFilter for With<T> {}
impl<T: 'static> Filters for With<T> {}

/// Passes entities that lack `T`. A query with this filter is disjoint from one that needs `T`, so
/// one system may borrow a component mutably through both.
///
#[doc = example!()]
/// world.run(|mut others: Query<&mut Position, Without<Player>>, player: Query<&Position, With<Player>>| {
///     if let Ok(target) = player.single() {
///         others.for_each(|position| position.x += (target.x - position.x) * 0.1);
///     }
/// });
/// ```
pub struct Without<T>(PhantomData<fn() -> T>);

// SAFETY: the word is the complement of the column's presence bits.
unsafe impl<T: 'static> Term for Without<T> {
    type State = ColumnState;
    const NEEDS_COMPONENT: bool = false;

    #[inline]
    fn summary(_: &ColumnState, _: usize) -> u64 {
        !0
    }

    #[inline]
    unsafe fn word(state: &ColumnState, block: usize) -> u64 {
        !word_of::<With<T>>(state, block)
    }
}

column_term!(@borrows Without<T>, Has, Without);

impl<T: 'static> QueryFilter for Without<T> {}
impl<T: 'static> Filters for Without<T> {}

/// Passes entities that pass any filter in a tuple.
///
#[doc = example!()]
/// world.spawn(Player);
/// world.spawn(Sprite(1));
/// world.spawn(Health(1));
/// assert_eq!(world.query_filtered::<Entity, Or<(With<Player>, With<Sprite>)>>().count(), 2);
/// ```
pub struct Or<T>(PhantomData<fn() -> T>);

macro_rules! or_filter {
    () => {};
    ($($filter:ident $index:tt),+) => {
        // SAFETY: a row matches only if it matches some branch.
        unsafe impl<$($filter: QueryFilter),+> Term for Or<($($filter,)+)> {
            type State = ($($filter::State,)+);
            const NEEDS_COMPONENT: bool = true $(&& $filter::NEEDS_COMPONENT)+;

            #[inline]
            fn summary(state: &Self::State, group: usize) -> u64 {
                0 $(| $filter::summary(&state.$index, group))+
            }

            #[inline]
            fn reach(state: &Self::State) -> usize {
                0 $(.max($filter::reach(&state.$index)))+
            }

            #[inline]
            unsafe fn word(state: &Self::State, block: usize) -> u64 {
                0 $(| word_of::<$filter>(&state.$index, block))+
            }
        }

        // SAFETY: filters borrow no component.
        unsafe impl<W: Layout, $($filter: QueryFilter + Borrows<W>),+> Borrows<W> for Or<($($filter,)+)> {
            const ACCESS: Access = Access::Any(&[$($filter::ACCESS),+]);

            #[inline]
            unsafe fn borrow(data: &Data<W>) -> Self::State {
                // SAFETY: the caller's promise covers each branch.
                unsafe { ($($filter::borrow(data),)+) }
            }
        }

        impl<$($filter: QueryFilter),+> QueryFilter for Or<($($filter,)+)> {}
        impl<$($filter: QueryFilter),+> Filters for Or<($($filter,)+)> {}
    };
}

for_each_tuple!(or_filter);

macro_rules! change_filter {
    ($(#[$doc:meta])* $name:ident, $access:ident) => {
        $(#[$doc])*
        pub struct $name<T>(PhantomData<fn() -> T>);

        column_term!($name<T>, Tracks, $access, marked Mark::$name);

        impl<T: 'static> QueryFilter for $name<T> {}
        impl<T: 'static> Filters for $name<T> {}
    };
}

change_filter! {
    /// Passes entities that gained the `#[track]` component `T` in the last closed tick, by a spawn or
    /// an insert, and have had it since.
    ///
    #[doc = example!()]
    /// world.spawn(Health(3));
    /// assert_eq!(world.query_filtered::<Entity, Added<Health>>().count(), 0);
    /// world.end_tick();
    /// assert_eq!(world.query_filtered::<Entity, Added<Health>>().count(), 1);
    /// ```
    Added, With
}

change_filter! {
    /// Passes entities whose `#[track]` component `T` was added, overwritten or borrowed mutably in
    /// the last closed tick, and that have had it since.
    ///
    #[doc = example!()]
    /// let entity = world.spawn(Health(3));
    /// world.end_tick();
    /// world.end_tick();
    /// assert_eq!(world.query_filtered::<Entity, Changed<Health>>().count(), 0);
    ///
    /// world.get_mut::<Health>(entity).unwrap().0 -= 1;
    /// world.end_tick();
    /// assert_eq!(world.query_filtered::<Entity, Changed<Health>>().count(), 1);
    /// ```
    Changed, With
}

change_filter! {
    /// Like [`Added`], for the open tick so far. What it passes depends on the order of systems.
    AddedThisTick, With
}

change_filter! {
    /// Like [`Changed`], for the open tick so far. What it passes depends on the order of systems.
    ChangedThisTick, Watch
}
