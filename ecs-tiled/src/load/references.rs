//! Object references.
//!
//! An entity's handle depends on its components, which are not known until the game's hook has run.
//! So components are built with stand-ins, handles that are dead in every world, and those are
//! exchanged for the real ones once the world has set those aside, before anything is spawned.

use crate::catalog::Component;
use crate::problem::Fault;
use crate::types::Data;
use crate::{Object, ProblemKind};
use ecs_core::{Entity, Prefab, SerdeWorld};
use std::cell::Cell;
use std::collections::HashMap;

const FIRST_STAND_IN: u64 = Entity::DANGLING.to_bits() - 1;

/// A stand-in for each object of a map.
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
                return Ok(Self::at(index));
            }
            Some(None) => "but several objects have that id",
            None => "which is not in the map",
        };
        Err(dangling(id, cause))
    }

    /// The stand-in for the object at this index.
    pub fn at(index: usize) -> Entity {
        Entity::from_bits(FIRST_STAND_IN - index as u64).expect("a map has fewer than 2^32 objects")
    }

    /// The index of the object that this handle stands in for.
    pub fn index(&self, handle: Entity) -> Option<usize> {
        usize::try_from(FIRST_STAND_IN.checked_sub(handle.to_bits())?)
            .ok()
            .filter(|&index| index < self.count)
    }
}

pub(super) fn dangling(id: u32, cause: &str) -> Fault {
    Fault::error(ProblemKind::DanglingReference, format!("refers to object {id}, {cause}"))
}

/// A component that holds stand-ins.
pub(super) struct Patch<'a, W: SerdeWorld> {
    pub component: &'a Component<W>,
    /// The indices of the objects that it refers to.
    pub targets: Vec<usize>,
    data: Data,
}

impl<'a, W: SerdeWorld> Patch<'a, W> {
    /// Looks for stand-ins, and proves that the component can be rebuilt around other handles.
    pub fn find(
        component: &'a Component<W>,
        prefab: &mut Prefab<W>,
        stand_ins: &StandIns,
    ) -> Result<Option<Self>, Fault> {
        let Some(data) = (component.get)(prefab) else { return Ok(None) };
        let mut data = data?;
        let mut targets = Vec::new();
        data.for_each_entity(&mut |handle| targets.extend(stand_ins.index(*handle)));
        if targets.is_empty() {
            return Ok(None);
        }
        (component.insert)(prefab, &data)?;
        Ok(Some(Self { component, targets, data }))
    }

    /// Puts the real handles in. `handle_of` gives that of an object, by index.
    pub fn apply(
        mut self,
        prefab: &mut Prefab<W>,
        stand_ins: &StandIns,
        handle_of: impl Fn(usize) -> Entity,
    ) {
        self.data.for_each_entity(&mut |handle| {
            if let Some(target) = stand_ins.index(*handle).map(&handle_of) {
                *handle = target;
            }
        });
        if let Err(error) = (self.component.insert)(prefab, &self.data) {
            let name = self.component.info.name();
            panic!("`{name}` deserialises with some entity handles but not with others: {error}");
        }
    }
}
