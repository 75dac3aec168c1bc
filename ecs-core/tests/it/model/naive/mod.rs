//! What a world should hold, as a map from handles to numbers.

mod changes;
mod links;
mod moments;
mod places;
mod scenes;

pub use changes::Plan;
pub use scenes::Scene;

use super::kits::declared;
use super::parts::*;
use ecs_core::{Entity, Error};
use places::Places;
use std::collections::BTreeMap;

/// Which attributes a world has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub compactable: bool,
    /// Relations, `#[children]`, disabling and local components. Without them, the same components
    /// are ordinary or transient.
    pub linked: bool,
}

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
    /// Its place in the order of queries.
    pub number: usize,
    /// Tells this spawn from every other, in any timeline.
    pub serial: u64,
    pub values: Values,
    pub added: [Ticks<bool>; NAMES.len()],
    pub changed: [Ticks<bool>; NAMES.len()],
    /// Whether it was added, and changed, while the entity was disabled.
    pub held: [[bool; 2]; NAMES.len()],
}

impl Row {
    pub fn has(&self, kind: usize) -> bool {
        self.values[kind].is_some()
    }

    pub fn target(&self, kind: usize) -> Option<Entity> {
        self.values[kind].map(handle)
    }

    pub fn set(&mut self, kind: usize, value: u32) {
        self.added[kind].open |= !self.has(kind);
        self.changed[kind].open = true;
        self.values[kind] = Some(value);
    }
}

#[derive(Clone)]
pub struct Naive {
    pub rules: Rules,
    pub places: Places,
    pub rows: BTreeMap<Entity, Row>,
    /// By relation and target.
    pub children: BTreeMap<(usize, Entity), Vec<Entity>>,
    /// The bodies that are to be reclaimed, oldest first.
    pub waiting: Vec<(Entity, u32)>,
    pub removed: [Ticks<Vec<Entity>>; NAMES.len()],
    pub templates: [Values; 4],
    pub score: u64,
    pub events: Ticks<Vec<u32>>,
    /// For each cursor, every event that it has not read, expired or not.
    pub unread: [Vec<u32>; 2],
    /// While commands apply, the slots of the dead are not given out again.
    pub in_commands: bool,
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

/// The saved components, which alone decide where an entity is placed.
fn key(values: Values) -> u32 {
    present(values).filter(|(kind, _)| !UNSAVED.contains(kind)).map(|(kind, _)| 1 << kind).sum()
}

impl Naive {
    pub fn new(rules: Rules, bound: Option<usize>) -> Self {
        Self {
            rules,
            places: Places::new(bound, rules.compactable),
            rows: BTreeMap::new(),
            children: BTreeMap::new(),
            waiting: Vec::new(),
            removed: Default::default(),
            templates: declared(),
            score: 0,
            events: Ticks::default(),
            unread: Default::default(),
            in_commands: false,
        }
    }

    /// The entities that pass, disabled or not, in the order of queries.
    pub fn in_order(&self, passes: impl Fn(&Row) -> bool) -> Vec<Entity> {
        let passing = self.rows.iter().filter(|(_, row)| passes(row));
        let mut found: Vec<_> = passing.map(|(&entity, row)| (row.number, entity)).collect();
        found.sort_unstable_by_key(|&(number, _)| number);
        found.into_iter().map(|(_, entity)| entity).collect()
    }

    pub fn locals(&self) -> &'static [usize] {
        if self.rules.linked { &LOCAL } else { &[] }
    }

    /// What a clone keeps.
    pub fn copied(&self, mut values: Values) -> Values {
        self.locals().iter().for_each(|&kind| values[kind] = None);
        values
    }

    /// The world lets go of `values`, which `entity` had or was to have.
    pub fn discard(&mut self, entity: Entity, values: Values) {
        let body = values[Body::KIND].filter(|_| self.rules.linked);
        self.waiting.extend(body.map(|body| (entity, body)));
    }

    pub fn is_disabled(&self, row: &Row) -> bool {
        self.rules.linked && DISABLING.iter().any(|&kind| row.has(kind))
    }

    pub fn end_tick(&mut self) {
        for entity in self.in_order(|row| self.is_disabled(row)) {
            let Row { added, changed, held, .. } = self.rows.get_mut(&entity).unwrap();
            for kind in 0..NAMES.len() {
                held[kind][0] |= added[kind].open;
                held[kind][1] |= changed[kind].open || changed[kind].closed;
            }
        }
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
                counts[kind] += values[kind].is_some() as isize;
            }
        }
        counts[Body::KIND] += self.waiting.len() as isize;
        counts[HIT] += self.kept_events() as isize;
    }
}
