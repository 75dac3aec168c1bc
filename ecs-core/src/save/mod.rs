//! Saves, checksums and diffs.
//!
//! `write` makes a world into the `file`, whose values are `packed`. `load` takes a file of any version,
//! which `open` or `earlier` reads against the `catalog`, and `assemble` makes a world of.

mod assemble;
pub(crate) mod catalog;
mod checksum;
mod children;
mod cursor;
pub(crate) mod diff;
mod earlier;
pub(crate) mod envelope;
pub(crate) mod fault;
pub(crate) mod file;
mod format;
mod gather;
pub(crate) mod handle;
pub(crate) mod hash;
mod incremental;
pub(crate) mod limits;
mod load;
mod methods;
mod open;
mod packed;
mod prefab;
pub(crate) mod record;
mod repair;
pub(crate) mod report;
mod rows;
pub(crate) mod suggest;
pub(crate) mod wire;
mod world_fields;
mod write;

pub(crate) use catalog::{REPEATED, unknown_component};
pub(crate) use checksum::{checksum, templates};
pub use diff::Difference;
pub(crate) use diff::diff;
pub use fault::{LoadError, SaveError};
pub use load::{Load, deserialize};
pub(crate) use open::unpack_prefabs;
pub(crate) use prefab::{is_loading, read_prefab, read_unversioned_prefab, replace_template};
pub(crate) use record::FieldName;
pub use write::{AllTemplates, serialize};
pub(crate) use write::{about, pack_prefabs};

/// What the crate's root exports from this layer.
pub(crate) mod public {
    pub use super::handle::is_entity;
    pub use super::methods::{Repair, Saves};
    pub use super::packed::{pack, unpack};
    pub use super::{AllTemplates, Difference, Load, LoadError, Loadable, Savable, SaveError};
}

/// What the prelude takes from this layer.
pub(crate) mod prelude {
    pub use super::methods::{Repair as _, Saves as _};
}

/// What generated code needs from this layer.
pub(crate) mod private {
    pub use super::packed::{NoRepack, RepackOf};
    pub use super::{EachLoad, EachSave, Lineage, Versioned, deserialize, serialize};
}

use crate::Prefab;
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A world that derives `Serialize`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that derives `Serialize`",
    note = "put `#[derive(Serialize)]` on the struct in `define_world!`"
)]
pub trait Savable: Layout {
    /// As [`Loadable::VERSIONS`].
    #[doc(hidden)]
    const SAVED_VERSIONS: &'static [Versioned];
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
    /// The world's own, with an empty name, and then each part's.
    #[doc(hidden)]
    const VERSIONS: &'static [Versioned];
    /// The name of an entry, and of a field that its values have lost.
    #[doc(hidden)]
    const RETIRED_FIELDS: &'static [(&'static str, &'static str)];
    /// The names that a load skips: retired ones, and `#[transient]` and `#[local]` ones.
    #[doc(hidden)]
    const SKIPPED: &'static [&'static str];
    /// Every archetype, the abstract ones too.
    #[doc(hidden)]
    const LINEAGE: &'static [Lineage];
    /// Visits the retired names that have a type, after everything that is saved, and then the
    /// migrations in order.
    #[doc(hidden)]
    fn __each_load<V: EachLoad<Self>>(visitor: &mut V);
}

/// The `#[version]` of a world or a part.
#[doc(hidden)]
pub struct Versioned {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub version: u32,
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
        pub trait $name<W: Layout> {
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
            fn events<E: $bound + 'static>(&mut self)
            where
                W: HasEvent<E>,
            {
            }

            #[inline(always)]
            fn transient_events<E>(&mut self)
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
        fn retired<T: DeserializeOwned + 'static>(
            &mut self,
            _name: &'static str,
            _handler: Option<fn(T, &mut Prefab<W>)>,
        ) {
        }

        /// Follows the visit of each saved entry.
        fn repack(&mut self, _repack: Option<packed::Repack>) {}

        /// Follows the visit of an entry of type `T`, the highest version first. `owner` is a place in
        /// [`Loadable::VERSIONS`].
        fn before<Old: DeserializeOwned + 'static, T: From<Old> + 'static>(
            &mut self,
            _owner: usize,
            _version: u32,
        ) {
        }

        fn migration(&mut self, _owner: usize, _version: u32, _migration: fn(&mut Prefab<W>)) {}
    }
}
