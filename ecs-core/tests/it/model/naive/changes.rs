//! Spawning, inserting, removing and despawning, in the model.

use super::super::kits::CHILDREN;
use super::super::parts::*;
use super::{Naive, Row, check_requirements, key, present};
use ecs_core::{Entity, Error};
use std::sync::atomic::{AtomicU64, Ordering};

/// An entity to spawn, and those to spawn under it, each with its relation.
#[derive(Clone, Default)]
pub struct Plan {
    pub values: Values,
    children: Vec<(usize, Plan)>,
}

impl From<Values> for Plan {
    fn from(values: Values) -> Self {
        Self { values, children: Vec::new() }
    }
}

impl Plan {
    pub fn size(&self) -> usize {
        1 + self.children.iter().map(|(_, child)| child.size()).sum::<usize>()
    }

    pub fn placed(mut self, place: u32) -> Self {
        self.values[Place::KIND] = Some(place);
        self
    }
}

pub(super) fn new_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Naive {
    /// A stamp of an archetype.
    pub fn plan(&self, archetype: usize) -> Plan {
        let children = if self.rules.linked { CHILDREN[archetype] } else { &[] };
        let children = children.iter().map(|&(kind, child)| (kind, self.plan(child)));
        Plan { values: self.templates[archetype], children: children.collect() }
    }

    pub fn check_spawn(&self, plan: &Plan) -> Result<(), Error> {
        check_requirements(plan.values)?;
        if self.places.room() < plan.size() {
            return Err(Error::Full);
        }
        self.check_set(Entity::DANGLING, plan.values)
    }

    pub fn spawn(&mut self, plan: &Plan) -> Result<Entity, Error> {
        self.check_spawn(plan)?;
        let root = self.grow(plan, plan.values);
        self.settle(root, &self.dead_targets(root));
        Ok(root)
    }

    /// Depth first, parents first.
    fn grow(&mut self, plan: &Plan, values: Values) -> Entity {
        let entity = self.occupy(values);
        self.write(entity, values);
        for (kind, child) in &plan.children {
            let mut values = child.values;
            values[*kind] = Some(code(entity));
            self.grow(child, values);
        }
        entity
    }

    /// A blank entity, placed as one with `values`.
    pub(super) fn occupy(&mut self, values: Values) -> Entity {
        let (entity, number) = self.places.take(key(values));
        self.rows.insert(entity, Row { number, serial: new_serial(), ..Row::default() });
        entity
    }

    /// Whether an insert is allowed. In a command, a dead target is.
    pub fn check_insert(&self, entity: Entity, values: Values) -> Result<(), Error> {
        let row = self.rows.get(&entity).ok_or(Error::Dead(entity))?;
        check_requirements(std::array::from_fn(|kind| values[kind].or(row.values[kind])))?;
        self.bad_targets(entity, values).pop().map_or(Ok(()), Err)
    }

    pub fn insert(&mut self, entity: Entity, values: Values) -> Result<(), Error> {
        self.check_insert(entity, values).inspect_err(|_| self.discard(entity, values))?;
        self.write(entity, values);
        self.settle(entity, &self.dead_targets(entity));
        Ok(())
    }

    pub(super) fn write(&mut self, entity: Entity, values: Values) {
        let mut overwritten = Values::default();
        for (kind, value) in present(values) {
            let row = self.rows.get_mut(&entity).unwrap();
            overwritten[kind] = row.values[kind];
            row.set(kind, value);
            self.relink(entity, kind, overwritten[kind], Some(value));
        }
        self.discard(entity, overwritten);
    }

    /// Removes the kinds that `shape` has, and evicts the local components that required them.
    pub fn remove(&mut self, entity: Entity, shape: Values) -> Result<Option<Values>, Error> {
        let row = self.rows.get(&entity).ok_or(Error::Dead(entity))?;
        if !present(shape).all(|(kind, _)| row.has(kind)) {
            return Ok(None);
        }
        let (mut taken, mut left) = (Values::default(), row.values);
        present(shape).for_each(|(kind, _)| taken[kind] = left[kind].take());
        let evicted = self.evict(&mut left);
        check_requirements(left)?;
        present(taken).chain(present(evicted)).for_each(|(kind, _)| self.strip(entity, kind));
        self.discard(entity, evicted);
        Ok(Some(taken))
    }

    /// Takes out each local value that lacks what it requires.
    pub(super) fn evict(&self, values: &mut Values) -> Values {
        let mut evicted = Values::default();
        for (has, needs) in REQUIRES {
            if self.locals().contains(&has) && values[needs].is_none() {
                evicted[has] = values[has].take();
            }
        }
        evicted
    }

    pub(super) fn strip(&mut self, entity: Entity, kind: usize) {
        let row = self.rows.get_mut(&entity).unwrap();
        (row.added[kind], row.changed[kind], row.held[kind]) = Default::default();
        let value = row.values[kind].take();
        if self.rules.linked
            && DISABLING.contains(&kind)
            && !DISABLING.iter().any(|&kind| row.has(kind))
        {
            for kind in 0..NAMES.len() {
                let marks = [&mut row.added[kind], &mut row.changed[kind]];
                for (mark, _) in
                    marks.into_iter().zip(std::mem::take(&mut row.held[kind])).filter(|it| it.1)
                {
                    (mark.closed, mark.open) = (false, true);
                }
            }
        }
        self.removed[kind].open.push(entity);
        self.relink(entity, kind, value, None);
    }

    /// Ends one entity, whatever names it.
    pub(super) fn end(&mut self, entity: Entity) {
        let Row { values, number, .. } = self.rows[&entity];
        present(values).for_each(|(kind, _)| self.strip(entity, kind));
        self.rows.remove(&entity);
        self.discard(entity, values);
        self.places.leave(entity, number);
        if !self.in_commands {
            self.places.free_slots();
        }
    }

    pub fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        self.rows.get(&entity).ok_or(Error::Dead(entity))?;
        self.cascade(entity, &mut Vec::new());
        Ok(())
    }

    pub fn despawn_all(&mut self) {
        self.in_order(|_| true).into_iter().for_each(|entity| self.end(entity));
    }
}
