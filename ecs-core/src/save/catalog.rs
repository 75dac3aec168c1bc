//! What the world declares today, as a table in which a load looks up the names of a save.
//!
//! Each entry holds a few small functions that know its type, so the rest of a load does not.

use super::fault::Fault;
use super::file::About;
use super::format::{Run, range};
use super::limits::Budget;
use super::packed::{List, Repack, Rules, Unpacker, read_all};
use super::suggest::unknown_name;
use super::{EachLoad, Loadable};
use crate::Prefab;
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout, ResourceInfo, info};
use crate::kernel::storage::{Columns, Data};
use crate::kernel::world::events::EventQueue;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::any::Any;
use serde::de::DeserializeOwned;

pub(super) const UNKNOWN: &str = "the world has nothing of this name; if it was renamed, give it an \
    `#[alias]`, and if it was removed, list it under `retired`";
pub(crate) const REPEATED: &str = "it is given twice, perhaps once under an alias";

/// What to tell a person who wrote `name` for a component.
pub(crate) fn unknown_component<W: Layout>(name: &str) -> String {
    let saved = W::COMPONENTS.iter().filter(|info| !info.is_transient() && !info.is_local());
    unknown_name("component", name, saved.map(|info| info.name()))
}

/// The version that a save has of each of [`Loadable::VERSIONS`].
pub(crate) struct Versions(Vec<u32>);

impl Versions {
    pub(super) fn current<W: Loadable>() -> Self {
        Self(W::VERSIONS.iter().map(|declared| declared.version).collect())
    }

    /// For a file that says none: this one for the game, and 0 for its parts.
    pub(super) fn assumed<W: Loadable>(game: u32) -> Self {
        let mut versions = vec![0; W::VERSIONS.len()];
        versions[0] = game;
        Self(versions)
    }

    pub(crate) fn saved<W: Loadable>(about: &About<'_>) -> Result<Self, Fault> {
        let mut versions = Self::assumed::<W>(about.game);
        for (name, version) in &about.parts.0 {
            let mut parts = W::VERSIONS[1..].iter();
            match parts.position(|part| part.name == name || part.aliases.contains(&&**name)) {
                Some(part) => versions.0[1 + part] = *version,
                None if W::SKIPPED.contains(&&**name) => {}
                // If it was renamed, taking it for version 0 would convert its values twice.
                None => return Err(Fault::new(UNKNOWN).within("part", name)),
            }
        }
        versions.check::<W>()
    }

    pub(super) fn check<W: Loadable>(self) -> Result<Self, Fault> {
        let mut pairs = self.0.iter().zip(W::VERSIONS);
        let Some((saved, ours)) = pairs.find(|(saved, ours)| **saved > ours.version) else {
            return Ok(self);
        };
        let owner = match ours.name {
            "" => "the game".into(),
            part => format!("the part `{part}`"),
        };
        Err(Fault::new(format_args!(
            "the save is from version {saved} of {owner}, and this is version {}",
            ours.version
        )))
    }
}

/// A `Vec` of an entry's type.
pub(super) type Values = Box<dyn Any>;

fn typed<T: 'static>(values: &mut Values) -> &mut Vec<T> {
    values.downcast_mut().expect("an entry reads values of its own type")
}

fn take_last<T: 'static>(values: &mut Values) -> T {
    typed(values).pop().expect("the values were counted")
}

/// The part of the declaration in which a name is looked up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Namespace {
    Component,
    Resource,
    Event,
}

pub(super) struct Entry<W: Layout> {
    pub(super) name: &'static str,
    aliases: &'static [&'static str],
    pub(super) target: Target<W>,
    /// Which call of [`EachLoad`] gave the type that this save holds.
    pub(super) visit: usize,
    unpack: fn(&mut Unpacker<'_>) -> Result<Values, Fault>,
    /// Only if that is today's type, and can be serialised. An old type's fields are not renamed.
    repack: Option<Repack>,
    /// From that type to today's.
    pub(super) convert: fn(Values) -> Values,
}

/// Gives a prefab the last of the values.
type Give<W> = dyn Fn(&mut Values, &mut Prefab<W>);

