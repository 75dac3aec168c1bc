//! The sections and attributes that a declaration may use, as tables. Parsing and hints both read them.

use crate::errors::join;
use quote::format_ident;
use syn::Ident;

/// What a declaration declares.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    World,
    Part,
}

impl Subject {
    pub fn macro_name(self) -> Ident {
        format_ident!("define_{}", self.noun())
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::World => "world",
            Self::Part => "part",
        }
    }

    /// The fix for a declaration of the wrong shape.
    pub fn shape(self) -> &'static str {
        match self {
            Self::World => "write `struct World { components { position: Position } }`",
            Self::Part => "write `pub effects { components { burning: Burning } }`",
        }
    }
}

/// A named list of entries.
#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Components,
    Resources,
    Events,
    Archetypes,
    Retired,
    Migrations,
    Parts,
}

pub const SECTIONS: [(&str, Section); 7] = [
    ("components", Section::Components),
    ("resources", Section::Resources),
    ("events", Section::Events),
    ("archetypes", Section::Archetypes),
    ("retired", Section::Retired),
    ("migrations", Section::Migrations),
    ("parts", Section::Parts),
];

impl Section {
    pub fn name(self) -> &'static str {
        let row = SECTIONS.iter().find(|(_, section)| *section == self);
        row.expect("the table has every section").0
    }
}

/// What attributes stand on.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    World,
    Part,
    /// An entry of the `parts` section.
    PartPath,
    Section,
    Component,
    Resource,
    Event,
    Archetype,
    Field,
    Retired,
    Migration,
}

impl Place {
    pub fn noun(self) -> &'static str {
        match self {
            Self::World => "the world",
            Self::Part | Self::PartPath => "a part",
            Self::Section => "a section",
            Self::Component => "a component",
            Self::Resource => "a resource",
            Self::Event => "an event",
            Self::Archetype => "an archetype",
            Self::Field => "an archetype's entry",
            Self::Retired => "a retired name",
            Self::Migration => "a migration",
        }
    }

    /// Whether it becomes a struct, which takes derives and any attribute of Rust's.
    pub fn is_struct(self) -> bool {
        matches!(self, Self::World | Self::Archetype)
    }

    /// The attributes that belong here.
    pub fn rules(self) -> impl Iterator<Item = &'static Rule> {
        ATTRIBUTES.iter().filter(move |rule| rule.places.contains(&self))
    }
}

/// An attribute that means something to this macro, and nothing to Rust.
#[derive(Clone, Copy, PartialEq)]
pub enum Marker {
    Requires,
    Track,
    Transient,
    Local,
    Alias,
    Relation,
    Disables,
    Children,
    Compactable,
    Index,
    Incremental,
    Version,
    Before,
}

/// How a [`Marker`] is written, and where.
pub struct Rule {
    pub marker: Marker,
    pub name: &'static str,
    pub places: &'static [Place],
    /// The argument lists that hints show. An empty one stands for the bare name.
    arguments: &'static [&'static str],
}

pub static ATTRIBUTES: &[Rule] = {
    use Place::{Archetype, Component, Event, Part, Resource, Retired, World};
    const fn rule(
        marker: Marker,
        name: &'static str,
        arguments: &'static [&'static str],
        places: &'static [Place],
    ) -> Rule {
        Rule { marker, name, places, arguments }
    }
    &[
        rule(Marker::Requires, "requires", &["(position, sprite)"], &[Component]),
        rule(Marker::Track, "track", &[""], &[Component]),
        rule(Marker::Transient, "transient", &[""], &[Component, Resource, Event]),
        rule(Marker::Local, "local", &["", "(reclaim)"], &[Component, Resource]),
        rule(
            Marker::Alias,
            "alias",
            &["(\"old_name\")"],
            &[Component, Resource, Event, Archetype, Part],
        ),
        rule(Marker::Relation, "relation", &["", "(cascade)"], &[Component]),
        rule(Marker::Disables, "disables", &[""], &[Component]),
        rule(Marker::Children, "children", &["(child_of: Wand, HealthBar)"], &[Archetype]),
        rule(Marker::Compactable, "compactable", &[""], &[World]),
        rule(Marker::Index, "index", &["", "(unique)"], &[Component]),
        rule(Marker::Incremental, "incremental", &[""], &[World]),
        rule(Marker::Version, "version", &["(3)"], &[World, Part]),
        rule(Marker::Before, "before", &["(2, OldType)"], &[Component, Resource, Event, Retired]),
    ]
};

impl Rule {
    /// The fix for a misplaced attribute.
    pub fn home(&self) -> String {
        format!("put it on {}", join(self.places.iter().map(|place| place.noun()), "or"))
    }

    /// The fix for a malformed attribute.
    pub fn usage(&self) -> String {
        let forms = self.arguments.iter().map(|arguments| format!("`#[{}{arguments}]`", self.name));
        format!("write it like {}", join(forms, "or"))
    }
}
