//! What a world should hold, as a map from handles to numbers.

use super::slots::Slots;
use super::world::{Cache, HIT, KINDS, NAMES, Part, REQUIRES, TEMPLATES, Values};
use ecs_core::{Entity, Error};
use std::collections::BTreeMap;

/// Something that is recorded for the open tick and the one before.
#[derive(Clone, Copy, Default)]
pub struct Ticks<T> {
    pub closed: T,
    pub open: T,
}

impl<T: Default> Ticks<T> {
    fn close(&mut self) {
        self.closed = std::mem::take(&mut self.open);
    }
}

/// One entity. Marks are kept for every component, and read for the tracked ones.
#[derive(Clone, Default)]
pub struct Row {
    pub values: Values,
    pub added: [Ticks<bool>; NAMES.len()],
    pub changed: [Ticks<bool>; NAMES.len()],
}

impl Row {
    pub fn has(&self, kind: usize) -> bool {
        self.values[kind].is_some()
    }

    pub fn set(&mut self, kind: usize, value: u32) {
        self.added[kind].open |= !self.has(kind);
        self.changed[kind].open = true;
        self.values[kind] = Some(value);
    }
}

#[derive(Clone)]
pub struct Naive {
    pub slots: Slots,
    pub rows: BTreeMap<Entity, Row>,
    pub removed: [Ticks<Vec<Entity>>; NAMES.len()],
    pub templates: [Values; 2],
    pub score: u64,
    pub events: Ticks<Vec<u32>>,
    /// For each cursor, every event that it has not read, expired or not.
    pub unread: [Vec<u32>; 2],
}

/// The kinds that are present, each with its value.
pub fn present(values: Values) -> impl Iterator<Item = (usize, u32)> {
    values.into_iter().enumerate().filter_map(|(kind, value)| Some((kind, value?)))
}

pub fn check_requirements(values: Values) -> Result<(), Error> {
    let broken =
        REQUIRES.iter().find(|&&(has, needs)| values[has].is_some() && values[needs].is_none());
    broken.map_or(Ok(()), |&(has, needs)| {
        Err(Error::Requirement { component: NAMES[has], requires: NAMES[needs] })
    })
}

impl Naive {
    pub fn new(bound: Option<usize>) -> Self {
        Self {
            slots: Slots::new(bound),
            rows: BTreeMap::new(),
            removed: Default::default(),
            templates: TEMPLATES,
            score: 0,
            events: Ticks::default(),
            unread: Default::default(),
        }
    }

    pub fn spawn(&mut self, values: Values) -> Result<Entity, Error> {
        check_requirements(values)?;
        if self.slots.room() == 0 {
            return Err(Error::Full);
        }
        let saved = present(values).filter(|&(kind, _)| kind != Cache::KIND);
        let entity = self.slots.take(saved.map(|(kind, _)| 1 << kind).sum());
        self.rows.insert(entity, Row::default());
        self.insert(entity, values).map(|()| entity)
    }

    pub fn insert(&mut self, entity: Entity, values: Values) -> Result<(), Error> {
        let row = self.rows.get_mut(&entity).ok_or(Error::Dead(entity))?;
        check_requirements(std::array::from_fn(|kind| values[kind].or(row.values[kind])))?;
        present(values).for_each(|(kind, value)| row.set(kind, value));
        Ok(())
    }

    /// Removes the kinds that `shape` has.
    pub fn remove(&mut self, entity: Entity, shape: Values) -> Result<Option<Values>, Error> {
        let row = self.rows.get_mut(&entity).ok_or(Error::Dead(entity))?;
        if !present(shape).all(|(kind, _)| row.has(kind)) {
            return Ok(None);
        }
        let (mut taken, mut left) = (Values::default(), row.values);
        present(shape).for_each(|(kind, _)| taken[kind] = left[kind].take());
        check_requirements(left)?;
        row.values = left;
        for (kind, _) in present(shape) {
            (row.added[kind], row.changed[kind]) = Default::default();
            self.removed[kind].open.push(entity);
        }
        Ok(Some(taken))
    }

    /// Ends an entity, but leaves its slot taken.
    pub fn kill(&mut self, entity: Entity) -> Result<(), Error> {
        let row = self.rows.remove(&entity).ok_or(Error::Dead(entity))?;
        present(row.values).for_each(|(kind, _)| self.removed[kind].open.push(entity));
        Ok(())
    }

    pub fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        self.kill(entity).map(|()| self.slots.release(entity))
    }

    pub fn end_tick(&mut self) {
        for row in self.rows.values_mut() {
            row.added.iter_mut().chain(&mut row.changed).for_each(Ticks::close);
        }
        self.removed.iter_mut().for_each(Ticks::close);
        self.events.close();
    }

    pub fn kept_events(&self) -> usize {
        self.events.closed.len() + self.events.open.len()
    }

    /// Adds how many values of each kind the world should own.
    pub fn count(&self, counts: &mut [isize; KINDS]) {
        for values in self.rows.values().map(|row| &row.values).chain(&self.templates) {
            for kind in 0..NAMES.len() {
                counts[kind] += isize::from(values[kind].is_some());
            }
        }
        counts[HIT] += self.kept_events() as isize;
    }
}