/// Where an entry's values go.
pub(super) enum Target<W: Layout> {
    Component {
        index: usize,
        fill: fn(Values, &mut Columns<W>, &[Run]),
        give: fn(&mut Values, &mut Prefab<W>),
    },
    Resource(fn(Values, &mut Data<W>)),
    /// Takes how many are of the last closed tick, and how many have expired.
    Events(fn(Values, usize, u64, &mut Data<W>)),
    /// A retired component, with the game's function if it has one.
    Retired(Option<Box<Give<W>>>),
}

/// A `#[transient]` event. Its function takes how many were sent, if the save says.
pub(super) struct Counted<W: Layout>(pub(super) ResourceInfo, pub(super) SetCount<W>);

type SetCount<W> = fn(Option<u64>, &mut Data<W>);

pub(crate) struct Catalog<W: Layout> {
    versions: Versions,
    visits: usize,
    /// Retired names come last, so that one which is also declared means what is declared.
    pub(super) entries: Vec<Entry<W>>,
    pub(super) counted: Vec<Counted<W>>,
    /// Those that this save needs, in order.
    pub(super) migrations: Vec<fn(&mut Prefab<W>)>,
}

/// The entries that one map of a save has named.
#[derive(Default)]
pub(super) struct Seen(Vec<usize>);

impl Seen {
    pub(super) fn add(&mut self, index: usize) -> Result<usize, Fault> {
        if self.0.contains(&index) {
            return Err(Fault::new(REPEATED));
        }
        self.0.push(index);
        Ok(index)
    }
}

impl<W: Loadable> Catalog<W> {
    pub(crate) fn new(versions: Versions) -> Self {
        let entries = Vec::with_capacity(W::COMPONENTS.len() + 4);
        let (counted, migrations) = (Vec::new(), Vec::new());
        let mut catalog = Self { versions, visits: 0, entries, counted, migrations };
        W::__each_load(&mut catalog);
        catalog
    }

    /// The number of the entry for a name, or `None` for a name to pass over that has no type.
    pub(super) fn find(
        &self,
        namespace: Namespace,
        name: &str,
        seen: &mut Seen,
    ) -> Result<Option<usize>, Fault> {
        let answers = |entry: &Entry<W>| {
            let declared_in = match entry.target {
                Target::Component { .. } => Namespace::Component,
                Target::Resource(_) => Namespace::Resource,
                Target::Events(_) => Namespace::Event,
                Target::Retired(_) => namespace,
            };
            declared_in == namespace && (entry.name == name || entry.aliases.contains(&name))
        };
        match self.entries.iter().position(answers) {
            Some(entry) if self.is_handed_on(entry) && namespace != Namespace::Component => {
                Err(Fault::new("it is retired with a function, which only a component can be"))
            }
            Some(entry) => seen.add(entry).map(Some),
            None if W::SKIPPED.contains(&name) => Ok(None),
            None => Err(Fault::new(UNKNOWN)),
        }
    }

    fn is_handed_on(&self, entry: usize) -> bool {
        matches!(self.entries[entry].target, Target::Retired(Some(_)))
    }

    pub(super) fn is_dropped(&self, entry: usize) -> bool {
        matches!(self.entries[entry].target, Target::Retired(None))
    }

    /// Reads the values under a name, unless they are to be dropped.
    pub(super) fn unpack(
        &self,
        (namespace, name): (Namespace, &str),
        list: &List<'_>,
        seen: &mut Seen,
        budget: &Budget,
    ) -> Result<Option<(usize, Values)>, Fault> {
        let found = self.find(namespace, name, seen)?.filter(|&entry| !self.is_dropped(entry));
        let Some(number) = found else { return Ok(None) };
        let entry = &self.entries[number];
        let fields = W::RETIRED_FIELDS.iter().filter(|(owner, _)| *owner == entry.name);
        let retired: Vec<_> = fields.map(|&(_, field)| field).collect();
        let rules = Rules { budget, entry: entry.name, retired: &retired };
        let values = match entry.repack {
            Some(repack) => list.unpack_checked(rules, entry.unpack, repack)?,
            None => list.unpack(rules, entry.unpack)?,
        };
        Ok(Some((number, (entry.convert)(values))))
    }

