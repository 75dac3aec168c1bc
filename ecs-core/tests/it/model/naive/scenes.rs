//! Scenes in the model.

use super::super::parts::*;
use super::{Naive, check_requirements, present};
use ecs_core::{Entity, Error};
use std::collections::{BTreeMap, BTreeSet};

pub struct Scene {
    pub roots: Vec<Entity>,
    /// In the order of spawning.
    pub members: Vec<Member>,
    /// The lists of children, for the targets that are members.
    children: BTreeMap<(usize, Entity), Vec<Entity>>,
}

pub struct Member {
    pub original: Entity,
    values: Values,
    /// The components whose handles name members.
    inside: Vec<usize>,
}

impl Naive {
    pub fn copy_out(&self, given: &[Entity]) -> Scene {
        let trees = if self.rules.linked { &CASCADING[..] } else { &[] };
        let mut roots = Vec::new();
        for &root in given {
            roots.extend((self.rows.contains_key(&root) && !roots.contains(&root)).then_some(root));
        }

        let (mut order, mut inside) = (Vec::new(), BTreeSet::new());
        let mut next: Vec<_> = roots.iter().rev().copied().collect();
        while let Some(entity) = next.pop() {
            if inside.insert(entity) {
                order.push(entity);
                next.extend(trees.iter().flat_map(|&kind| self.children(kind, entity)).rev());
            }
        }
        while let Some(stray) = order.iter().position(|entity| {
            let mut parents = trees.iter().filter_map(|&kind| self.parent(kind, *entity));
            parents.any(|parent| !inside.contains(&parent)) && !roots.contains(entity)
        }) {
            inside.remove(&order.remove(stray));
        }

        let members = order.into_iter().map(|original| {
            let mut values = self.rows[&original].values;
            UNSAVED.iter().for_each(|&kind| values[kind] = None);
            let handles = present(values).filter(|&(kind, _)| holds_handle(kind));
            let named = handles.filter(|&(_, value)| inside.contains(&handle(value)));
            Member { original, values, inside: named.map(|(kind, _)| kind).collect() }
        });
        let mut children = self.children.clone();
        children.retain(|(_, parent), _| inside.contains(parent));
        Scene { roots, members: members.collect(), children }
    }

    /// A duplicate has the transient components too.
    pub fn keep_transient(&self, scene: &mut Scene) {
        for member in &mut scene.members {
            member.values = self.copied(self.rows[&member.original].values);
        }
    }

    /// A handle to the outside dangles, and such a relation is left off.
    pub fn cut_outside(&self, scene: &mut Scene) {
        for Member { values, inside, .. } in &mut scene.members {
            for (kind, _) in present(*values) {
                if holds_handle(kind) && !inside.contains(&kind) {
                    values[kind] = (!self.relations().contains(&kind)).then_some(UNSET);
                }
            }
        }
    }

    /// Overwrites the roots' components, except a relation that stays inside.
    pub fn give(&self, scene: &mut Scene, gift: Values) {
        for root in scene.members.iter_mut().filter(|it| scene.roots.contains(&it.original)) {
            for (kind, value) in present(gift) {
                if !(root.inside.contains(&kind) && self.relations().contains(&kind)) {
                    root.values[kind] = Some(value);
                    root.inside.retain(|&inside| inside != kind);
                }
            }
        }
    }

    /// The copies of the members, in order.
    pub fn paste(&mut self, scene: &Scene) -> Result<Vec<Entity>, Error> {
        scene.members.iter().try_for_each(|member| check_requirements(member.values))?;
        if self.places.room() < scene.members.len() {
            return Err(Error::Full);
        }
        let members = scene.members.iter();
        let copies: BTreeMap<_, _> =
            members.map(|it| (it.original, self.occupy(it.values))).collect();
        for member in &scene.members {
            let mut values = member.values;
            for &kind in &member.inside {
                values[kind] = values[kind].map(|value| code(copies[&handle(value)]));
            }
            self.write(copies[&member.original], values);
        }
        for ((kind, parent), children) in &scene.children {
            let copied = children.iter().filter_map(|child| copies.get(child).copied());
            self.children.insert((*kind, copies[parent]), copied.collect());
        }
        Ok(scene.members.iter().map(|member| copies[&member.original]).collect())
    }
}
