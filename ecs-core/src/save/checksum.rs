//! What the checksum goes through, and in which order. Replays store its results, so for a world that
//! uses nothing newer this must never change. It is the layout of save versions 1 and 2, which is all
//! that it has to do with saves.

use super::format::{
    Run, SavedChanges, blocks_of_slots, is_in_use, listed_generations, range, slots_of,
};
use super::{EachSave, Savable, children, rows};
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout, info};
use crate::kernel::storage::{Column, Data, Directory, KeyCounts, Kind, Storage};
use crate::kernel::world::events::EventQueue;
use crate::{Mask, Prefab};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use serde::ser::{Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};

pub(crate) fn checksum<W: Savable>(world: &W) -> u64 {
    super::hash::hash(&State(W::__storage(world)))
}

struct State<'w, W: Layout>(&'w Storage<W>);

impl<W: Savable> Serialize for State<'_, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (storage, data) = (self.0, &self.0.data);
        let (keys, blocks) = keys_and_blocks(storage);
        let bound = storage.allocator.blocks.bound();
        let listed = listed_generations(slot_blocks(storage), bound);
        // The hash sees neither the names nor the number of fields.
        let mut record = serializer.serialize_struct("World", 0)?;
        record.serialize_field("version", &1u32)?;
        record.serialize_field("bound", &bound.map(|bound| bound as u32))?;
        record.serialize_field("generations", &Generations(data.entities.directory(), listed))?;
        record.serialize_field("keys", &keys)?;
        record.serialize_field("blocks", &blocks)?;
        record.serialize_field("components", &SectionMap(Section::Components(data)))?;
        record.serialize_field("resources", &SectionMap(Section::Resources(data)))?;
        record.serialize_field("templates", &Templates(data))?;
        record.serialize_field("events", &SectionMap(Section::Events(data)))?;
        if const { W::COMPACTABLE || !W::RELATIONS.is_empty() } {
            record.serialize_field("children", &children::orders(data))?;
            record.serialize_field("rows", &W::COMPACTABLE.then(|| rows::table(storage)))?;
        }
        if !data.kinds.list().is_empty() {
            record.serialize_field("kinds", &kinds(data))?;
        }
        record.end()
    }
}

/// Each kind's values, and the archetypes whose children it stamps.
pub(crate) fn kinds<W: Layout>(data: &Data<W>) -> BTreeMap<&str, (Prefab<W>, Vec<&'static str>)> {
    let parents = |kind: &Kind<W>| {
        kind.children_of.iter().map(|&index| W::ARCHETYPES[index].name()).collect()
    };
    let kinds = data.kinds.list().iter();
    kinds.map(|kind| (kind.name.as_str(), (Prefab::of_kind(data, kind), parents(kind)))).collect()
}

/// The distinct keys as sorted names, in order of first use, and each block's place among them.
pub(super) fn keys_and_blocks<W: Layout>(
    storage: &Storage<W>,
) -> (Vec<Vec<&'static str>>, Vec<Option<u32>>) {
    let mut keys = KeyCounts::new();
    keys.clear();
    let blocks =
        storage.allocator.blocks.keys().map(|key| key.map(|key| keys.count(key, 1))).collect();
    let names = |key| {
        let mut names: Vec<_> = Mask::<W>(key).iter().map(|info| info.name()).collect();
        names.sort_unstable();
        names
    };
    (keys.list.into_iter().map(|(key, _)| names(key)).collect(), blocks)
}

/// How many blocks it takes to hold every row, and every slot that has had a tenant.
pub(super) fn slot_blocks<W: Layout>(storage: &Storage<W>) -> usize {
    let (directory, allocator) = (storage.data.entities.directory(), &storage.allocator);
    let generations = (0..allocator.slots()).map(|slot| directory.generation(slot));
    allocator.blocks.count().max(blocks_of_slots(generations))
}

/// Those of this many slots.
struct Generations<'w>(Directory<'w>, usize);

impl Serialize for Generations<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.1).map(|slot| self.0.generation(slot)))
    }
}

