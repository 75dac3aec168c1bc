//! Proving that a world can take the whole of an update, before any of it is applied.

use super::replica::Replica;
use super::update::{Column, Update};
use crate::replication::codec::Id;
use crate::replication::erased::Component;
use crate::replication::error::Error;
use crate::replication::protocol::Protocol;
use ecs_core::prelude::*;
use std::collections::HashMap;

pub(super) struct Check<'a, W: Ecs> {
    pub(super) world: &'a W,
    pub(super) protocol: &'a Protocol<W>,
    pub(super) replica: &'a Replica,
    pub(super) update: &'a Update<'a>,
}

impl<W: Ecs> Check<'_, W> {
    pub(super) fn run(&self) -> Result<(), Error> {
        let (new, room) = (self.update.new.len(), self.world.room());
        if new > room {
            return Err(Error::Conflict(format!(
                "it has {new} new entities, and there is room for {room}"
            )));
        }
        // Each entity and component where one is gained or lost.
        let mut reshaped = Vec::new();
        for column in &self.update.columns {
            let component = &self.protocol.components[column.number];
            for &(id, value) in &column.rows {
                if self.mask(id)?.contains(component.mask) != value.is_some() {
                    reshaped.push((id, column.number));
                }
            }
            self.relations(component, column)?;
            self.uniqueness(component, column)?;
        }
        reshaped.sort_unstable();
        reshaped.chunk_by(|a, b| a.0 == b.0).try_for_each(|flips| self.requirements(flips))
    }

    fn entity(&self, id: Id) -> Entity {
        self.update.entity(self.replica, id)
    }

    fn mask(&self, id: Id) -> Result<Mask<W>, Error> {
        let Some(entity) = self.replica.entity(id) else { return Ok(Mask::EMPTY) };
        self.world.mask(entity).ok_or(Error::Despawned(entity))
    }

    /// `flips` are what one entity gains or loses.
    fn requirements(&self, flips: &[(Id, usize)]) -> Result<(), Error> {
        let (id, components) = (flips[0].0, &self.protocol.components);
        let mask = self.mask(id)?;
        let will_have = |number: usize| {
            mask.contains(components[number].mask) != flips.binary_search(&(id, number)).is_ok()
        };
        for component in (0..components.len()).filter(|&it| will_have(it)).map(|it| &components[it])
        {
            if let Some(&absent) = component.requires.iter().find(|&&it| !will_have(it)) {
                let (name, absent) = (component.named.name, components[absent].named.name);
                return Err(Error::Conflict(format!(
                    "an entity would have `{name}` without `{absent}`"
                )));
            }
        }
        Ok(())
    }

    fn relations(&self, component: &Component<W>, column: &Column<'_>) -> Result<(), Error> {
        let (Some(relation), Some(related)) =
            (&component.relation, self.world.related(component.info))
        else {
            return Ok(());
        };
        let name = component.named.name;
        let mut parents = HashMap::new();
        for &(id, value) in &column.rows {
            let parent = value.map(|value| (relation.target)(value, &|id| self.entity(id)));
            if let Some(parent) = parent {
                let known =
                    self.update.id(self.replica, parent).filter(|&it| !self.update.is_gone(it));
                self.mask(
                    known.ok_or_else(|| Error::Malformed(format!("a `{name}` has no target")))?,
                )?;
            }
            if parent != related.parent(self.entity(id)) {
                parents.insert(self.entity(id), parent);
            }
        }
        let parent_of =
            |child| parents.get(&child).copied().unwrap_or_else(|| related.parent(child));
        // Each entity is visited by one walk only. Meeting the same walk's own trail is a cycle.
        let mut walks = HashMap::new();
        for &start in parents.keys().filter(|_| component.info.cascades()) {
            let mut upwards = std::iter::successors(Some(start), |&child| parent_of(child));
            let met = upwards.find_map(|entity| match walks.get(&entity) {
                Some(&walk) => Some(walk),
                None => walks.insert(entity, start),
            });
            if met == Some(start) {
                return Err(Error::Conflict(format!("`{name}` would form a cycle")));
            }
        }
        Ok(())
    }

    fn uniqueness(&self, component: &Component<W>, column: &Column<'_>) -> Result<(), Error> {
        let Some(holders) = component.holders else { return Ok(()) };
        let values: Vec<_> = column.rows.iter().filter_map(|&(_, value)| value).collect();
        let gives_way = |holder| {
            self.replica.id(holder).is_some_and(|id| {
                self.update.is_gone(id)
                    || column.rows.binary_search_by_key(&id, |row| row.0).is_ok()
            })
        };
        match holders(self.world, &values, &|id| self.entity(id)) {
            Some(holders) if holders.iter().copied().all(gives_way) => Ok(()),
            _ => Err(Error::Conflict(format!(
                "two entities would have the same `{}`",
                component.named.name
            ))),
        }
    }
}
