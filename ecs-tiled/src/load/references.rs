//! Object references.
//!
//! An entity's handle depends on its components, which are not known until the game's hook has run.
//! So components are built with stand-ins, handles that are dead in every world, and those are
//! exchanged for the real ones once the world has set those aside, before anything is spawned.

use crate::limits::THINGS;
use crate::problem::Fault;
use crate::{Object, ProblemKind};
use ecs_core::Entity;
use std::cell::Cell;
use std::collections::HashMap;

const FIRST_STAND_IN: u64 = Entity::DANGLING.to_bits() - 2 * SET_SIZE as u64;
/// More than the objects and cells of any map.
const SET_SIZE: usize = 4 * THINGS;

/// Each object has two stand-ins. Exchanging one for the other proves that a component can take
/// other handles, while a failure can still leave the old level in place.
#[derive(Clone, Copy)]
pub(super) enum Set {
    Draft,
    Checked,
}

/// The stand-ins for the objects of a map.
pub(super) struct StandIns {
    /// The object's index, or `None` if several objects have the id.
    by_id: HashMap<u32, Option<usize>>,
    count: usize,
    pub were_used: Cell<bool>,
}

impl StandIns {
    pub fn new(objects: &[Object]) -> Self {
        let mut by_id = HashMap::with_capacity(objects.len());
        for (index, object) in objects.iter().enumerate().filter(|(_, object)| object.id != 0) {
            by_id.entry(object.id).and_modify(|found| *found = None).or_insert(Some(index));
        }
        Self { by_id, count: objects.len(), were_used: Cell::new(false) }
    }

    pub fn is_ambiguous(&self, id: u32) -> bool {
        self.by_id.get(&id) == Some(&None)
    }

    pub fn handle(&self, id: u32) -> Result<Entity, Fault> {
        let cause = match self.by_id.get(&id) {
            Some(&Some(index)) => {
                self.were_used.set(true);
                return Ok(Self::at(Set::Draft, index));
            }
            Some(None) => "but several objects have that id",
            None => "which is not in the map",
        };
        Err(dangling(id, cause))
    }

    /// A stand-in for the object at this index.
    pub fn at(set: Set, index: usize) -> Entity {
        Entity::from_bits(FIRST_STAND_IN + (set as usize * SET_SIZE + index) as u64)
            .expect("the limits keep a map far below 2^32 objects")
    }

    /// The index of the object that this handle stands in for.
    pub fn index(&self, set: Set, handle: Entity) -> Option<usize> {
        let place = usize::try_from(handle.to_bits().checked_sub(FIRST_STAND_IN)?).ok()?;
        place.checked_sub(set as usize * SET_SIZE).filter(|&index| index < self.count)
    }
}

pub(super) fn dangling(id: u32, cause: &str) -> Fault {
    Fault::error(ProblemKind::DanglingReference, format!("refers to object {id}, {cause}"))
}
