//! Reading a save. Entities and columns are only gathered here: they may come in any order, so
//! `assemble` checks them against each other before any of it sizes an allocation.

use super::Loadable;
use super::assemble::{Gathered, GatheredColumn, assemble};
use super::format::{self, ColumnField, Run, SavedChanges, SavedEvents, WorldField, range};
use super::names::{Namespace, Reader, read_named};
use super::prefab::Templates;
use super::record::{Fields, ReadFields, read_map, read_struct};
use super::report::{LoadError, Report};
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout};
use crate::kernel::storage::{Data, Storage};
use crate::kernel::world::events::EventQueue;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, SeqAccess, Visitor};

#[doc(hidden)]
pub fn deserialize<'de, W: Loadable, D: Deserializer<'de>>(deserializer: D) -> Result<W, D::Error> {
    read_world(deserializer, &Report::default(), |_| {})
}

pub(crate) fn load<'de, W: Loadable, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<W, LoadError> {
    load_and(deserializer, |_| {})
}

/// `repair` runs once the entities are in place, and before their requirements are checked.
pub(super) fn load_and<'de, W: Loadable, D: Deserializer<'de>>(
    deserializer: D,
    repair: impl FnOnce(&mut Data<W>),
) -> Result<W, LoadError> {
    let report = Report::default();
    read_world(deserializer, &report, repair).map_err(|error| report.conclude(error))
}

fn read_world<'de, W: Loadable, D: Deserializer<'de>>(
    deserializer: D,
    report: &Report,
    repair: impl FnOnce(&mut Data<W>),
) -> Result<W, D::Error> {
    let mut storage = Storage::new(W::__resources());
    let mut world = World {
        data: &mut storage.data,
        gathered: Gathered::new(),
        slots: None,
        version: 1,
        report,
    };
    read_struct(deserializer, report, &mut world)?;
    let gathered = world.gathered;
    assemble(&mut storage, gathered, repair).map_err(|cause| report.refuse::<D::Error>(cause))?;
    Ok(W::__wrap(storage))
}

struct World<'a, W: Layout> {
    data: &'a mut Data<W>,
    gathered: Gathered<W>,
    /// How many slots there are, once that is known.
    slots: Option<usize>,
    version: u32,
    report: &'a Report,
}

impl<W: Loadable> ReadFields for World<'_, W> {
    type Field = WorldField;

    fn field_count(&self) -> usize {
        format::field_count(self.version)
    }

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: WorldField,
        value: D,
    ) -> Result<(), D::Error> {
        let report = self.report;
        let placed = |error| report.within(format_args!("`{}`", field.name()), error);
        match field {
            WorldField::Version => {
                let (version, newest) =
                    (u32::deserialize(value).map_err(placed)?, format::NEWEST_VERSION);
                if !(1..=newest).contains(&version) {
                    let newer = if version > newest { ": a newer release wrote it" } else { "" };
                    return Err(report.refuse(format_args!(
                        "the save has format version {version}, and this release reads versions 1 to {newest}{newer}"
                    )));
                }
                self.version = version;
            }
            WorldField::Bound => {
                self.gathered.bound = Deserialize::deserialize(value).map_err(placed)?
            }
            WorldField::Generations => {
                self.gathered.generations = Deserialize::deserialize(value).map_err(placed)?;
                self.slots = Some(self.gathered.generations.len());
            }
            WorldField::Keys => {
                self.gathered.keys = Deserialize::deserialize(value).map_err(placed)?
            }
            WorldField::Blocks => {
                self.gathered.blocks = Deserialize::deserialize(value).map_err(placed)?
            }
            WorldField::Components => read_named(value, report, self)?,
            WorldField::Resources => read_named(value, report, &mut Resources(self.data))?,
            WorldField::Templates => {
                let mut templates = Templates { data: self.data, report, seen: Vec::new() };
                read_map(value, "archetype", report, &mut templates)?;
            }
            WorldField::Events => read_named(value, report, &mut Queues(self.data, report))?,
            WorldField::Children => {
                read_map(value, "relation", report, &mut self.gathered.children)?
            }
            WorldField::Rows => {
                self.gathered.rows = Deserialize::deserialize(value).map_err(placed)?
            }
        }
        Ok(())
    }
}

impl<W: Layout> World<'_, W> {
    fn column<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        &self,
        value: D,
    ) -> Result<Column<'_, T>, D::Error> {
        let values = Values { list: Vec::new(), slots: self.slots, report: self.report };
        let mut column = Column { slots: Vec::new(), values, changes: None };
        read_struct(value, self.report, &mut column)?;
        Ok(column)
    }
}

