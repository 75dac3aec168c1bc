//! Version 3 of a save, which is the one that is written.
//!
//! **As bytes** it is `ECSW`, the byte 3, the fields of [`Save`] in order, and the little-endian CRC-32
//! of all that. Numbers are varints, a list or a text comes after its length, and an `Option` after a
//! byte, 0 or 1. `packed/shape.rs` describes the values. Later versions will begin and end alike.
//!
//! **In a binary serde format** it is a struct `World` of `version` and those `bytes`.
//!
//! **In a text format** it is a struct `World` of `version` and the fields of [`Save`].
//! `packed/to_text.rs` describes the values. What has to be read first also sorts first, so a tool may
//! put the fields in order of name.

use super::envelope::FileKind;
use super::fault::Fault;
use super::format::{Run, SavedChanges, SavedHeld};
use super::limits::Budget;
use super::packed::{List, ListReader};
use super::record::{ReadEntries, ReadFields, fields, read_map, read_struct};
use super::report::Report;
use super::wire::{Input, Wire, damaged, wire_struct};
use alloc::borrow::Cow;
use alloc::vec::Vec;
use serde::de::{self, Deserializer};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

pub(super) const WORLD: FileKind = FileKind { noun: "save", magic: *b"ECSW", version: 3 };

pub(crate) type Name<'a> = Cow<'a, str>;

#[derive(Default, Serialize)]
#[serde(rename = "World")]
pub(super) struct Save<'a> {
    /// Only in text.
    pub(super) version: u32,
    pub(super) about: About<'a>,
    /// The `n` of `bounded(n)`.
    pub(super) bound: Option<u32>,
    /// One for each slot of each block of 64. It is odd while the slot holds an entity.
    pub(super) generations: Repeats,
    /// The kinds of entity that blocks were opened for, as the names of their components.
    pub(super) keys: Vec<Vec<Name<'a>>>,
    /// For each block, its place in `keys` plus 1, or 0 if all its slots are free.
    pub(super) blocks: Repeats,
    /// Without those that have no values and no tracked removals.
    pub(super) components: Named<'a, Column<'a>>,
    /// Each a list of one value.
    pub(super) resources: Named<'a, List<'a>>,
    /// Only the components that differ from the declared ones, unless all were asked for.
    pub(super) templates: Prefabs<'a>,
    pub(super) kinds: Kinds<'a>,
    /// Without those that were never sent. Of a `#[transient]` event, all count as expired.
    pub(super) events: Named<'a, Events<'a>>,
    /// For each relation in use, the slots that have it: by their parents' slots, and then in order.
    pub(super) children: Named<'a, Vec<Run>>,
    /// From a compactable world, each entity's row in order of slot. `blocks` is then about rows.
    pub(super) rows: Option<Vec<Run>>,
}

impl Save<'_> {
    /// About how many bytes it takes.
    pub(super) fn size(&self) -> usize {
        let resources: usize = self.resources.0.iter().map(|(_, list)| list.size() + 32).sum();
        let events: usize = self.events.0.iter().map(|(_, events)| events.kept.size() + 32).sum();
        let columns =
            [&self.components, &self.templates.components, &self.kinds.prefabs.components];
        columns.map(Named::size).iter().sum::<usize>()
            + resources
            + events
            + self.generations.0.len()
            + 512
    }
}

/// `Save` as bytes, which have their version in front.
impl<'a> Wire<'a> for Save<'a> {
    fn put(&self, out: &mut Vec<u8>) {
        macro_rules! put {
            ($($field:ident)*) => { $(self.$field.put(out);)* };
        }
        put!(about bound generations keys blocks components resources templates kinds events);
        put!(children rows);
    }

    fn take(input: &mut Input<'a>) -> Result<Self, Fault> {
        macro_rules! take {
            ($($field:ident)*) => { Self { version: WORLD.version, $($field: Wire::take(input)?),* } };
        }
        Ok(take!(
            about bound generations keys blocks components resources templates kinds events
            children rows
        ))
    }
}

/// The `#[version]` of the game, and of each part that has one.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct About<'a> {
    pub(super) game: u32,
    pub(super) parts: Named<'a, u32>,
}

/// One component's values.
#[derive(Default)]
pub(crate) struct Column<'a> {
    /// Runs of a first slot and a count, ascending.
    pub(super) slots: Vec<Run>,
    pub(super) changes: Option<SavedChanges>,
    pub(super) held: Option<SavedHeld>,
    /// One for each slot. In text, its fields stand among the column's own.
    pub(super) values: List<'a>,
}

/// Prefabs by column. A slot is a place in `names`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Prefabs<'a> {
    pub(super) names: Vec<Name<'a>>,
    pub(super) components: Named<'a, Column<'a>>,
}

/// The archetypes that template files have defined, whole.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Kinds<'a> {
    pub(super) prefabs: Prefabs<'a>,
    /// For each, the declared archetypes whose children it stamps.
    pub(super) children_of: Vec<Vec<Name<'a>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Events<'a> {
    /// How many have been dropped so far.
    pub(super) expired: u64,
    /// How many of `kept` are of the last closed tick. The rest are of the open one.
    pub(super) closed: usize,
    pub(super) kept: List<'a>,
}