/// Which values go into a map by name.
pub(super) enum Section<'w, W: Layout> {
    Components(&'w Data<W>),
    Resources(&'w Data<W>),
    Events(&'w Data<W>),
    Prefab(&'w Prefab<W>),
}

/// Receives the entries of a section, in order of name.
pub(crate) trait Entries {
    fn entry(&mut self, name: &'static str, value: &impl Serialize);
}

impl<W: Savable> Section<'_, W> {
    pub(super) fn list(&self, entries: &mut impl Entries) {
        W::__each_save(&mut (self, entries));
    }
}

impl<W: Layout, E: Entries> EachSave<W> for (&Section<'_, W>, &mut E) {
    fn component<T: Serialize + 'static>(&mut self)
    where
        W: Has<T>,
    {
        let name = info::<W, T>().name();
        match self.0 {
            Section::Components(data) => {
                let column = data.columns.of::<T>();
                if is_in_use(column.header()) {
                    self.1.entry(name, &SavedColumn(column, data.entities.directory()));
                }
            }
            Section::Prefab(prefab) => {
                if let Some(value) = prefab.get::<T>() {
                    self.1.entry(name, value);
                }
            }
            _ => {}
        }
    }

    fn resource<T: Serialize>(&mut self)
    where
        W: HasResource<T>,
    {
        if let Section::Resources(data) = self.0 {
            self.1.entry(W::RESOURCE.name, data.resource::<T>());
        }
    }

    fn events<V: Serialize>(&mut self)
    where
        W: HasEvent<V>,
    {
        if let Section::Events(data) = self.0 {
            let queue = data.resource::<EventQueue<V>>();
            if queue.expired > 0 || !queue.events.is_empty() {
                self.1.entry(W::RESOURCE.name, &(queue.expired, Aged(queue)));
            }
        }
    }
}

/// A section as a map.
pub(super) struct SectionMap<'w, W: Layout>(pub(super) Section<'w, W>);

impl<W: Savable> Serialize for SectionMap<'_, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Count(usize);

        impl Entries for Count {
            fn entry(&mut self, _: &'static str, _: &impl Serialize) {
                self.0 += 1;
            }
        }

        struct Write<M: SerializeMap>(M, Result<(), M::Error>);

        impl<M: SerializeMap> Entries for Write<M> {
            fn entry(&mut self, name: &'static str, value: &impl Serialize) {
                if self.1.is_ok() {
                    self.1 = self.0.serialize_entry(name, value);
                }
            }
        }

        let mut count = Count(0);
        self.0.list(&mut count);
        let mut write = Write(serializer.serialize_map(Some(count.0))?, Ok(()));
        self.0.list(&mut write);
        write.1.and_then(|()| write.0.end())
    }
}

struct SavedColumn<'w, T>(&'w Column<T>, Directory<'w>);

impl<T: Serialize> Serialize for SavedColumn<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let header = self.0.header();
        let slots = slots_of(header.present(), header.present().blocks(), self.1);
        let mut record = serializer.serialize_struct("Column", 3)?;
        record.serialize_field("slots", &slots)?;
        record.serialize_field("values", &Values(self, &slots))?;
        record.serialize_field("changes", &SavedChanges::of(header.changes(), self.1))?;
        record.end()
    }
}

/// A column's values, in the order of these slots.
struct Values<'w, T>(&'w SavedColumn<'w, T>, &'w [Run]);

impl<T: Serialize> Serialize for Values<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let SavedColumn(column, directory) = self.0;
        let mut values = serializer.serialize_seq(Some(column.header().present().len()))?;
        if directory.rows_are_slots() {
            for run in column.runs() {
                for value in run {
                    values.serialize_element(value)?;
                }
            }
        } else {
            let rows = self.1.iter().flat_map(range).map(|slot| directory.row_of_slot(slot));
            rows.filter_map(|row| column.get(row))
                .try_for_each(|value| values.serialize_element(value))?;
        }
        values.end()
    }
}

struct Aged<'w, E>(&'w EventQueue<E>);

impl<E: Serialize> Serialize for Aged<'_, E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let events = self.0.events.iter().enumerate();
        serializer
            .collect_seq(events.map(|(index, event)| (u8::from(index < self.0.closed), event)))
    }
}

/// Each template with its name, in order of name.
pub(crate) fn templates<W: Layout>(
    data: &Data<W>,
) -> impl ExactSizeIterator<Item = (&'static str, Prefab<W>)> {
    let mut order: Vec<_> = W::ARCHETYPES.iter().map(|info| info.name()).zip(0..).collect();
    order.sort_unstable();
    order.into_iter().map(|(name, index)| (name, Prefab::of_template(data, index)))
}

struct Templates<'w, W: Layout>(&'w Data<W>);

impl<W: Savable> Serialize for Templates<'_, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(templates(self.0))
    }
}
