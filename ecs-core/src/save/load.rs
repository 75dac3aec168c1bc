//! Loading a save: the options, and telling the versions of the format apart.

use super::Loadable;
use super::assemble::{RepairFn, assemble};
use super::catalog::Versions;
use super::earlier::{self, Context};
use super::envelope::Bytes;
use super::fault::{Fault, LoadError};
use super::file::{Save, WORLD};
use super::gather::Gathered;
use super::limits::Budget;
use super::open::open;
use super::record::{Fields, ReadFields, read_struct};
use super::report::Report;
use super::world_fields::WorldField;
use crate::Prefab;
use crate::kernel::storage::Storage;
use alloc::boxed::Box;
use serde::{Deserialize, Deserializer};

/// A load with options.
///
#[doc = example!(serde)]
/// use ecs_core::Load;
///
/// let bytes = World::bounded(1_000_000).to_bytes()?;
/// let refusal = Load::<World>::new().memory_limit(1 << 20).read_bytes(&bytes).unwrap_err();
/// assert!(refusal.to_string().contains("limit of 1048576 bytes"));
/// # Ok::<(), ecs_core::SaveError>(())
/// ```
#[must_use]
pub struct Load<'a, W: Loadable> {
    memory_limit: Option<usize>,
    assumed_version: u32,
    repair: Option<Box<RepairFn<'a, W>>>,
}

impl<W: Loadable> Default for Load<'_, W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, W: Loadable> Load<'a, W> {
    /// What [`from_bytes`](crate::Saves::from_bytes) and `Deserialize` use.
    pub fn new() -> Self {
        Self { memory_limit: None, assumed_version: 0, repair: None }
    }

    /// Refuses a save that asks for more than about this many bytes, before they are allocated.
    /// Without it, the limit is 256 MiB and 64 times the size of the save.
    ///
    /// It counts the world's tables and columns, all that a bound reserves, and the lists, maps and
    /// strings inside values. It does not see a `Box`, spare capacity, or what the game's own functions
    /// allocate. The file's own structure also takes memory in proportion to its size.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// Gives the game's version for a save in format 1 or 2, which does not say it and otherwise counts
    /// as version 0. It is for a game that kept its own number beside such saves.
    pub fn assume_version(self, version: u32) -> Self {
        Self { assumed_version: version, ..self }
    }

    /// Shows `repair` each entity once, after the migrations and before any requirement is checked. It
    /// may add, change and remove components.
    ///
    /// Handles, and the handles of later spawns, stay as saved. Nothing counts as added, changed or
    /// removed.
    pub fn repair(self, repair: impl FnMut(&mut Prefab<W>) + 'a) -> Self {
        Self { repair: Some(Box::new(repair)), ..self }
    }

    /// Loads what [`to_bytes`](crate::Saves::to_bytes) wrote.
    pub fn read_bytes(mut self, bytes: &[u8]) -> Result<W, LoadError> {
        self.unseal(bytes).map(|storage| W::__wrap(*storage)).map_err(Fault::in_loading)
    }

    /// Loads a save of any version from a serde format.
    pub fn deserialize<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<W, LoadError> {
        let report = Report::default();
        self.read(deserializer, &report).map_err(|error| report.conclude(error))
    }

    fn unseal(&mut self, bytes: &[u8]) -> Result<Box<Storage<W>>, Fault> {
        self.open(WORLD.open(bytes)?, bytes.len())
    }

    fn open(&mut self, save: Save<'_>, size: usize) -> Result<Box<Storage<W>>, Fault> {
        let budget = Budget::new(self.memory_limit);
        budget.earn(size);
        assemble(open(save, &budget)?, self.repair.as_deref_mut())
    }

    fn read<'de, D: Deserializer<'de>>(self, from: D, report: &Report) -> Result<W, D::Error> {
        let budget = Budget::new(self.memory_limit);
        let mut reader = Reader {
            cx: Context { budget: &budget, report },
            is_text: from.is_human_readable(),
            version: 1,
            body: Body::Unknown,
            load: self,
        };
        read_struct(from, report, &mut reader)?;
        let Reader { mut load, body, .. } = reader;
        let world = match body {
            Body::Earlier(earlier) => assemble(earlier.finish(), load.repair.as_deref_mut()),
            Body::Text(save) => {
                let size = save.size();
                load.open(*save, size)
            }
            Body::Loaded(world) => Ok(world),
            Body::Unknown => Err(Fault::new("the save is empty")),
        };
        world.map(|storage| W::__wrap(*storage)).map_err(|fault| report.refuse(fault))
    }
}

