//! Saves, checksums and diffs. `docs/saves.md` describes the format.

mod assemble;
mod children;
mod cursor;
pub(crate) mod diff;
mod format;
pub(crate) mod handle;
pub(crate) mod hash;
mod incremental;
mod methods;
mod names;
mod prefab;
mod read;
mod record;
mod repair;
mod report;
mod rows;
pub(crate) mod suggest;
mod write;

pub use diff::Difference;
pub(crate) use diff::diff;
pub(crate) use names::{REPEATED, unknown_component};
pub(crate) use prefab::{read_prefab, replace_template};
pub use read::deserialize;
pub(crate) use read::load;
pub(crate) use record::FieldName;
pub use repair::Repair;
pub use report::LoadError;
pub use write::serialize;
pub(crate) use write::{checksum, templates};

/// What the crate's root exports from this layer.
pub(crate) mod public {
    pub use super::handle::is_entity;
    pub use super::methods::Saves;
    pub use super::{Difference, LoadError, Loadable, Repair, Savable};
}

/// What the prelude takes from this layer.
pub(crate) mod prelude {
    pub use super::methods::Saves as _;
}

/// What generated code needs from this layer.
pub(crate) mod private {
    pub use super::{EachLoad, EachSave, Lineage, deserialize, serialize};
}

use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A world that derives `Serialize`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that derives `Serialize`",
    note = "put `#[derive(Serialize)]` on the struct in `define_world!`"
)]
pub trait Savable: Layout {
    /// Goes in order of name, and leaves out what is `#[transient]` or `#[local]`.
    #[doc(hidden)]
    fn __each_save<V: EachSave<Self>>(visitor: &mut V);
}

/// A world that derives `Deserialize`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that derives `Deserialize`",
    note = "put `#[derive(Deserialize)]` on the struct in `define_world!`"
)]
pub trait Loadable: Layout {
    /// The names that a load skips: retired ones, and `#[transient]` and `#[local]` ones.
    #[doc(hidden)]
    const SKIPPED: &'static [&'static str];
    /// Every archetype, the abstract ones too.
    #[doc(hidden)]
    const LINEAGE: &'static [Lineage];
    /// Visits the retired names that have a type, after everything that is saved.
    #[doc(hidden)]
    fn __each_load<V: EachLoad<Self>>(visitor: &mut V);
}

/// An archetype as it is written, before it inherits.
#[doc(hidden)]
pub struct Lineage {
    pub name: &'static str,
    pub parent: Option<&'static str>,
    /// The indices of the components in its own braces.
    pub declares: &'static [usize],
}

/// Declares a visitor over the saved parts of a world, each of which has `$bound`.
macro_rules! saved_parts_visitor {
    ($(#[$doc:meta])* $name:ident, $bound:ident, { $($more:tt)* }) => {
        $(#[$doc])*
        #[doc(hidden)]
        pub trait $name<W> {
            #[inline(always)]
            fn component<T: $bound + 'static>(&mut self)
            where
                W: Has<T>,
            {
            }

            #[inline(always)]
            fn resource<T: $bound + 'static>(&mut self)
            where
                W: HasResource<T>,
            {
            }

            #[inline(always)]
            fn events<E: $bound>(&mut self)
            where
                W: HasEvent<E>,
            {
            }

            $($more)*
        }
    };
}

saved_parts_visitor! {
    /// Work on each part of a world that is saved.
    EachSave, Serialize, {}
}

saved_parts_visitor! {
    /// Work on each part of a world that can be loaded.
    EachLoad, DeserializeOwned, {
        fn retired<T: DeserializeOwned>(&mut self, _name: &'static str) {}
    }
}
