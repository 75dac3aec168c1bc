//! What the world would refuse about a level's relations, found before the old level is unloaded.

use super::references::StandIns;
use crate::ProblemKind;
use crate::problem::Fault;
use ecs_core::{Entity, Prefab, Scenes, SerdeWorld};
use std::collections::{BTreeMap, HashSet};

/// The cascading relations between a level's entities, which are known by their indices.
#[derive(Default)]
pub(super) struct Parents(BTreeMap<(&'static str, usize), usize>);

impl Parents {
    /// Notes an entity's parents, and gives the names of its cascading relations that are unset.
    pub fn add<W: SerdeWorld>(
        &mut self,
        index: usize,
        prefab: &mut Prefab<W>,
        stand_ins: &StandIns,
    ) -> Vec<&'static str> {
        let mut unset = Vec::new();
        prefab.each_target(|component, &mut target| {
            let relation = &W::components()[component];
            if relation.cascades() {
                unset.extend((target == Entity::DANGLING).then_some(relation.name()));
                self.0.extend(stand_ins.index(target).map(|to| ((relation.name(), index), to)));
            }
        });
        unset
    }

    /// Each cycle once: its relation, and its entities from child to parent.
    pub fn cycles(mut self) -> Vec<(&'static str, Vec<usize>)> {
        let mut cycles = Vec::new();
        // Each link is taken out as it is walked, so a walk stops at its own trail or an old one.
        while let Some(((relation, start), mut next)) = self.0.pop_first() {
            let mut trail = vec![start];
            while let Some(parent) = self.0.remove(&(relation, next)) {
                trail.push(std::mem::replace(&mut next, parent));
            }
            if let Some(first) = trail.iter().position(|&index| index == next) {
                cycles.push((relation, trail.split_off(first)));
            }
        }
        cycles
    }
}

/// Why an archetype's `#[children]` cannot be stamped, as when one has a second parent that is unset.
pub(super) fn check_children<W: SerdeWorld>(mut template: Prefab<W>) -> Option<Fault> {
    // Its own relations are for the level to set.
    template.each_target(|_, target| *target = StandIns::at(0));
    let error = W::new().paste_prefabs(vec![template], |_, _| Ok(())).err()?;
    Some(refusal(error))
}

pub(super) fn refusal(error: ecs_core::Error) -> Fault {
    let message = match error {
        ecs_core::Error::UnsetTarget { relation, .. } => {
            format!("one of its archetype's children has `{relation}` with no target")
        }
        other => other.to_string(),
    };
    Fault::error(ProblemKind::Relation, message)
}

/// The entities that were stamped under those just spawned.
pub(super) fn stamped_children<W: SerdeWorld>(world: &W, spawned: &[Entity]) -> Vec<Entity> {
    let relations = Vec::from_iter(W::components().iter().filter_map(|c| world.related(c)));
    let mut seen: HashSet<_> = spawned.iter().copied().collect();
    let mut all = spawned.to_vec();
    let mut next = 0;
    while let Some(&parent) = all.get(next) {
        let sources = relations.iter().flat_map(|relation| relation.children(parent));
        all.extend(sources.filter(|&source| seen.insert(source)));
        next += 1;
    }
    all.split_off(spawned.len())
}
