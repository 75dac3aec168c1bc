//! Typed queries.

mod access;
mod chunks;
mod data;
mod filter;
mod having;
mod hidden;
mod iter;
#[cfg(feature = "rayon")]
mod parallel;
mod selection;
mod state;
mod term;
mod view;

pub(crate) use access::Access;
pub use chunks::{Chunked, Chunks};
pub use data::Mut;
pub use filter::{Added, AddedThisTick, Changed, ChangedThisTick, Or, With, Without};
pub(crate) use having::entities_with;
pub use iter::QueryIter;
pub(crate) use selection::check;
pub use term::{QueryData, QueryFilter, ReadOnly, Within};
pub use view::Query;
pub(crate) use view::ReadItem;

/// What the crate's root exports.
pub(crate) mod public {
    pub use super::{
        Added, AddedThisTick, Changed, ChangedThisTick, Chunked, Chunks, Mut, Or, Query, QueryData,
        QueryFilter, QueryIter, ReadOnly, With, Within, Without,
    };
}

/// What the prelude takes.
pub(crate) mod prelude {
    pub use super::{
        Added, AddedThisTick, Changed, ChangedThisTick, Mut, Or, Query, With, Without,
    };
}
