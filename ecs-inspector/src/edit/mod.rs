//! The changes that the panel can make to a world.

mod undo;

pub use undo::{Done, Undo};

use crate::Inspect;
use crate::value::Address;
use ecs_core::prelude::*;
use ecs_core::reflect::{Step, Value};
use std::fmt;

/// The game's say in an edit. It gets the world before and after.
pub type Check<W> = Box<dyn Fn(&W, &mut W) -> Result<(), String> + Send + Sync>;

/// Why an edit was not made, for the user to read.
pub struct Refusal(pub String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

#[derive(Clone, Debug)]
pub enum Edit {
    Set(Address, Value),
    Add(Entity, &'static str, Value),
    Remove(Entity, &'static str),
    Spawn(String),
    Duplicate(Entity),
    Despawn(Entity),
}

impl Edit {
    /// Whether it sets a part to what that already is.
    pub fn changes_nothing<W: Inspect>(&self, world: &W) -> bool {
        let Self::Set(address, value) = self else { return false };
        let whole = address.read_whole(world);
        whole.is_ok_and(|whole| whole.at(&address.path).is_some_and(|old| old.same(value)))
    }

    /// Makes the edit whole or not at all. Returns what takes it back, if anything can.
    pub fn make<W: Inspect>(self, world: &mut W) -> Result<Option<Inverse<W>>, Refusal> {
        let opposite = match self {
            Self::Set(address, value) => set(world, address, value)?,
            Self::Add(entity, name, value) => {
                world.insert_value(entity, name, &value)?;
                Self::Remove(entity, name)
            }
            Self::Remove(entity, name) => {
                let component = Mask::named(name).expect("the world listed the name");
                return Ok(Some(Inverse::PutBack(entity, world.take_prefab(entity, component)?)));
            }
            Self::Spawn(archetype) => {
                // A stamp would panic where this gives an error, as on a unique value that is taken.
                let prefab = world.template_prefab(&archetype);
                let prefab = prefab.ok_or_else(|| Refusal(format!("`{archetype}` is gone")))?;
                Self::Despawn(world.spawn_prefab(prefab)?)
            }
            Self::Duplicate(entity) => Self::Despawn(world.duplicate(entity)?),
            Self::Despawn(entity) => return Ok(world.despawn(entity).map(|()| None)?),
        };
        Ok(Some(Inverse::Edit(opposite)))
    }

    /// The same edit, with `picked` for each handle in its value that is not set.
    pub fn aimed_at(mut self, picked: Entity) -> Self {
        if let Self::Set(_, value) | Self::Add(_, _, value) = &mut self {
            value.for_each_entity(&mut |entity| {
                if *entity == Entity::DANGLING {
                    *entity = picked;
                }
            });
        }
        self
    }
}

/// What takes an edit back, and keeps what the game has done since.
pub enum Inverse<W: Ecs> {
    Edit(Edit),
    /// Gives an entity back a component. A `Value` would lack the fields that serde skips.
    PutBack(Entity, Prefab<W>),
}

impl<W: Inspect> Inverse<W> {
    pub fn make(self, world: &mut W) -> Result<(), Refusal> {
        match self {
            Self::Edit(edit) => edit.make(world).map(drop),
            Self::PutBack(entity, component) => Ok(world.insert_prefab(entity, component)?),
        }
    }
}

/// As the Undo button names it.
impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set(address, _) => write!(f, "set {address}"),
            Self::Add(_, name, _) => write!(f, "add {name}"),
            Self::Remove(_, name) => write!(f, "remove {name}"),
            Self::Spawn(archetype) => write!(f, "spawn {archetype}"),
            Self::Duplicate(entity) => write!(f, "duplicate {entity}"),
            Self::Despawn(entity) => write!(f, "despawn {entity}"),
        }
    }
}

fn set<W: Inspect>(world: &mut W, mut address: Address, value: Value) -> Result<Edit, Refusal> {
    let old = address.read_whole(world)?;
    let mut new = old.clone();
    let gone = || Refusal(format!("`{address}` is no longer there"));
    *new.at_mut(&address.path).ok_or_else(gone)? = value;
    // A map may reorder its entries as it is rebuilt, so the way back sets all of it.
    let in_map = address.path.iter().position(|it| matches!(it, Step::Key(_) | Step::Entry(_)));
    let key = address.path.iter().rposition(|step| matches!(step, Step::Key(_)));
    if let Some(at) = key
        && let Some(Value::Map(entries)) = new.at(&address.path[..at])
        && let Some(key) = new.at(&address.path[..=at])
        && entries.iter().filter(|entry| entry.0.same(key)).count() > 1
    {
        return Err(Refusal("the map already has that key".into()));
    }
    world.replace_value(address.home.place(), &new)?;
    address.path.truncate(in_map.unwrap_or(usize::MAX));
    let part = old.at(&address.path).expect("the whole path was there").clone();
    Ok(Edit::Set(address, part))
}
