//! Finding where two worlds part.

use super::format::SavedChanges;
use super::hash::hash;
use super::write::{Entries, Section, checksum, templates};
use super::{EachSave, Savable};
use crate::Entity;
use crate::kernel::declare::layout::{Has, Layout, info};
use crate::kernel::storage::{Column, Data, Entities, Row};
use alloc::collections::BTreeMap;
use core::fmt;
use serde::Serialize;

/// The first thing that differs between two worlds, from [`Ecs::diff`](crate::Ecs::diff).
///
/// Entities come first, in order of slot and then of component name. The rest follows in the order
/// of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference {
    /// This entity is alive in one world only.
    Entity(Entity),
    /// A component has different values, or is present in one world only.
    Component {
        /// The entity, which is alive in both.
        entity: Entity,
        /// The component's name.
        component: &'static str,
    },
    /// The resource with this name differs.
    Resource(&'static str),
    /// A template differs.
    Template {
        /// The archetype's name.
        archetype: &'static str,
        /// The component's name.
        component: &'static str,
    },
    /// The events with this name differ.
    Events(&'static str),
    /// What is tracked of the component with this name differs.
    Changes(&'static str),
    /// The worlds have different bounds or histories, so later spawns can give different handles, or
    /// queries go in a different order.
    Allocator,
    /// An entity has the same children in both worlds, in a different order. This is looked for before
    /// `Allocator`.
    Children {
        /// The entity whose children they are.
        parent: Entity,
        /// The relation's name.
        relation: &'static str,
    },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entity(entity) => write!(f, "entity {entity} is alive in one world only"),
            Self::Component { entity, component } => {
                write!(f, "`{component}` of entity {entity} differs")
            }
            Self::Resource(name) => write!(f, "resource `{name}` differs"),
            Self::Template { archetype, component } => {
                write!(f, "`{component}` of template `{archetype}` differs")
            }
            Self::Events(name) => write!(f, "the `{name}` events differ"),
            Self::Changes(name) => write!(f, "the tracked changes of `{name}` differ"),
            Self::Allocator => f.write_str("the bounds or the free slots differ"),
            Self::Children { parent, relation } => {
                write!(f, "the order of the `{relation}` children of entity {parent} differs")
            }
        }
    }
}

pub(crate) fn diff<W: Savable>(ours: &W, theirs: &W) -> Option<Difference> {
    let (a, b) = (&W::__storage(ours).data, &W::__storage(theirs).data);
    let mut columns = Columns { a, b, first: first_lone_entity(a, b), changes: None };
    W::__each_save(&mut columns);
    let in_templates = || {
        templates(a).zip(templates(b)).find_map(|((archetype, a), (_, b))| {
            let component = first_name(Section::Prefab(&a), Section::Prefab(&b))?;
            Some(Difference::Template { archetype, component })
        })
    };
    (columns.first.map(|(_, difference)| difference))
        .or_else(|| {
            first_name(Section::Resources(a), Section::Resources(b)).map(Difference::Resource)
        })
        .or_else(in_templates)
        .or_else(|| first_name(Section::Events(a), Section::Events(b)).map(Difference::Events))
        .or(columns.changes.map(Difference::Changes))
        .or_else(|| first_order(a, b))
        .or_else(|| (checksum(ours) != checksum(theirs)).then_some(Difference::Allocator))
}

fn first_lone_entity<W: Layout>(a: &Data<W>, b: &Data<W>) -> Option<(usize, Difference)> {
    let lone = |a: &Data<W>, b: &Data<W>| {
        let entities = a.entities.live().members().map(|row| a.entities.at(Row(row)));
        entities.filter(|&entity| !b.entities.contains(entity)).min()
    };
    let entity = lone(a, b).into_iter().chain(lone(b, a)).min()?;
    Some((entity.slot(), Difference::Entity(entity)))
}

fn first_order<W: Layout>(a: &Data<W>, b: &Data<W>) -> Option<Difference> {
    W::RELATIONS.iter().find_map(|&index| {
        let (ours, theirs) = (a.links(index), b.links(index));
        let differs = |&slot: &usize| ours.children(Some(slot)).ne(theirs.children(Some(slot)));
        let parent = a.entities.in_slot(ours.parents().find(differs)?);
        Some(Difference::Children { parent, relation: W::COMPONENTS[index].name() })
    })
}

struct Columns<'w, W: Layout> {
    a: &'w Data<W>,
    b: &'w Data<W>,
    /// The difference in the lowest slot so far.
    first: Option<(usize, Difference)>,
    changes: Option<&'static str>,
}

impl<W: Layout> EachSave<W> for Columns<'_, W> {
    fn component<T: Serialize + 'static>(&mut self)
    where
        W: Has<T>,
    {
        let component = info::<W, T>().name();
        let (a, b) = (self.a.columns.of::<T>(), self.b.columns.of::<T>());
        let (ours, theirs) = (&self.a.entities, &self.b.entities);
        let mut end = self.first.map_or(usize::MAX, |(slot, _)| slot);
        for row in ours.live().members().map(Row) {
            let entity = ours.at(row);
            if entity.slot() < end
                && a.get(row).map(hash) != theirs.row(entity).and_then(|row| b.get(row)).map(hash)
            {
                end = entity.slot();
                self.first = Some((end, Difference::Component { entity, component }));
            }
        }
        let changes = |column: &Column<T>, entities: &Entities<W>| {
            SavedChanges::of(column.header().changes(), entities.directory())
        };
        if changes(a, ours) != changes(b, theirs) {
            self.changes.get_or_insert(component);
        }
    }
}

/// The first name whose entries differ, or that only one section has.
fn first_name<W: Savable>(a: Section<'_, W>, b: Section<'_, W>) -> Option<&'static str> {
    let [a, b] = [a, b].map(|section| {
        let mut hashes = BTreeMap::new();
        section.list(&mut hashes);
        hashes
    });
    a.keys().chain(b.keys()).copied().filter(|name| a.get(name) != b.get(name)).min()
}

impl Entries for BTreeMap<&'static str, u64> {
    fn entry(&mut self, name: &'static str, value: &impl Serialize) {
        self.insert(name, hash(value));
    }
}