wire_struct!(About<'a> { game, parts });
wire_struct!(Column<'a> { slots, changes, held, values });
wire_struct!(Prefabs<'a> { names, components });
wire_struct!(Kinds<'a> { prefabs, children_of });
wire_struct!(Events<'a> { expired, closed, kept });

/// A map that is written in order of name.
pub(crate) struct Named<'a, T>(pub(crate) Vec<(Name<'a>, T)>);

impl<T> Default for Named<'_, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl Named<'_, Column<'_>> {
    /// About how many bytes the columns take.
    pub(crate) fn size(&self) -> usize {
        self.0.iter().map(|(_, column)| column.values.size() + 4 * column.slots.len() + 64).sum()
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for Named<'a, T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
    }

    fn take(input: &mut Input<'a>) -> Result<Self, Fault> {
        Wire::take(input).map(Self)
    }
}

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<T: de::DeserializeOwned> ReadEntries for Named<'_, T> {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        T::deserialize(value).map(|value| self.0.push((Cow::Owned(name.into()), value)))
    }
}

/// Says for each type what the names of its map are called in an error.
macro_rules! named {
    ($($type:ty => $noun:literal,)*) => {$(
        impl<'de, 'a> Deserialize<'de> for Named<'a, $type> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let mut named = Self::default();
                read_map(deserializer, $noun, &Report::default(), &mut named).map(|()| named)
            }
        }
    )*};
}

named! {
    u32 => "part",
    Column<'a> => "component",
    List<'a> => "resource",
    Events<'a> => "event",
    Vec<Run> => "relation",
}

/// Numbers, each with how often it comes in a row. As bytes, the number is doubled, plus 1 if a count
/// other than 1 follows.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Repeats(Vec<(u32, u32)>);

impl Repeats {
    pub(super) fn of(numbers: impl Iterator<Item = u32>) -> Self {
        let mut repeats = Vec::<(u32, u32)>::new();
        for number in numbers {
            match repeats.last_mut() {
                Some((last, count)) if *last == number => *count += 1,
                _ => repeats.push((number, 1)),
            }
        }
        Self(repeats)
    }

    pub(super) fn expand<T: Clone>(
        &self,
        budget: &Budget,
        of: fn(u32) -> T,
    ) -> Result<Vec<T>, Fault> {
        let len = self.0.iter().fold(0usize, |len, run| len.saturating_add(run.1 as usize));
        budget.spend(len, size_of::<T>())?;
        let mut all = Vec::with_capacity(len);
        for &(number, count) in &self.0 {
            all.resize(all.len() + count as usize, of(number));
        }
        Ok(all)
    }
}

impl Wire<'_> for Repeats {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.len().put(out);
        for &(number, count) in &self.0 {
            (u64::from(number) << 1 | u64::from(count != 1)).put(out);
            if count != 1 {
                count.put(out);
            }
        }
    }

    fn take(input: &mut Input<'_>) -> Result<Self, Fault> {
        let runs = (0..input.length()?).map(|_| {
            let bits = input.varint()?;
            let number = u32::try_from(bits >> 1).map_err(|_| damaged("a number is too large"))?;
            Ok((number, if bits & 1 == 1 { input.number()? } else { 1 }))
        });
        runs.collect::<Result<_, _>>().map(Self)
    }
}

fields! {
    ColumnField of "Column" {
        Slots = "slots",
        Changes = "changes",
        Held = "held",
        Shape = "shape",
        Values = "values",
        Packed = "values_hex",
    } optional [Changes, Held, Values, Packed]
}

impl Serialize for Column<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let len = 3 + usize::from(self.changes.is_some()) + usize::from(self.held.is_some());
        let mut record = serializer.serialize_struct("Column", len)?;
        record.serialize_field("slots", &self.slots)?;
        if self.changes.is_some() {
            record.serialize_field("changes", &self.changes)?;
        }
        if self.held.is_some() {
            record.serialize_field("held", &self.held)?;
        }
        self.values.show_in(&mut record)?;
        record.end()
    }
}

impl<'de> Deserialize<'de> for Column<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reader = (Self::default(), ListReader::default());
        read_struct(deserializer, &Report::default(), &mut reader)?;
        Ok(Self { values: reader.1.finish()?, ..reader.0 })
    }
}

impl ReadFields for (Column<'_>, ListReader) {
    type Field = ColumnField;

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: ColumnField,
        text: D,
    ) -> Result<(), D::Error> {
        match field {
            ColumnField::Slots => self.0.slots = Deserialize::deserialize(text)?,
            ColumnField::Changes => self.0.changes = Deserialize::deserialize(text)?,
            ColumnField::Held => self.0.held = Deserialize::deserialize(text)?,
            ColumnField::Shape => self.1.shape(text)?,
            ColumnField::Values => self.1.values(text)?,
            ColumnField::Packed => self.1.packed(text)?,
        }
        Ok(())
    }
}
