//! The entities that one client knows, and its ids for them.

use super::changes::Changes;
use crate::replication::codec::Id;
use crate::replication::table::entry;
use ecs_core::Entity;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The id of an entity that has just come into view, until the newcomers are put in order.
const UNNUMBERED: Id = Id::MAX - 1;

/// An id is used again only once the client is sure to have seen its last entity go. So an entity
/// that leaves view and returns is a new one to the client, and nothing of the old can linger.
#[derive(Default)]
pub(super) struct Ids {
    by_slot: Vec<Slot>,
    /// Each entity, with the tick in which it came into view.
    by_id: Vec<Option<(Entity, u64)>>,
    free: BinaryHeap<Reverse<Id>>,
    /// The ids that have come or gone.
    pub(super) changes: Changes,
    /// How many have gone and are not yet free.
    retired: usize,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    entity: Option<Entity>,
    id: Id,
    /// Whether the game has shown it by name in this tick.
    is_marked: bool,
}

impl Ids {
    #[inline]
    pub(super) fn of(&self, entity: Entity) -> Option<Id> {
        self.by_slot.get(entity.slot()).filter(|it| it.entity == Some(entity)).map(|it| it.id)
    }

    /// An id's entity, and the tick in which that came into view.
    #[inline]
    pub(super) fn get(&self, id: Id) -> Option<(Entity, u64)> {
        *self.by_id.get(id as usize)?
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.by_id.iter().flatten().map(|&(entity, _)| entity)
    }

    pub(super) fn retired(&self) -> usize {
        self.retired
    }

    /// Returns whether the entity is known.
    #[inline]
    pub(super) fn mark(&mut self, entity: Entity, is_marked: bool) -> bool {
        let slot = self.by_slot.get_mut(entity.slot()).filter(|it| it.entity == Some(entity));
        slot.map(|slot| slot.is_marked = is_marked).is_some()
    }

    #[inline]
    pub(super) fn is_known_and_unmarked(&self, entity: Entity) -> bool {
        self.by_slot.get(entity.slot()).is_some_and(|it| it.entity == Some(entity) && !it.is_marked)
    }

    /// Makes an entity known, with no id of its own yet. Returns whether it is new.
    pub(super) fn admit(&mut self, entity: Entity) -> bool {
        let slot = entry(&mut self.by_slot, entity.slot());
        let is_new = slot.entity != Some(entity);
        if is_new {
            *slot = Slot { entity: Some(entity), id: UNNUMBERED, is_marked: false };
        }
        is_new
    }

    /// Gives the lowest free id to an entity that has been admitted.
    pub(super) fn number(&mut self, entity: Entity, tick: u64) {
        let id = self.free.pop().map_or(self.by_id.len() as Id, |Reverse(id)| id);
        *entry(&mut self.by_id, id as usize) = Some((entity, tick));
        self.by_slot[entity.slot()].id = id;
        self.changes.note(id, tick);
    }

    /// Forgets a known entity, and gives the id that it had.
    pub(super) fn retire(&mut self, entity: Entity, tick: u64) -> Id {
        let Slot { id, .. } = std::mem::take(&mut self.by_slot[entity.slot()]);
        self.by_id[id as usize] = None;
        self.changes.note(id, tick);
        self.retired += 1;
        id
    }

    pub(super) fn forget_up_to(&mut self, baseline: u64) {
        self.changes.retain(|id, tick| {
            if tick <= baseline && self.by_id[id as usize].is_none() {
                self.free.push(Reverse(id));
                self.retired -= 1;
            }
            tick > baseline
        });
    }
}
