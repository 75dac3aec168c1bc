//! One client's picture of the world, and when each part of it last changed.
//!
//! A change is noted only where the picture differs from the tick before. That is why nothing hidden
//! has any effect on an update.

mod entities;
mod write;

use super::changes::Changes;
use super::ids::Ids;
use super::mirror::Mirror;
use super::view::Sight;
use crate::replication::codec::Id;
use crate::replication::error::Error;
use crate::replication::table::entry;
use ecs_core::prelude::*;
use std::collections::{HashMap, VecDeque};

pub(super) struct Picture {
    /// What the game says in this tick.
    pub(super) sight: Sight,
    last_sight: Sight,
    pub(super) ids: Ids,
    /// As the protocol's components.
    columns: Vec<Column>,
    /// Each one's form and bytes, with the tick in which those last changed.
    resources: Vec<(u64, Vec<u8>)>,
    /// Each one's tick, type, and form and bytes.
    events: VecDeque<(u64, usize, Vec<u8>)>,
    /// Scratch: the entities whose every component is to be looked at.
    doubtful: Vec<Entity>,
    /// Scratch: which components one entity is seen with.
    seen: Vec<bool>,
}

#[derive(Default)]
struct Column {
    /// By id.
    holds: Vec<Holds>,
    changes: Changes,
    /// The form and bytes of each value that has handles, as this client gets it.
    translated: HashMap<Id, Vec<u8>>,
    /// For a relation, by id: the child's visible sibling before it. Unlike a place in a list, that
    /// changes for few children when one comes, goes or moves.
    follows: Vec<Option<Id>>,
    moves: Changes,
    /// Scratch: the parents that may have gained or lost a visible child.
    parents: Vec<Entity>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Holds {
    #[default]
    Nothing,
    /// The same bytes as any client.
    Shared,
    Translated,
}

impl Column {
    #[inline]
    fn holds(&self, id: Id) -> Holds {
        self.holds.get(id as usize).copied().unwrap_or_default()
    }

    fn set(&mut self, id: Id, holds: Holds, related: Option<Related<'_, ()>>, entity: Entity) {
        if std::mem::replace(entry(&mut self.holds, id as usize), holds) == Holds::Translated {
            self.translated.remove(&id);
        }
        self.parents.extend(related.and_then(|related| related.parent(entity)));
    }
}

impl Picture {
    pub(super) fn new<W: Ecs>(mirror: &Mirror<W>) -> Self {
        let columns = mirror.columns.iter().map(|_| Column::default()).collect();
        let resources = vec![(0, Vec::new()); mirror.resources.len()];
        let (sight, last_sight, ids, events, doubtful, seen) = Default::default();
        Self { sight, last_sight, ids, columns, resources, events, doubtful, seen }
    }

    /// About how many bytes wait for an acknowledgement and would otherwise grow without bound.
    pub(super) fn backlog(&self) -> usize {
        let events = self.events.iter().map(|event| size_of_val(event) + event.2.len());
        events.sum::<usize>() + self.ids.retired() * 16 * (2 + self.columns.len())
    }

    /// Brings the picture up to the mirror's tick, by what the game has put in `sight`.
    pub(super) fn follow<W: Ecs>(
        &mut self,
        world: &W,
        mirror: &mut Mirror<W>,
        baseline: u64,
    ) -> Result<(), Error> {
        self.ids.forget_up_to(baseline);
        self.events.drain(..self.events.partition_point(|event| event.0 <= baseline));
        self.sight.revealed.sort_unstable();

        let died = self.follow_entities(world, mirror)?;
        self.follow_values(world, mirror)?;
        self.follow_orders(world, mirror);
        for ((changed_at, held), resource) in self.resources.iter_mut().zip(&mirror.resources) {
            let value = resource.value.as_ref().map_err(Error::clone)?;
            if resource.has_changed || value.has_handles() || held.is_empty() {
                let bytes = value.with_form(|handle| self.ids.of(handle));
                if bytes != *held {
                    (*changed_at, *held) = (mirror.tick, bytes);
                }
            }
        }
        for (number, value) in self.sight.events.drain(..) {
            let bytes = value?.with_form(|it| self.ids.of(it).or_else(|| died.get(&it).copied()));
            self.events.push_back((mirror.tick, number, bytes));
        }
        std::mem::swap(&mut self.sight, &mut self.last_sight);
        self.sight.clear();
        Ok(())
    }

