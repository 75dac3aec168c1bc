//! Typed queries.

mod access;
mod chunks;
mod data;
mod filter;
mod having;
mod hidden;
mod iter;
mod named;
#[cfg(feature = "rayon")]
mod parallel;
mod selection;
mod sorted;
mod state;
mod term;
mod via;
mod view;

pub(crate) use access::Access;
pub use chunks::{Chunked, Chunks};
pub use data::Mut;
pub use filter::{Added, AddedThisTick, Changed, ChangedThisTick, Or, With, Without};
pub(crate) use having::entities_with;
pub use iter::QueryIter;
pub(crate) use selection::check;
pub use sorted::{SortBuffer, Sorted};
pub use term::{QueryData, QueryFilter, ReadOnly, Within};
pub use via::Via;
pub use view::Query;
pub(crate) use view::ReadItem;

/// What the crate's root exports.
pub(crate) mod public {
    pub use super::{
        Added, AddedThisTick, Changed, ChangedThisTick, Chunked, Chunks, Mut, Or, Query, QueryData,
        QueryFilter, QueryIter, ReadOnly, SortBuffer, Sorted, Via, With, Within, Without,
    };
    /// Names a query's terms as the fields of a struct.
    ///
    /// Each field is [query data](trait@QueryData), such as another derived struct. The struct has at
    /// most one lifetime, and may be generic over component types. It runs as the tuple of its fields
    /// does, and a mistake of aliasing fails the build in the same way.
    ///
    /// Where a query only reads, as in [`Query::iter`] and [`Query::get`], a struct that borrows
    /// something mutably comes as a twin with the same field names, all shared. Its type is
    /// `<Mover as QueryData>::ReadOnly`.
    ///
    /// If you have renamed the dependency, import its prelude, or write `use engine as ecs_core;`.
    ///
    #[doc = example!()]
    /// #[derive(QueryData)]
    /// struct Mover<'w> {
    ///     entity: Entity,
    ///     position: &'w mut Position,
    ///     velocity: Option<&'w Velocity>,
    /// }
    ///
    /// let good = world.stamp_with::<Good>(|good| good.velocity.x = 2.0);
    /// world.run(|mut movers: Query<Mover>| {
    ///     movers.for_each(|mover| mover.position.x += mover.velocity.map_or(0.0, |v| v.x));
    ///     assert_eq!(movers.get(good).unwrap().position.x, 2.0);
    /// });
    /// ```
    pub use ecs_macros::QueryData;
}

/// What the prelude takes.
pub(crate) mod prelude {
    pub use super::{
        Added, AddedThisTick, Changed, ChangedThisTick, Mut, Or, Query, Via, With, Without,
    };
    // A derive cannot say `$crate`. This lets it find a dependency that has been renamed.
    #[doc(hidden)]
    pub use crate as ecs_core;
    #[doc(no_inline)]
    pub use ecs_macros::QueryData;
}

/// What derived code needs.
pub(crate) mod private {
    pub use super::access::Access;
    pub use super::named::{Answer, Field, Mutates, check_field, value_like};
    pub use super::state::{ColumnState, Notes};
    pub use super::term::{Borrows, Shares, Term};
    pub use crate::kernel::storage::Data;
}
