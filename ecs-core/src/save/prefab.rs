//! A prefab as a map from component names to values, and as a template.

use super::catalog::{Catalog, Seen, Values, Versions};
use super::checksum::{Section, SectionMap};
use super::earlier::{self, Context, is_guarded};
use super::file::About;
use super::limits::Budget;
use super::record::{ReadEntries, read_map};
use super::report::Report;
use super::{Loadable, Savable, about, packed};
use crate::kernel::declare::bundle::{Shape, Shaped, Source};
use crate::kernel::declare::layout::{Has, HasArchetype, Layout};
use crate::kernel::declare::visitor::{Visitor, visit_archetype};
use crate::kernel::storage::Data;
use crate::{Prefab, Template};
use alloc::vec::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A map from component names to values. `#[transient]` components are left out.
impl<W: Savable> Serialize for Prefab<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let components = SectionMap(Section::Prefab(self));
        if W::SAVED_VERSIONS.iter().any(|it| it.version > 0) && packed::is_packing::<S>() {
            return Dated { about: about::<W>(), components }.serialize(serializer);
        }
        components.serialize(serializer)
    }
}

/// A prefab inside a saved value. Its `Deserialize` is told nothing of the save, so it says the game's
/// version itself, under the empty name. Without that it is of version 0.
#[derive(Serialize)]
struct Dated<T> {
    #[serde(rename = "")]
    about: About<'static>,
    #[serde(flatten)]
    components: T,
}

/// Whether a deserializer is reading a value of a save or a scene.
pub(crate) fn is_loading<D>() -> bool {
    is_guarded::<D>() || packed::is_unpacking::<D>()
}

/// Reads a map from component names to values, each as its own `Deserialize` does.
pub(crate) fn read_prefab<'de, W: Loadable, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Prefab<W>, D::Error> {
    let versions =
        if is_loading::<D>() { Versions::assumed::<W>(0) } else { Versions::current::<W>() };
    read_as(deserializer, versions)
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
    let cx = Context { budget: &Budget::new(None), report: &Report::for_person() };
    let mut reader =
        Reader { catalog: Catalog::new(versions), cx, seen: Seen::default(), parts: Vec::new() };
    read_map(deserializer, "component", cx.report, &mut reader)?;
    let mut prefab = Prefab::new();
    reader.catalog.give_all(reader.parts, &mut prefab);
    reader.catalog.migrate(&mut prefab);
    Ok(prefab)
}

struct Reader<'a, W: Layout> {
    catalog: Catalog<W>,
    cx: Context<'a>,
    seen: Seen,
    parts: Vec<(usize, Values)>,
}

impl<W: Loadable> ReadEntries for Reader<'_, W> {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        if name.is_empty() && self.parts.is_empty() {
            let versions = Versions::saved::<W>(&About::deserialize(value)?);
            self.catalog = Catalog::new(versions.map_err(serde::de::Error::custom)?);
        } else {
            self.parts.extend(earlier::read_part(
                name,
                value,
                &mut self.seen,
                &self.catalog,
                self.cx,
            )?);
        }
        Ok(())
    }
}

/// Sets the template of archetype number `index`. `values` has each of its components.
pub(crate) fn replace_template<W: Layout>(data: &mut Data<W>, index: usize, values: Prefab<W>) {
    visit_archetype(index, &mut Replace { data, values });
}

struct Replace<'a, W: Layout> {
    data: &'a mut Data<W>,
    values: Prefab<W>,
}

impl<W: Layout> Visitor<W> for Replace<'_, W> {
    fn archetype<A: Clone + 'static>(&mut self)
    where
        W: HasArchetype<A>,
    {
        let values = <A as Shaped<W>>::Shape::take(self);
        **self.data.resource_mut::<Template<A>>() = values;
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
