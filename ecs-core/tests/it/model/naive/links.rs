//! Relations in the model: lists of children, and recursion.

use super::super::parts::*;
use super::{Naive, present};
use ecs_core::{Entity, Error};

impl Naive {
    /// In order of name.
    pub fn relations(&self) -> &'static [usize] {
        if self.rules.linked { &RELATIONS } else { &[] }
    }

    /// The relations among `values`, with their targets.
    fn targets(&self, values: Values) -> impl Iterator<Item = (usize, Entity)> {
        let relations = present(values).filter(|(kind, _)| self.relations().contains(kind));
        relations.map(|(kind, value)| (kind, handle(value)))
    }

    pub fn children(&self, kind: usize, parent: Entity) -> &[Entity] {
        self.children.get(&(kind, parent)).map_or(&[], Vec::as_slice)
    }

    pub fn parent(&self, kind: usize, child: Entity) -> Option<Entity> {
        self.rows.get(&child)?.target(kind)
    }

    pub fn ancestors(&self, kind: usize, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(self.parent(kind, entity), move |&child| self.parent(kind, child))
    }

    pub fn descendants(&self, kind: usize, root: Entity) -> Vec<Entity> {
        let (mut found, mut next) = (Vec::new(), vec![root]);
        while let Some(entity) = next.pop() {
            found.push(entity);
            next.extend(self.children(kind, entity).iter().rev());
        }
        found.split_off(1)
    }

    /// A component of `entity` has gone from the value `old` to `new`.
    pub(super) fn relink(
        &mut self,
        entity: Entity,
        kind: usize,
        old: Option<u32>,
        new: Option<u32>,
    ) {
        if old != new && self.relations().contains(&kind) {
            if let Some(siblings) = old.and_then(|old| self.children.get_mut(&(kind, handle(old))))
            {
                siblings.retain(|&sibling| sibling != entity);
            }
            if let Some(new) = new {
                self.children.entry((kind, handle(new))).or_default().push(entity);
            }
        }
    }

    pub(super) fn check_set(&self, entity: Entity, values: Values) -> Result<(), Error> {
        let unset = |&(kind, target): &_| CASCADING.contains(&kind) && target == Entity::DANGLING;
        let unset = self.targets(values).find(unset);
        unset.map_or(Ok(()), |(kind, _)| Err(Error::UnsetTarget { entity, relation: NAMES[kind] }))
    }

    /// Each reason to refuse an insert of these relations. The world names the last.
    pub(super) fn bad_targets(&self, entity: Entity, values: Values) -> Vec<Error> {
        let errors = self.targets(values).filter_map(|(kind, target)| {
            let (relation, cascades) = (NAMES[kind], CASCADING.contains(&kind));
            let mut above = [target].into_iter().chain(self.ancestors(kind, target));
            if cascades && target == Entity::DANGLING {
                Some(Error::UnsetTarget { entity, relation })
            } else if !self.rows.contains_key(&target) && !self.in_commands {
                Some(Error::DeadTarget { entity, relation, target })
            } else {
                let closes_cycle = cascades && above.any(|above| above == entity);
                closes_cycle.then_some(Error::Cycle { entity, relation, target })
            }
        });
        errors.collect()
    }

    /// An entity's relations that name no live entity. A handle from another timeline can make a
    /// spawn its own parent, which was not alive when it was named.
    pub(super) fn dead_targets(&self, entity: Entity) -> Vec<usize> {
        let dead = self.targets(self.rows[&entity].values).filter(|(kind, target)| {
            !self.rows.contains_key(target) || CASCADING.contains(kind) && *target == entity
        });
        dead.map(|(kind, _)| kind).collect()
    }

    /// Acts as if the targets of an entity's relations `dead` had just died.
    pub(super) fn settle(&mut self, entity: Entity, dead: &[usize]) {
        for kind in self.relations().iter().filter(|kind| dead.contains(kind)) {
            if CASCADING.contains(kind) {
                return self.cascade(entity, &mut Vec::new());
            }
            self.strip(entity, *kind);
        }
    }

    /// Children first. `dying` holds the entities that are waiting for this one to end.
    pub(super) fn cascade(&mut self, entity: Entity, dying: &mut Vec<Entity>) {
        dying.push(entity);
        for &kind in self.relations() {
            for child in self.children(kind, entity).to_vec() {
                if dying.contains(&child) || !self.rows.contains_key(&child) {
                    continue;
                }
                match CASCADING.contains(&kind) {
                    true => self.cascade(child, dying),
                    false => self.strip(child, kind),
                }
            }
        }
        dying.pop();
        self.end(entity);
    }

    /// Words of the errors with which a linked world may refuse a save of this one.
    pub fn objections(&self) -> Vec<&'static str> {
        let mut words = Vec::new();
        for (kind, &entity) in
            CASCADING.iter().flat_map(|&kind| self.rows.keys().map(move |e| (kind, e)))
        {
            words.extend(
                (self.parent(kind, entity) == Some(Entity::DANGLING)).then_some("DANGLING"),
            );
            words.extend(self.ancestors(kind, entity).nth(self.rows.len()).map(|_| "cycle"));
        }
        words
    }
}
