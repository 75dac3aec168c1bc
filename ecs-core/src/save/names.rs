//! Matching the names in a save with what the world declares now.

use super::record::{ReadEntries, read_map};
use super::report::{Author, Report};
use super::{EachLoad, Loadable};
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout, info};
use crate::save::suggest::unknown_name;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, IgnoredAny};

pub(super) const UNKNOWN: &str = "the world has nothing of this name; if it was renamed, give it an \
    `#[alias]`, and if it was removed, list it under `retired`";
pub(crate) const REPEATED: &str = "it is given twice, perhaps once under an alias";

/// What to tell a person who wrote `name` for a component.
pub(crate) fn unknown_component<W: Layout>(name: &str) -> String {
    let saved = W::COMPONENTS.iter().filter(|info| !info.is_transient() && !info.is_local());
    unknown_name("component", name, saved.map(|info| info.name()))
}

/// The part of the declaration in which a name is looked up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Namespace {
    Component,
    Resource,
    Event,
}

/// Reads the values of one map by name. Only the method for `NAMESPACE` is called, and `skip`.
pub(super) trait Reader<W: Layout> {
    const NAMESPACE: Namespace;

    fn component<'de, T, D>(&mut self, _value: D) -> Result<(), D::Error>
    where
        T: DeserializeOwned + 'static,
        D: Deserializer<'de>,
        W: Has<T>,
    {
        unreachable!()
    }

    fn resource<'de, T, D>(&mut self, _value: D) -> Result<(), D::Error>
    where
        T: DeserializeOwned,
        D: Deserializer<'de>,
        W: HasResource<T>,
    {
        unreachable!()
    }

    fn events<'de, E, D>(&mut self, _value: D) -> Result<(), D::Error>
    where
        E: DeserializeOwned,
        D: Deserializer<'de>,
        W: HasEvent<E>,
    {
        unreachable!()
    }

    /// Reads past the value of a retired name whose type was `T`.
    fn skip<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        &mut self,
        value: D,
    ) -> Result<(), D::Error> {
        T::deserialize(value).map(drop)
    }
}

pub(super) fn read_named<'de, W: Loadable, R: Reader<W>, D: Deserializer<'de>>(
    deserializer: D,
    report: &Report,
    reader: &mut R,
) -> Result<(), D::Error> {
    let noun = match R::NAMESPACE {
        Namespace::Component => "component",
        Namespace::Resource => "resource",
        Namespace::Event => "event",
    };
    let mut entries = DeclaredEntries { reader, report, seen: Vec::new(), world: PhantomData };
    read_map(deserializer, noun, report, &mut entries)
}

struct DeclaredEntries<'a, W, R> {
    reader: &'a mut R,
    report: &'a Report,
    /// The declared names that have been given.
    seen: Vec<&'static str>,
    world: PhantomData<W>,
}

impl<W: Loadable, R: Reader<W>> ReadEntries for DeclaredEntries<'_, W, R> {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        let mut lookup = Lookup { entries: self, name, value: Some(value), outcome: Ok(()) };
        W::__each_load(&mut lookup);
        match lookup.value {
            None => lookup.outcome,
            Some(_) if !W::SKIPPED.contains(&name) => Err(match self.report.author {
                Author::Game => self.report.refuse(UNKNOWN),
                Author::Person => self.report.refuse(unknown_component::<W>(name)),
            }),
            Some(value) => {
                let textual = value.is_human_readable();
                IgnoredAny::deserialize(value).map(drop).map_err(|error| match textual {
                    true => error,
                    false => self.report.refuse(format_args!(
                        "this format cannot skip a value of unknown type; write \
                         `retired {{ {name}: OldType }}` ({error})"
                    )),
                })
            }
        }
    }
}

struct Lookup<'a, 'b, 'de, W, R, D: Deserializer<'de>> {
    entries: &'a mut DeclaredEntries<'b, W, R>,
    name: &'a str,
    /// Taken by the entry that answers to the name.
    value: Option<D>,
    outcome: Result<(), D::Error>,
}

impl<'de, W: Layout, R: Reader<W>, D: Deserializer<'de>> Lookup<'_, '_, 'de, W, R, D> {
    fn claim(&mut self, name: &'static str, aliases: &[&str]) -> Option<D> {
        let value = self.value.take_if(|_| name == self.name || aliases.contains(&self.name))?;
        if self.entries.seen.contains(&name) {
            self.outcome = Err(self.entries.report.refuse(REPEATED));
            return None;
        }
        self.entries.seen.push(name);
        Some(value)
    }
}

impl<'de, W: Layout, R: Reader<W>, D: Deserializer<'de>> EachLoad<W>
    for Lookup<'_, '_, 'de, W, R, D>
{
    fn component<T: DeserializeOwned + 'static>(&mut self)
    where
        W: Has<T>,
    {
        if const { matches!(R::NAMESPACE, Namespace::Component) } {
            let info = info::<W, T>();
            if let Some(value) = self.claim(info.name(), info.aliases()) {
                self.outcome = self.entries.reader.component::<T, D>(value);
            }
        }
    }

    fn resource<T: DeserializeOwned>(&mut self)
    where
        W: HasResource<T>,
    {
        if const { matches!(R::NAMESPACE, Namespace::Resource) }
            && let Some(value) = self.claim(W::RESOURCE.name, W::RESOURCE.aliases)
        {
            self.outcome = self.entries.reader.resource::<T, D>(value);
        }
    }

    fn events<E: DeserializeOwned>(&mut self)
    where
        W: HasEvent<E>,
    {
        if const { matches!(R::NAMESPACE, Namespace::Event) }
            && let Some(value) = self.claim(W::RESOURCE.name, W::RESOURCE.aliases)
        {
            self.outcome = self.entries.reader.events::<E, D>(value);
        }
    }

    fn retired<T: DeserializeOwned>(&mut self, name: &'static str) {
        // A retired name is claimed like any other, so a repeat is refused. Skipping a column of
        // zero-sized values takes time but no bytes, and repeats would multiply that without limit.
        if let Some(value) = self.claim(name, &[]) {
            self.outcome = self.entries.reader.skip::<T, D>(value);
        }
    }
}