    /// Gives a prefab the last of a component's values.
    pub(super) fn give(&self, entry: usize, values: &mut Values, prefab: &mut Prefab<W>) {
        match &self.entries[entry].target {
            Target::Component { give, .. } => give(values, prefab),
            Target::Retired(Some(give)) => give(values, prefab),
            _ => {}
        }
    }

    /// Gives a prefab one value of each entry, the retired ones last.
    pub(super) fn give_all(&self, mut parts: Vec<(usize, Values)>, prefab: &mut Prefab<W>) {
        parts.sort_by_key(|&(entry, _)| entry);
        parts.into_iter().for_each(|(entry, mut values)| self.give(entry, &mut values, prefab));
    }

    pub(crate) fn migrate(&self, prefab: &mut Prefab<W>) {
        self.migrations.iter().for_each(|migration| migration(prefab));
    }
}

impl<W: Layout> Catalog<W> {
    fn add(
        &mut self,
        (name, aliases): (&'static str, &'static [&'static str]),
        unpack: fn(&mut Unpacker<'_>) -> Result<Values, Fault>,
        target: Target<W>,
    ) {
        let (visit, convert) = (self.visits, core::convert::identity);
        self.entries.push(Entry { name, aliases, target, visit, unpack, repack: None, convert });
        self.visits += 1;
    }
}

impl<W: Layout> EachLoad<W> for Catalog<W> {
    fn component<T: DeserializeOwned + 'static>(&mut self)
    where
        W: Has<T>,
    {
        let target = Target::Component {
            index: <W as Has<T>>::INDEX,
            fill: |mut values, columns, slots| {
                let values = core::mem::take(typed(&mut values));
                columns.of_mut::<T>().fill(slots.iter().map(range), values)
            },
            give: |values, prefab| prefab.insert(take_last::<T>(values)),
        };
        self.add((info::<W, T>().name(), info::<W, T>().aliases()), read_all::<T>, target);
    }

    fn resource<T: DeserializeOwned + 'static>(&mut self)
    where
        W: HasResource<T>,
    {
        let target =
            Target::Resource(|mut values, data| *data.resource_mut() = take_last::<T>(&mut values));
        self.add((W::RESOURCE.name, W::RESOURCE.aliases), read_all::<T>, target);
    }

    fn events<E: DeserializeOwned + 'static>(&mut self)
    where
        W: HasEvent<E>,
    {
        let target = Target::Events(|mut values, closed, expired, data| {
            let events = core::mem::take(typed::<E>(&mut values));
            *data.resource_mut() = EventQueue::loaded(events, closed, expired)
        });
        self.add((W::RESOURCE.name, W::RESOURCE.aliases), read_all::<E>, target);
    }

    fn transient_events<E>(&mut self)
    where
        W: HasEvent<E>,
    {
        self.counted.push(Counted(W::RESOURCE, |sent, data| {
            let loaded = |sent| EventQueue::<E>::loaded(Vec::new(), 0, sent);
            *data.resource_mut() = sent.map_or_else(EventQueue::uncounted, loaded)
        }));
    }

    fn retired<T: DeserializeOwned + 'static>(
        &mut self,
        name: &'static str,
        handler: Option<fn(T, &mut Prefab<W>)>,
    ) {
        let give = handler.map(|handler| -> Box<Give<W>> {
            Box::new(move |values, prefab| handler(take_last(values), prefab))
        });
        self.add((name, &[]), read_all::<T>, Target::Retired(give));
    }

    fn repack(&mut self, repack: Option<Repack>) {
        self.entries.last_mut().into_iter().for_each(|entry| entry.repack = repack);
    }

    fn before<Old: DeserializeOwned + 'static, T: From<Old> + 'static>(
        &mut self,
        owner: usize,
        version: u32,
    ) {
        if let Some(entry) = self.entries.last_mut().filter(|_| self.versions.0[owner] < version) {
            (entry.visit, entry.unpack, entry.repack) = (self.visits, read_all::<Old>, None);
            entry.convert = |mut values| {
                Box::new(typed::<Old>(&mut values).drain(..).map(T::from).collect::<Vec<_>>())
            };
        }
        self.visits += 1;
    }

    fn migration(&mut self, owner: usize, version: u32, migration: fn(&mut Prefab<W>)) {
        self.migrations.extend((self.versions.0[owner] < version).then_some(migration));
    }
}