    fn follow_values<W: Ecs>(&mut self, world: &W, mirror: &mut Mirror<W>) -> Result<(), Error> {
        let (tick, mut doubtful) = (mirror.tick, std::mem::take(&mut self.doubtful));
        for (number, column) in self.columns.iter_mut().enumerate() {
            for index in 0..mirror.columns[number].changed.len() {
                let entity = mirror.columns[number].changed[index];
                let Some(id) = self.ids.of(entity) else { continue };
                if column.holds(id) == Holds::Shared {
                    let cell = mirror.cell(world, number, entity)?;
                    if !cell.value.has_handles() {
                        if cell.changed_at == tick {
                            column.changes.note(id, tick);
                        }
                        continue;
                    }
                }
                doubtful.push(entity);
            }
        }
        doubtful.extend(mirror.reshaped.iter().filter(|&&it| self.ids.of(it).is_some()));
        if self.sight.revealed != self.last_sight.revealed {
            let both = self.sight.revealed.iter().chain(&self.last_sight.revealed);
            doubtful.extend(both.map(|&(entity, _)| entity));
        }
        doubtful.sort_unstable();
        doubtful.dedup();
        doubtful.drain(..).try_for_each(|entity| self.review(world, mirror, entity))?;
        self.doubtful = doubtful;
        Ok(())
    }

    /// Sets `seen` to the components that a known entity is seen with.
    fn choose<W: Ecs>(
        &mut self,
        world: &W,
        mirror: &mut Mirror<W>,
        entity: Entity,
    ) -> Result<(), Error> {
        let mask = world.mask(entity).unwrap_or(Mask::EMPTY);
        let is_known = |handle| self.ids.of(handle).is_some();
        self.seen.clear();
        for number in 0..self.columns.len() {
            let component = &mirror.protocol.components[number];
            let (info, is_private) = (component.info, component.is_private);
            let mut is_seen = mask.contains(component.mask)
                && (!is_private || self.sight.revealed.binary_search(&(entity, number)).is_ok());
            if is_seen {
                // Even a value that is held back is encoded, so that the mirror knows what it mentions.
                let value = &mirror.cell(world, number, entity)?.value;
                is_seen = (!info.is_unique() || value.handles().all(is_known))
                    && world.related(info).is_none_or(|it| it.parent(entity).is_some_and(is_known));
            }
            self.seen.push(is_seen);
        }
        let components = &mirror.protocol.components;
        let is_unsupported = |seen: &[bool], number: usize| {
            seen[number] && components[number].requires.iter().any(|&required| !seen[required])
        };
        while let Some(number) = (0..components.len()).find(|&it| is_unsupported(&self.seen, it)) {
            self.seen[number] = false;
        }
        Ok(())
    }

    /// Notes whatever has changed in how one entity is seen.
    fn review<W: Ecs>(
        &mut self,
        world: &W,
        mirror: &mut Mirror<W>,
        entity: Entity,
    ) -> Result<(), Error> {
        let Some(id) = self.ids.of(entity) else { return Ok(()) };
        self.choose(world, mirror, entity)?;
        let tick = mirror.tick;
        for (number, (column, &is_seen)) in self.columns.iter_mut().zip(&self.seen).enumerate() {
            let before = column.holds(id);
            let cell = is_seen.then(|| mirror.cell(world, number, entity)).transpose()?;
            let (holds, has_changed) = match cell {
                None if before == Holds::Nothing => continue,
                None => (Holds::Nothing, true),
                Some(cell) if cell.value.has_handles() => {
                    let bytes = cell.value.with_form(|handle| self.ids.of(handle));
                    let old = column.translated.insert(id, bytes);
                    (Holds::Translated, old.as_ref() != column.translated.get(&id))
                }
                Some(cell) => (Holds::Shared, cell.changed_at == tick),
            };
            if has_changed || holds != before {
                column.changes.note(id, tick);
            }
            if holds != before {
                column.set(
                    id,
                    holds,
                    world.related(mirror.protocol.components[number].info),
                    entity,
                );
            }
        }
        Ok(())
    }

    fn follow_orders<W: Ecs>(&mut self, world: &W, mirror: &Mirror<W>) {
        let shared = mirror.columns.iter().zip(&mirror.protocol.components);
        for (column, (mirrored, component)) in self.columns.iter_mut().zip(shared) {
            let Some(related) = world.related(component.info) else { continue };
            column.parents.extend(&mirrored.reordered);
            column.parents.sort_unstable();
            column.parents.dedup();
            while let Some(parent) = column.parents.pop() {
                let mut previous = None;
                let children =
                    self.ids.of(parent).into_iter().flat_map(|_| related.children(parent));
                for id in children.filter_map(|child| self.ids.of(child)) {
                    if column.holds(id) != Holds::Nothing {
                        let follows = previous.replace(id);
                        if std::mem::replace(entry(&mut column.follows, id as usize), follows)
                            != follows
                        {
                            column.moves.note(id, mirror.tick);
                        }
                    }
                }
            }
        }
    }
}
