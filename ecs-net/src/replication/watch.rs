//! Finding the changes to one component, by comparing it with copies.

use ecs_core::{Watcher, prelude::*};

/// It compares either every value in the world, or only those that have been listed.
pub(super) trait Watch<W>: Send {
    /// Adds each entity whose value has changed to `changed`, and each that has gained or lost one to
    /// `reshaped`. After a `restart` every holder has gained one.
    fn compare_all(&mut self, world: &W, changed: &mut Vec<Entity>, reshaped: &mut Vec<Entity>);

    /// Adds each listed entity whose value has changed to `changed`. One that has lost its value, or is
    /// not `wanted` by slot, moves from the list to `unlisted`. `None` wants all.
    fn compare_listed(
        &mut self,
        world: &W,
        wanted: Option<&[bool]>,
        changed: &mut Vec<Entity>,
        unlisted: &mut Vec<Entity>,
    );

    fn list(&mut self, world: &W, entity: Entity);

    /// Forgets every copy.
    fn restart(&mut self);
}

pub(super) struct Copies<T> {
    all: Watcher<T>,
    listed: Vec<(Entity, T)>,
}

impl<T> Copies<T> {
    pub(super) fn new() -> Self {
        Self { all: Watcher::default(), listed: Vec::new() }
    }
}

impl<W: Has<T>, T: Clone + PartialEq + Send + 'static> Watch<W> for Copies<T> {
    fn compare_all(&mut self, world: &W, changed: &mut Vec<Entity>, reshaped: &mut Vec<Entity>) {
        self.all.update(world, |entity, old, new| match old.and(new) {
            Some(_) => changed.push(entity),
            None => reshaped.push(entity),
        });
    }

    fn compare_listed(
        &mut self,
        world: &W,
        wanted: Option<&[bool]>,
        changed: &mut Vec<Entity>,
        unlisted: &mut Vec<Entity>,
    ) {
        self.listed.retain_mut(|(entity, old)| {
            let is_wanted = wanted.is_none_or(|it| it.get(entity.slot()) == Some(&true));
            let new = world.get::<T>(*entity).filter(|_| is_wanted);
            match new {
                Some(new) if new == old => {}
                Some(new) => {
                    old.clone_from(new);
                    changed.push(*entity);
                }
                None => unlisted.push(*entity),
            }
            new.is_some()
        });
    }

    fn list(&mut self, world: &W, entity: Entity) {
        self.listed.extend(world.get::<T>(entity).map(|value| (entity, value.clone())));
    }

    fn restart(&mut self) {
        *self = Self::new();
    }
}
