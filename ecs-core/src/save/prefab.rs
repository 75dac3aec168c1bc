//! A prefab as a map from component names to values, and as a template.

use super::catalog::{Catalog, Versions};
use super::checksum::{Section, SectionMap};
use super::limits::Budget;
use super::report::Report;
use super::{Loadable, Savable, earlier};
use crate::kernel::declare::bundle::{Shape, Shaped, Source};
use crate::kernel::declare::layout::{EachArchetype, Has, HasArchetype, Layout};
use crate::kernel::storage::Data;
use crate::{Prefab, Template};
use serde::de::Deserializer;
use serde::{Serialize, Serializer};

/// A map from component names to values. `#[transient]` components are left out.
impl<W: Savable> Serialize for Prefab<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SectionMap(Section::Prefab(self)).serialize(serializer)
    }
}

/// Reads a map from component names to values, each as its own `Deserialize` does.
pub(crate) fn read_prefab<'de, W: Loadable, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Prefab<W>, D::Error> {
    read_as(deserializer, Versions::current::<W>())
}

/// Reads a prefab that was stored before a file could say the game's version.
pub(crate) fn read_unversioned_prefab<'de, W: Loadable, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Prefab<W>, D::Error> {
    read_as(deserializer, Versions::assumed::<W>(0))
}

fn read_as<'de, W: Loadable, D: Deserializer<'de>>(
    deserializer: D,
    versions: Versions,
) -> Result<Prefab<W>, D::Error> {
    let (catalog, budget) = (Catalog::new(versions), Budget::new(None));
    let cx = earlier::Context { budget: &budget, report: &Report::for_person() };
    let mut prefab = Prefab::new();
    catalog.give_all(earlier::read_parts(deserializer, &catalog, cx)?, &mut prefab);
    catalog.migrate(&mut prefab);
    Ok(prefab)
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
