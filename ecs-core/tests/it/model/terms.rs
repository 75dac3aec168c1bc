//! What each query term and filter means for one row of the model.

use super::naive::Row;
use super::parts::{NAMES, Part, kept};
use ecs_core::prelude::*;
use ecs_core::{QueryData, QueryFilter};

/// What a visit read: handles and values, with `None` for an absent option.
pub type Seen = Vec<Option<u64>>;

/// How a visit changes each value that it may write.
pub fn bumped(kind: usize, value: u32) -> u32 {
    kept(kind, (value * 7 + 1) % 10_007)
}

pub trait Term: QueryData + Send {
    /// A bit for each component that it mentions.
    const NAMED: u32 = 0;

    /// The first component that the term needs and the row lacks.
    fn missing(_: &Row) -> Option<&'static str> {
        None
    }

    fn visit(item: Self::Item<'_>, seen: &mut Seen);
    /// Does to the model what `visit` does to the world.
    fn expect(entity: Entity, row: &mut Row, seen: &mut Seen);
}

fn missing<T: Part>(row: &Row) -> Option<&'static str> {
    (!row.has(T::KIND)).then_some(NAMES[T::KIND])
}

impl Term for Entity {
    fn visit(entity: Entity, seen: &mut Seen) {
        seen.push(Some(entity.to_bits()));
    }

    fn expect(entity: Entity, _: &mut Row, seen: &mut Seen) {
        Self::visit(entity, seen);
    }
}

/// Implements a term that reads a component, and writes it if its value passes `$writes`.
macro_rules! component_term {
    ($term:ty, $writes:expr, |$item:pat_param, $value:pat_param| $write:expr) => {
        impl<T: Part> Term for $term {
            const NAMED: u32 = 1 << T::KIND;

            fn missing(row: &Row) -> Option<&'static str> {
                missing::<T>(row)
            }

            fn visit(item: Self::Item<'_>, seen: &mut Seen) {
                let value = T::value(&item);
                seen.push(Some(value.into()));
                if $writes(value) {
                    let ($item, $value) = (item, bumped(T::KIND, value));
                    $write
                }
            }

            fn expect(_: Entity, row: &mut Row, seen: &mut Seen) {
                let value = row.values[T::KIND].unwrap();
                seen.push(Some(value.into()));
                if $writes(value) {
                    row.set(T::KIND, bumped(T::KIND, value));
                }
            }
        }
    };
}

component_term!(&T, |_| false, |_, _| {});
component_term!(&mut T, |_| true, |item, value| item.set(value));
component_term!(Mut<'_, T>, |value| value % 3 == 0, |mut item, value| item.set(value));

impl<Q: Term> Term for Option<Q> {
    const NAMED: u32 = Q::NAMED;

    fn visit(item: Self::Item<'_>, seen: &mut Seen) {
        match item {
            Some(item) => Q::visit(item, seen),
            None => seen.push(None),
        }
    }

    fn expect(entity: Entity, row: &mut Row, seen: &mut Seen) {
        match Q::missing(row) {
            None => Q::expect(entity, row, seen),
            Some(_) => seen.push(None),
        }
    }
}

impl<A: Term, B: Term> Term for (A, B) {
    const NAMED: u32 = A::NAMED | B::NAMED;

    fn missing(row: &Row) -> Option<&'static str> {
        A::missing(row).or(B::missing(row))
    }

    fn visit((a, b): Self::Item<'_>, seen: &mut Seen) {
        A::visit(a, seen);
        B::visit(b, seen);
    }

    fn expect(entity: Entity, row: &mut Row, seen: &mut Seen) {
        A::expect(entity, row, seen);
        B::expect(entity, row, seen);
    }
}

pub trait Filter: QueryFilter {
    /// As for [`Term::NAMED`].
    const NAMED: u32 = 0;

    fn passes(row: &Row) -> bool;

    /// As for [`Term::missing`].
    fn missing(_: &Row) -> Option<&'static str> {
        None
    }
}

macro_rules! component_filters {
    ($($filter:ident, $needs:literal, |$row:ident| $passes:expr;)*) => {$(
        impl<T: Part> Filter for $filter<T> {
            const NAMED: u32 = 1 << T::KIND;

            fn passes($row: &Row) -> bool {
                $passes
            }

            fn missing(row: &Row) -> Option<&'static str> {
                missing::<T>(row).filter(|_| $needs)
            }
        }
    )*};
}

component_filters! {
    With, true, |row| row.has(T::KIND);
    Without, false, |row| !row.has(T::KIND);
    Added, true, |row| row.added[T::KIND].closed;
    Changed, true, |row| row.changed[T::KIND].closed;
    AddedThisTick, true, |row| row.added[T::KIND].open;
    ChangedThisTick, true, |row| row.changed[T::KIND].open;
}

impl Filter for () {
    fn passes(_: &Row) -> bool {
        true
    }
}

impl<A: Filter, B: Filter> Filter for (A, B) {
    const NAMED: u32 = A::NAMED | B::NAMED;

    fn passes(row: &Row) -> bool {
        A::passes(row) && B::passes(row)
    }

    fn missing(row: &Row) -> Option<&'static str> {
        A::missing(row).or(B::missing(row))
    }
}

impl<A: Filter, B: Filter> Filter for Or<(A, B)> {
    const NAMED: u32 = A::NAMED | B::NAMED;

    fn passes(row: &Row) -> bool {
        A::passes(row) || B::passes(row)
    }
}
