//! The fields that a saved `World` has in each version of the format.

use super::record::{Fields, fields};
use super::report::Report;

fields! {
    WorldField of "World" {
        Version = "version",
        About = "about",
        Bytes = "bytes",
        Bound = "bound",
        Generations = "generations",
        Keys = "keys",
        Blocks = "blocks",
        Components = "components",
        Resources = "resources",
        Templates = "templates",
        Kinds = "kinds",
        Events = "events",
        Children = "children",
        Rows = "rows",
    } optional [Bound, Rows]
}

/// Each list is in the order in which its fields are written.
impl WorldField {
    pub(super) const VERSION_1: &[Self] = Self::VERSION_2.split_at(9).0;
    #[rustfmt::skip]
    pub(super) const VERSION_2: &[Self] = &[
        Self::Version, Self::Bound, Self::Generations, Self::Keys, Self::Blocks, Self::Components,
        Self::Resources, Self::Templates, Self::Events, Self::Children, Self::Rows,
    ];
    /// Version 3 in a binary format.
    pub(super) const BINARY: &[Self] = &[Self::Version, Self::Bytes];
    /// Version 3 in a text format.
    #[rustfmt::skip]
    pub(super) const TEXT: &[Self] = &[
        Self::Version, Self::About, Self::Bound, Self::Generations, Self::Keys, Self::Blocks,
        Self::Components, Self::Resources, Self::Templates, Self::Kinds, Self::Events,
        Self::Children, Self::Rows,
    ];

    pub(super) fn misplaced<E: serde::de::Error>(self, report: &Report) -> E {
        report.refuse(format_args!(
            "`{}` is out of place: in version 3, `about` or `bytes` comes before all but `version`",
            self.name()
        ))
    }
}
