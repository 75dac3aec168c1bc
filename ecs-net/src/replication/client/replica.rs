//! Which of a client's entities are the server's, and the order that those should have as children.

use crate::replication::codec::Id;
use crate::replication::table::entry;
use ecs_core::Entity;
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Replica {
    by_id: Vec<Option<Entity>>,
    by_slot: Vec<Id>,
    /// For each component that is a relation, the sibling that each child follows. A first has none.
    follows: Vec<HashMap<Id, Id>>,
}

impl Replica {
    #[inline]
    pub(super) fn entity(&self, id: Id) -> Option<Entity> {
        *self.by_id.get(id as usize)?
    }

    pub(super) fn id(&self, entity: Entity) -> Option<Id> {
        self.by_slot.get(entity.slot()).copied().filter(|&id| self.entity(id) == Some(entity))
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.by_id.iter().flatten().copied()
    }

    pub(super) fn id_count(&self) -> usize {
        self.by_id.len()
    }

    pub(super) fn set_id_count(&mut self, count: usize) {
        self.by_id.resize(count, None);
    }

    pub(super) fn add(&mut self, id: Id, entity: Entity) {
        self.by_id[id as usize] = Some(entity);
        *entry(&mut self.by_slot, entity.slot()) = id;
    }

    pub(super) fn remove(&mut self, id: Id) -> Option<Entity> {
        self.follows.iter_mut().for_each(|follows| _ = follows.remove(&id));
        self.by_id[id as usize].take()
    }

    /// Returns whether that is a change.
    pub(super) fn set_follows(&mut self, relation: usize, child: Id, sibling: Option<Id>) -> bool {
        let follows = entry(&mut self.follows, relation);
        let old = match sibling {
            Some(sibling) => follows.insert(child, sibling),
            None => follows.remove(&child),
        };
        old != sibling
    }

    /// The place that each of a parent's children should have, unless each has it already. The
    /// client's own keep their places, and the server's fill the rest in the server's order.
    pub(super) fn places(
        &self,
        relation: usize,
        children: &[Entity],
    ) -> Option<HashMap<Entity, usize>> {
        let follows = |id| self.follows.get(relation)?.get(&id).copied();
        let theirs: Vec<_> = children.iter().filter_map(|&child| self.id(child)).collect();
        let mut next: HashMap<_, _> = theirs.iter().map(|&id| (follows(id), id)).collect();
        let chain = std::iter::successors(next.remove(&None), |&id| next.remove(&Some(id)));
        let ranks: HashMap<_, _> = chain.zip(0usize..).collect();
        // A child is outside the chain only if the client's game has linked it here itself.
        let mut ordered = theirs.clone();
        ordered.sort_by_key(|id| ranks.get(id).copied().unwrap_or(usize::MAX));
        (ordered != theirs).then(|| {
            let mut ordered = ordered.into_iter().filter_map(|id| self.entity(id));
            let fill =
                |&child: &Entity| self.id(child).and_then(|_| ordered.next()).unwrap_or(child);
            children.iter().map(fill).zip(0..).collect()
        })
    }
}
