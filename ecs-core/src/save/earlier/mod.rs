//! Reading versions 1 and 2 of a save. They have no shapes, so each value is read by its own type
//! straight from the format.
//!
//! A save is a struct `World` of these fields, in this order. Maps are in order of name.
//!
//! | Field | Holds |
//! |---|---|
//! | `version` | `u32`: 2 from a world with a relation or `#[compactable]`, and otherwise 1 |
//! | `bound` | `Option<u32>` |
//! | `generations` | A `u32` for each slot of each block, padded with zeros up to the bound |
//! | `keys` | Lists of component names |
//! | `blocks` | An `Option<u32>` for each block: its place in `keys` |
//! | `components` | A map to `Column { slots: runs, values: list, changes: Option<Changes> }` |
//! | `resources` | A map to values |
//! | `templates` | A map from every archetype to a map from component to value |
//! | `events` | A map to `Events { expired: u64, kept: list of (age, event) }`. The age is 1 or 0 |
//! | `children`, `rows` | Version 2 only; as in version 3 |

mod guard;
mod values;

pub(super) use guard::{Context, is_guarded};

use super::Loadable;
use super::catalog::{Catalog, Namespace, Seen, Values, unknown_component};
use super::format::{Run, SavedChanges};
use super::gather::{Gathered, GatheredColumn, check_expired, edit_template, find_archetype};
use super::record::{Fields, ReadEntries, ReadFields, fields, read_map, read_struct};
use super::report::Author;
use super::world_fields::WorldField;
use crate::Prefab;
use alloc::vec::Vec;
use serde::de::{Deserialize, Deserializer, IgnoredAny};
use values::{Aged, Listed, One, Read, read_entry};

pub(super) struct World<'a, W: Loadable> {
    gathered: Gathered<'a, W>,
    cx: Context<'a>,
    /// How many slots there are, once that is known.
    slots: Option<usize>,
}

impl<'a, W: Loadable> World<'a, W> {
    pub(super) fn new(gathered: Gathered<'a, W>, cx: Context<'a>) -> Self {
        Self { gathered, cx, slots: None }
    }

    pub(super) fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: WorldField,
        value: D,
    ) -> Result<(), D::Error> {
        let (report, places, seen) = (self.cx.report, &mut self.gathered.places, Seen::default());
        let placed = |error| report.within(format_args!("`{}`", field.name()), error);
        match field {
            WorldField::Bound => places.bound = Deserialize::deserialize(value).map_err(placed)?,
            WorldField::Generations => {
                places.generations = Deserialize::deserialize(value).map_err(placed)?;
                self.slots = Some(places.generations.len());
                self.cx.budget.earn(places.generations.len());
            }
            WorldField::Keys => places.keys = Deserialize::deserialize(value).map_err(placed)?,
            WorldField::Blocks => {
                places.blocks = Deserialize::deserialize(value).map_err(placed)?
            }
            WorldField::Components => {
                read_map(value, "component", report, &mut Columns(self, seen))?
            }
            WorldField::Resources => {
                read_map(value, "resource", report, &mut Resources(self, seen))?
            }
            WorldField::Templates => {
                read_map(value, "archetype", report, &mut Templates(self, seen))?
            }
            WorldField::Events => read_map(value, "event", report, &mut Queues(self, seen))?,
            WorldField::Children => {
                read_map(value, "relation", report, &mut self.gathered.children)?
            }
            WorldField::Rows => places.rows = Deserialize::deserialize(value).map_err(placed)?,
            WorldField::Version | WorldField::About | WorldField::Bytes | WorldField::Kinds => {
                return Err(field.misplaced(report));
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Gathered<'a, W> {
        let mut gathered = self.gathered;
        gathered.places.is_padded = true;
        gathered.columns.sort_by_key(|column| column.entry);
        for counted in &gathered.catalog.counted {
            counted.1(None, &mut gathered.storage.data);
        }
        gathered
    }
}

/// Looks a name up, and gives its entry with the value that is still to be read. If the name has no
/// type, it passes over the value.
fn find<'de, W: Loadable, D: Deserializer<'de>>(
    (namespace, name): (Namespace, &str),
    value: D,
    seen: &mut Seen,
    catalog: &Catalog<W>,
    Context { report, .. }: Context<'_>,
) -> Result<Option<(usize, D)>, D::Error> {
    let is_known = || catalog.find(namespace, name, &mut Seen::default()).is_ok();
    match (catalog.find(namespace, name, seen), report.author) {
        (Ok(Some(entry)), _) => Ok(Some((entry, value))),
        (Err(_), Author::Person) if !is_known() => Err(report.refuse(unknown_component::<W>(name))),
        (Err(fault), _) => Err(report.refuse(fault)),
        (Ok(None), _) => {
            let is_text = value.is_human_readable();
            IgnoredAny::deserialize(value).map(|_| None).map_err(|error| match is_text {
                true => error,
                false => report.refuse(format_args!(
                    "this format cannot skip a value of unknown type; write \
                     `retired {{ {name}: OldType }}` ({error})"
                )),
            })
        }
    }
}

fields! {
    ColumnField of "Column" {
        Slots = "slots",
        Values = "values",
        Changes = "changes",
    } optional [Changes]
}

struct Columns<'r, 'a, W: Loadable>(&'r mut World<'a, W>, Seen);

impl<W: Loadable> ReadEntries for Columns<'_, '_, W> {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        let (world, place) = (&*self.0, (Namespace::Component, name));
        let found = find(place, value, &mut self.1, &world.gathered.catalog, world.cx)?;
        let Some((entry, value)) = found else { return Ok(()) };
        let mut column = Column { world, entry, slots: Vec::new(), values: None, changes: None };
        read_struct(value, world.cx.report, &mut column)?;
        let Column { slots, values, changes, .. } = column;
        if let Some(Read { values, len, .. }) = values
            && !world.gathered.catalog.is_dropped(entry)
        {
            let column = GatheredColumn { entry, slots, changes, held: None, values, len };
            self.0.gathered.columns.push(column);
        }
        Ok(())
    }
}

