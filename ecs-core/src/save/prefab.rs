//! Prefabs and templates, which are both saved as maps from component names to values.

use super::names::{Namespace, REPEATED, Reader, UNKNOWN, read_named};
use super::record::ReadEntries;
use super::report::Report;
use super::write::{Section, SectionMap};
use super::{Loadable, Savable};
use crate::kernel::declare::bundle::{Shape, Shaped, Source};
use crate::kernel::declare::layout::{EachArchetype, Has, HasArchetype, Layout};
use crate::kernel::storage::Data;
use crate::{Prefab, Template};
use alloc::vec::Vec;
use serde::de::{Deserialize, DeserializeOwned, Deserializer};
use serde::{Serialize, Serializer};

/// A map from component names to values. `#[transient]` components are left out.
impl<W: Savable> Serialize for Prefab<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SectionMap(Section::Prefab(self)).serialize(serializer)
    }
}

impl<'de, W: Loadable> Deserialize<'de> for Prefab<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_prefab(deserializer)
    }
}

/// Reads a map from component names to values, each as its own `Deserialize` does.
pub(crate) fn read_prefab<'de, W: Loadable, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Prefab<W>, D::Error> {
    read_reported(deserializer, &Report::for_person())
}

fn read_reported<'de, W: Loadable, D: Deserializer<'de>>(
    deserializer: D,
    report: &Report,
) -> Result<Prefab<W>, D::Error> {
    let mut prefab = Prefab::new();
    read_named(deserializer, report, &mut prefab).map(|()| prefab)
}

impl<W: Layout> Reader<W> for Prefab<W> {
    const NAMESPACE: Namespace = Namespace::Component;

    fn component<'de, T, D>(&mut self, value: D) -> Result<(), D::Error>
    where
        T: DeserializeOwned + 'static,
        D: Deserializer<'de>,
        W: Has<T>,
    {
        T::deserialize(value).map(|value| self.insert(value))
    }
}

/// Reads templates over the declared ones. A component that the save lacks keeps its declared value,
/// and one that the archetype no longer has is dropped.
pub(super) struct Templates<'a, W: Layout> {
    pub(super) data: &'a mut Data<W>,
    pub(super) report: &'a Report,
    pub(super) seen: Vec<usize>,
}

impl<W: Loadable> ReadEntries for Templates<'_, W> {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        match W::ARCHETYPES.iter().position(|info| info.answers_to(name)) {
            Some(index) if self.seen.contains(&index) => Err(self.report.refuse(REPEATED)),
            Some(index) => {
                self.seen.push(index);
                let mut values = Prefab::of_template(self.data, index);
                values.overlay(read_reported(value, self.report)?);
                replace_template(self.data, index, values);
                Ok(())
            }
            None if W::SKIPPED.contains(&name) => read_reported::<W, D>(value, self.report).map(drop),
            None => Err(self.report.refuse(UNKNOWN)),
        }
    }
}

/// Sets the template of archetype number `index`. `values` has each of its components.
pub(crate) fn replace_template<W: Layout>(data: &mut Data<W>, index: usize, values: Prefab<W>) {
    W::__each_archetype(&mut Replace { data, index, values });
}

struct Replace<'a, W: Layout> {
    data: &'a mut Data<W>,
    index: usize,
    values: Prefab<W>,
}

impl<W: Layout> EachArchetype<W> for Replace<'_, W> {
    fn archetype<A: Clone + 'static>(&mut self)
    where
        W: HasArchetype<A>,
    {
        if W::ARCHETYPE == self.index {
            let values = <A as Shaped<W>>::Shape::take(self);
            **self.data.resource_mut::<Template<A>>() = values;
        }
    }
}

impl<W: Layout> Source<W> for Replace<'_, W> {
    fn take<T: 'static>(&mut self) -> T
    where
        W: Has<T>,
    {
        self.values.remove().expect("the values began as a copy of this template")
    }
}