impl<W: Layout> Reader<W> for World<'_, W> {
    const NAMESPACE: Namespace = Namespace::Component;

    fn component<'de, T, D>(&mut self, value: D) -> Result<(), D::Error>
    where
        T: DeserializeOwned + 'static,
        D: Deserializer<'de>,
        W: Has<T>,
    {
        let Column { slots, values: Values { list, .. }, changes } = self.column::<T, D>(value)?;
        self.gathered.columns.push(GatheredColumn {
            index: <W as Has<T>>::INDEX,
            slots,
            changes,
            len: list.len(),
            fill: Box::new(move |columns, slots| {
                columns.of_mut::<T>().fill(slots.iter().map(range), list)
            }),
        });
        Ok(())
    }

    fn skip<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        &mut self,
        value: D,
    ) -> Result<(), D::Error> {
        self.column::<T, D>(value).map(drop)
    }
}

struct Column<'a, T> {
    slots: Vec<Run>,
    values: Values<'a, T>,
    changes: Option<SavedChanges>,
}

impl<T: DeserializeOwned> ReadFields for Column<'_, T> {
    type Field = ColumnField;

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: ColumnField,
        value: D,
    ) -> Result<(), D::Error> {
        match field {
            ColumnField::Slots => self.slots = Deserialize::deserialize(value)?,
            ColumnField::Values => value.deserialize_seq(&mut self.values)?,
            ColumnField::Changes => self.changes = Deserialize::deserialize(value)?,
        }
        Ok(())
    }
}

/// A column's values. In a compact format a value can take no bytes, so the number of slots, which
/// such a format has given by now, is the limit. In any other, each value takes at least one.
struct Values<'a, T> {
    list: Vec<T>,
    slots: Option<usize>,
    report: &'a Report,
}

impl<'de, T: DeserializeOwned> Visitor<'de> for &mut Values<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        const MOST_BYTES_ON_TRUST: usize = 1 << 20;
        let limit = self.slots.unwrap_or(usize::MAX);
        let expected = seq.size_hint().or(self.slots).unwrap_or(0).min(limit);
        let mut list =
            Vec::with_capacity(expected.min(MOST_BYTES_ON_TRUST / size_of::<T>().max(1)));
        while let Some(value) = seq.next_element()? {
            if list.len() == limit {
                return Err(self
                    .report
                    .refuse(format_args!("it has more values than the {limit} slots")));
            }
            list.push(value);
        }
        self.list = list;
        Ok(())
    }
}

struct Resources<'a, W: Layout>(&'a mut Data<W>);

impl<W: Layout> Reader<W> for Resources<'_, W> {
    const NAMESPACE: Namespace = Namespace::Resource;

    fn resource<'de, T, D>(&mut self, value: D) -> Result<(), D::Error>
    where
        T: DeserializeOwned,
        D: Deserializer<'de>,
        W: HasResource<T>,
    {
        T::deserialize(value).map(|value| *self.0.resource_mut() = value)
    }
}

struct Queues<'a, W: Layout>(&'a mut Data<W>, &'a Report);

impl<W: Layout> Reader<W> for Queues<'_, W> {
    const NAMESPACE: Namespace = Namespace::Event;

    fn events<'de, E, D>(&mut self, value: D) -> Result<(), D::Error>
    where
        E: DeserializeOwned,
        D: Deserializer<'de>,
        W: HasEvent<E>,
    {
        let SavedEvents::<Vec<(u8, E)>> { expired, kept } = Deserialize::deserialize(value)?;
        let closed = kept.iter().take_while(|(age, _)| *age == 1).count();
        if kept[closed..].iter().any(|(age, _)| *age != 0) {
            return Err(self
                .1
                .refuse("the ages must be 1 for the last tick, then 0 for the open one"));
        }
        if expired > u64::MAX / 2 {
            return Err(self.1.refuse(format_args!("{expired} events cannot have expired")));
        }
        let events = kept.into_iter().map(|(_, event)| event).collect();
        *self.0.resource_mut() = EventQueue::loaded(events, closed, expired);
        Ok(())
    }

    fn skip<'de, E: DeserializeOwned, D: Deserializer<'de>>(
        &mut self,
        value: D,
    ) -> Result<(), D::Error> {
        SavedEvents::<Vec<(u8, E)>>::deserialize(value).map(drop)
    }
}