struct Column<'r, 'a, W: Loadable> {
    world: &'r World<'a, W>,
    entry: usize,
    slots: Vec<Run>,
    values: Option<Read>,
    changes: Option<SavedChanges>,
}

impl<W: Loadable> ReadFields for Column<'_, '_, W> {
    type Field = ColumnField;

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: ColumnField,
        value: D,
    ) -> Result<(), D::Error> {
        let World { gathered, cx, slots } = self.world;
        match field {
            ColumnField::Slots => self.slots = Deserialize::deserialize(value)?,
            ColumnField::Values => {
                let entry = &gathered.catalog.entries[self.entry];
                self.values = Some(read_entry(entry, Listed { slots: *slots }, value, *cx)?);
            }
            ColumnField::Changes => self.changes = Deserialize::deserialize(value)?,
        }
        Ok(())
    }
}

struct Resources<'r, 'a, W: Loadable>(&'r mut World<'a, W>, Seen);

impl<W: Loadable> ReadEntries for Resources<'_, '_, W> {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        let World { gathered, cx, .. } = self.0;
        let found = find((Namespace::Resource, name), value, &mut self.1, &gathered.catalog, *cx)?;
        let Some((entry, value)) = found else { return Ok(()) };
        let read = read_entry(&gathered.catalog.entries[entry], One::<false>, value, *cx)?;
        gathered.set_resource(entry, read.values);
        Ok(())
    }
}

struct Queues<'r, 'a, W: Loadable>(&'r mut World<'a, W>, Seen);

impl<W: Loadable> ReadEntries for Queues<'_, '_, W> {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        let World { gathered, cx, .. } = self.0;
        let found = find((Namespace::Event, name), value, &mut self.1, &gathered.catalog, *cx)?;
        let Some((entry, value)) = found else { return Ok(()) };
        let read = read_entry(&gathered.catalog.entries[entry], Aged, value, *cx)?;
        let (expired, ages) = read.queue;
        let closed = ages.iter().take_while(|&&age| age == 1).count();
        if ages[closed..].iter().any(|&age| age != 0) {
            return Err(cx
                .report
                .refuse("the ages must be 1 for the last tick, then 0 for the open one"));
        }
        check_expired(expired).map_err(|fault| cx.report.refuse::<D::Error>(fault))?;
        gathered.set_events(entry, read.values, closed, expired);
        Ok(())
    }
}

struct Templates<'r, 'a, W: Loadable>(&'r mut World<'a, W>, Seen);

impl<W: Loadable> ReadEntries for Templates<'_, '_, W> {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        let World { gathered: Gathered { catalog, storage, .. }, cx, .. } = self.0;
        let found = find_archetype::<W>(name, &mut self.1);
        let found = found.map_err(|fault| cx.report.refuse::<D::Error>(fault))?;
        let mut parts = Parts { catalog, cx: *cx, seen: Seen::default(), read: Vec::new() };
        read_map(value, "component", cx.report, &mut parts)?;
        if let Some(index) = found {
            let mut saved = Prefab::new();
            catalog.give_all(parts.read, &mut saved);
            edit_template(&mut storage.data, index, saved);
        }
        Ok(())
    }
}

/// Reads one component of a prefab. Unless it is passed over, this gives its entry and a list of one.
pub(super) fn read_part<'de, W: Loadable, D: Deserializer<'de>>(
    name: &str,
    value: D,
    seen: &mut Seen,
    catalog: &Catalog<W>,
    cx: Context<'_>,
) -> Result<Option<(usize, Values)>, D::Error> {
    let found = find((Namespace::Component, name), value, seen, catalog, cx)?;
    let Some((entry, value)) = found else { return Ok(None) };
    Ok(Some((entry, read_entry(&catalog.entries[entry], One::<true>, value, cx)?.values)))
}

struct Parts<'a, W: Loadable> {
    catalog: &'a Catalog<W>,
    cx: Context<'a>,
    seen: Seen,
    read: Vec<(usize, Values)>,
}

impl<W: Loadable> ReadEntries for Parts<'_, W> {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        self.read.extend(read_part(name, value, &mut self.seen, self.catalog, self.cx)?);
        Ok(())
    }
}
