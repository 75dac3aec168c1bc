//! Finding where two worlds part.

pub(crate) use super::checksum::Entries;
use super::checksum::{Section, checksum, kinds, templates};
use super::format::{SavedChanges, SavedHeld, held_marks};
use super::hash::hash;
use super::{EachSave, Savable};
use crate::kernel::declare::layout::{Has, HasEvent, Layout, info};
use crate::kernel::storage::{Data, Links, Row, Storage};
use crate::kernel::world::events::EventQueue;
use crate::{Entity, Mask};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::fmt;
use serde::Serialize;

/// Something that differs between two worlds. [`diff`](crate::Saves::diff) gives the first, and
/// [`differences`](crate::Compare::differences) gives all, with their values.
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
    /// The archetypes that template files have defined differ.
    Kinds,
    /// The events with this name differ.
    Events(&'static str),
    /// What is tracked of the component with this name differs.
    Changes(&'static str),
    /// The worlds have different bounds or histories, so later spawns can give different handles, or
    /// queries go in a different order. This goes without saying where an entity is alive in one
    /// world only.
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
            Self::Kinds => f.write_str("the kinds from template files differ"),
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
    all(ours, theirs).first().copied()
}

/// Every difference, in the order that [`Difference`] states. None if the checksums agree.
pub(crate) fn all<W: Savable>(ours: &W, theirs: &W) -> Vec<Difference> {
    let (a, b) = (&W::__storage(ours).data, &W::__storage(theirs).data);
    let mut lone: Vec<_> = lone_entities(a, b).chain(lone_entities(b, a)).collect();
    lone.sort_unstable();
    let by_slot = lone.iter().map(|&entity| (entity.slot(), Difference::Entity(entity))).collect();
    let mut columns = Columns { a, b, by_slot, changes: Vec::new() };
    W::__each_save(&mut columns);
    columns.by_slot.sort_by_key(|&(slot, _)| slot);

    let mut found: Vec<_> = columns.by_slot.into_iter().map(|(_, found)| found).collect();
    found.extend(names(Section::Resources(a), Section::Resources(b)).map(Difference::Resource));
    for ((archetype, a), (_, b)) in templates(a).zip(templates(b)) {
        let components = names(Section::Prefab(&a), Section::Prefab(&b));
        found.extend(components.map(|component| Difference::Template { archetype, component }));
    }
    found.extend((hash(&kinds(a)) != hash(&kinds(b))).then_some(Difference::Kinds));
    found.extend(names(Section::Events(a), Section::Events(b)).map(Difference::Events));
    found.extend(columns.changes.into_iter().map(Difference::Changes));
    found.extend(reordered(a, b));
    let allocators_differ = match found.is_empty() {
        true => checksum(ours) != checksum(theirs),
        false => lone.is_empty() && Allocation::of(ours) != Allocation::of(theirs),
    };
    found.extend(allocators_differ.then_some(Difference::Allocator));
    found
}

fn lone_entities<W: Layout>(a: &Data<W>, b: &Data<W>) -> impl Iterator<Item = Entity> {
    let entities = a.entities.live().members().map(|row| a.entities.at(Row(row)));
    entities.filter(|&entity| !b.entities.contains(entity))
}

/// The parents whose children are in another order, among those that they have in both worlds.
fn reordered<W: Layout>(a: &Data<W>, b: &Data<W>) -> impl Iterator<Item = Difference> {
    W::RELATIONS.iter().flat_map(move |&index| {
        let (ours, theirs, relation) =
            (a.links(index), b.links(index), W::COMPONENTS[index].name());
        let is_common = move |slot: usize| b.entities.contains(a.entities.in_slot(slot));
        let common = move |links: &Links, other: &Links, parent| -> Vec<usize> {
            let children = links.children(Some(parent));
            children.filter(|&it| other.parent(it) == Some(parent) && is_common(it)).collect()
        };
        let differs = move |&slot: &usize| {
            ours.children(Some(slot)).ne(theirs.children(Some(slot)))
                && is_common(slot)
                && common(ours, theirs, slot) != common(theirs, ours, slot)
        };
        let parents = ours.parents().filter(differs).map(|slot| a.entities.in_slot(slot));
        parents.map(move |parent| Difference::Children { parent, relation })
    })
}

struct Columns<'w, W: Layout> {
    a: &'w Data<W>,
    b: &'w Data<W>,
    by_slot: Vec<(usize, Difference)>,
    changes: Vec<&'static str>,
}

impl<W: Layout> EachSave<W> for Columns<'_, W> {
    fn component<T: Serialize + 'static>(&mut self)
    where
        W: Has<T>,
    {
        let component = info::<W, T>().name();
        let (a, b) = (self.a.columns.of::<T>(), self.b.columns.of::<T>());
        let (ours, theirs) = (&self.a.entities, &self.b.entities);
        for row in ours.live().members().map(Row) {
            let entity = ours.at(row);
            if theirs.row(entity).is_some_and(|it| a.get(row).map(hash) != b.get(it).map(hash)) {
                self.by_slot.push((entity.slot(), Difference::Component { entity, component }));
            }
        }
        if changes::<W, T>(self.a) != changes::<W, T>(self.b) {
            self.changes.push(component);
        }
    }
}

#[derive(PartialEq, Serialize)]
struct Tracked {
    marks: SavedChanges,
    /// What waits for disabled entities to be enabled. Only an incremental world's checksum sees it.
    held: Option<SavedHeld>,
}