#[doc(hidden)]
pub fn deserialize<'de, W: Loadable, D: Deserializer<'de>>(deserializer: D) -> Result<W, D::Error> {
    Load::new().read(deserializer, &Report::default())
}

/// Reads the fields of a saved `World`. The version comes last if a tool has sorted them, but `about`
/// and `bytes` then come first, and only version 3 has those.
struct Reader<'r, 'a, W: Loadable> {
    load: Load<'a, W>,
    cx: Context<'r>,
    is_text: bool,
    version: u32,
    body: Body<'r, W>,
}

enum Body<'r, W: Loadable> {
    Unknown,
    Earlier(Box<earlier::World<'r, W>>),
    Text(Box<Save<'static>>),
    Loaded(Box<Storage<W>>),
}

impl<W: Loadable> ReadFields for Reader<'_, '_, W> {
    type Field = WorldField;

    fn fields(&self) -> &'static [WorldField] {
        match (self.version, &self.body) {
            (1, _) => WorldField::VERSION_1,
            (2, _) => WorldField::VERSION_2,
            (_, Body::Loaded(_)) => WorldField::BINARY,
            _ if self.is_text => WorldField::TEXT,
            _ => WorldField::BINARY,
        }
    }

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: WorldField,
        value: D,
    ) -> Result<(), D::Error> {
        let report = self.cx.report;
        let placed = |error| report.within(format_args!("`{}`", field.name()), error);
        match (field, &mut self.body) {
            (WorldField::Version, _) => {
                self.version = u32::deserialize(value).map_err(placed)?;
                WORLD.check_version(self.version).map_err(|fault| report.refuse(fault))
            }
            (WorldField::Bytes, Body::Unknown) => {
                let world = self.load.unseal(&Bytes::deserialize(value).map_err(placed)?.0);
                self.body = Body::Loaded(world.map_err(|fault| report.refuse::<D::Error>(fault))?);
                Ok(())
            }
            (WorldField::About, Body::Unknown) => {
                let about = Deserialize::deserialize(value).map_err(placed)?;
                self.body = Body::Text(Box::new(Save { about, ..Save::default() }));
                Ok(())
            }
            (_, Body::Text(save)) => text_field(save, field, value, report),
            (_, Body::Earlier(earlier)) => earlier.field(field, value),
            (_, Body::Unknown) if self.version < WORLD.version => {
                let versions = Versions::assumed::<W>(self.load.assumed_version).check::<W>();
                let versions = versions.map_err(|fault| report.refuse::<D::Error>(fault))?;
                let gathered = Gathered::new(versions, self.cx.budget);
                self.body = Body::Earlier(Box::new(earlier::World::new(gathered, self.cx)));
                self.field(field, value)
            }
            _ => Err(field.misplaced(report)),
        }
    }
}

fn text_field<'de, D: Deserializer<'de>>(
    save: &mut Save<'_>,
    field: WorldField,
    value: D,
    report: &Report,
) -> Result<(), D::Error> {
    let placed = |error| report.within(format_args!("`{}`", field.name()), error);
    match field {
        WorldField::Bound => save.bound = Deserialize::deserialize(value).map_err(placed)?,
        WorldField::Generations => {
            save.generations = Deserialize::deserialize(value).map_err(placed)?
        }
        WorldField::Keys => save.keys = Deserialize::deserialize(value).map_err(placed)?,
        WorldField::Blocks => save.blocks = Deserialize::deserialize(value).map_err(placed)?,
        WorldField::Components => save.components = Deserialize::deserialize(value)?,
        WorldField::Resources => save.resources = Deserialize::deserialize(value)?,
        WorldField::Templates => {
            save.templates = Deserialize::deserialize(value).map_err(placed)?
        }
        WorldField::Kinds => save.kinds = Deserialize::deserialize(value).map_err(placed)?,
        WorldField::Events => save.events = Deserialize::deserialize(value)?,
        WorldField::Children => save.children = Deserialize::deserialize(value)?,
        WorldField::Rows => save.rows = Deserialize::deserialize(value).map_err(placed)?,
        WorldField::Version | WorldField::About | WorldField::Bytes => {
            return Err(field.misplaced(report));
        }
    }
    Ok(())
}