fn changes<W: Layout + Has<T>, T: 'static>(data: &Data<W>) -> Tracked {
    let (changes, directory) =
        (data.columns.of::<T>().header().changes(), data.entities.directory());
    Tracked {
        marks: SavedChanges::of(changes, directory).unwrap_or_default(),
        held: held_marks(changes.filter(|_| W::INCREMENTAL), directory),
    }
}

/// The names whose entries differ, or that only one section has.
fn names<W: Savable>(
    a: Section<'_, W>,
    b: Section<'_, W>,
) -> impl Iterator<Item = &'static str> + use<W> {
    let [a, b] = [a, b].map(|section| {
        let mut hashes = BTreeMap::new();
        section.list(&mut hashes);
        hashes
    });
    let names: BTreeSet<_> = a.keys().chain(b.keys()).copied().collect();
    names.into_iter().filter(move |name| a.get(name) != b.get(name))
}

impl Entries for BTreeMap<&'static str, u64> {
    fn entry(&mut self, name: &'static str, value: &impl Serialize) {
        self.insert(name, hash(value));
    }
}

/// What decides the handles and the rows of later spawns.
#[derive(PartialEq, Serialize)]
struct Allocation {
    bound: Option<usize>,
    /// By slot, up to the last that has had a tenant.
    generations: Vec<u32>,
    /// The components that each block of rows was opened for.
    blocks: Vec<Option<BTreeSet<&'static str>>>,
    /// The row of each entity that compaction has taken out of the row of its slot.
    rows: BTreeMap<Entity, usize>,
}

impl Allocation {
    fn of<W: Layout>(world: &W) -> Self {
        let Storage { data: Data { entities, .. }, allocator, .. } = W::__storage(world);
        let generation = |slot| entities.directory().generation(slot);
        let used = (0..allocator.slots()).rfind(|&slot| generation(slot) != 0);
        let names = |key| Mask::<W>(key).iter().map(|info| info.name()).collect();
        let rows = entities.live().members().map(|row| (entities.at(Row(row)), row));
        Self {
            bound: allocator.blocks.bound(),
            generations: (0..used.map_or(0, |last| last + 1)).map(generation).collect(),
            blocks: allocator.blocks.keys().map(|key| key.map(names)).collect(),
            rows: rows.filter(|&(entity, row)| entity.slot() != row).collect(),
        }
    }
}

/// Shows `witness` this world's side of a difference, if it has anything there. That is one entry, but
/// for an entity, which gives one for each of its components.
pub(crate) fn show<W: Savable>(world: &W, difference: Difference, witness: &mut impl Entries) {
    let data = &W::__storage(world).data;
    match difference {
        Difference::Entity(_)
        | Difference::Component { .. }
        | Difference::Changes(_)
        | Difference::Events(_) => {
            W::__each_save(&mut Lookup { data, difference, witness });
        }
        Difference::Resource(name) => Section::Resources(data).list(&mut Named(name, witness)),
        Difference::Template { archetype, component } => {
            if let Some((_, template)) = templates(data).find(|(name, _)| *name == archetype) {
                Section::Prefab(&template).list(&mut Named(component, witness));
            }
        }
        Difference::Children { parent, relation } => {
            if let Some(info) = W::COMPONENTS.iter().find(|info| info.name() == relation) {
                let slots = data.links(info.index()).children(Some(parent.slot()));
                witness.entry(
                    relation,
                    &slots.map(|slot| data.entities.in_slot(slot)).collect::<Vec<_>>(),
                );
            }
        }
        Difference::Kinds => witness.entry("kinds", &kinds(data)),
        Difference::Allocator => witness.entry("allocator", &Allocation::of(world)),
    }
}

/// Passes on the entry with this name.
struct Named<'a, V>(&'static str, &'a mut V);

impl<V: Entries> Entries for Named<'_, V> {
    fn entry(&mut self, name: &'static str, value: &impl Serialize) {
        if name == self.0 {
            self.1.entry(name, value);
        }
    }
}

struct Lookup<'a, W: Layout, V> {
    data: &'a Data<W>,
    difference: Difference,
    witness: &'a mut V,
}

impl<W: Layout, V: Entries> EachSave<W> for Lookup<'_, W, V> {
    fn component<T: Serialize + 'static>(&mut self)
    where
        W: Has<T>,
    {
        let (name, data) = (info::<W, T>().name(), self.data);
        let of = |entity| data.columns.of::<T>().get(data.entities.row(entity)?);
        match self.difference {
            Difference::Entity(entity) => {
                of(entity).into_iter().for_each(|value| self.witness.entry(name, value));
            }
            Difference::Component { entity, component } if component == name => {
                of(entity).into_iter().for_each(|value| self.witness.entry(name, value));
            }
            Difference::Changes(component) if component == name => {
                self.witness.entry(name, &changes::<W, T>(data));
            }
            _ => {}
        }
    }

    fn events<E: Serialize>(&mut self)
    where
        W: HasEvent<E>,
    {
        #[derive(Serialize)]
        struct Queue<'w, E> {
            expired: u64,
            last_tick: &'w [E],
            this_tick: &'w [E],
        }

        if self.difference == Difference::Events(W::RESOURCE.name) {
            let queue = self.data.resource::<EventQueue<E>>();
            let (last_tick, this_tick) = queue.events.split_at(queue.closed);
            self.witness
                .entry(W::RESOURCE.name, &Queue { expired: queue.expired, last_tick, this_tick });
        }
    }
}
