//! Which entities come into a client's view, and which leave it.

use super::{Holds, Picture};
use crate::replication::bytes::put_number;
use crate::replication::codec::Id;
use crate::replication::error::Error;
use crate::replication::server::mirror::Mirror;
use ecs_core::prelude::*;
use std::collections::BTreeMap;

impl Picture {
    /// Returns the known entities that have died, with the ids that they had.
    pub(super) fn follow_entities<W: Ecs>(
        &mut self,
        world: &W,
        mirror: &mut Mirror<W>,
    ) -> Result<BTreeMap<Entity, Id>, Error> {
        let (mut coming, going) = self.compare_sights(world, mirror);
        let mut died = BTreeMap::new();
        for &entity in &going {
            let id = self.ids.retire(entity, mirror.tick);
            for (column, component) in self.columns.iter_mut().zip(&mirror.protocol.components) {
                if column.holds(id) != Holds::Nothing {
                    column.set(id, Holds::Nothing, world.related(component.info), entity);
                }
                if let Some(follows) = column.follows.get_mut(id as usize) {
                    *follows = None;
                }
            }
            if !world.contains(entity) {
                died.insert(entity, id);
            }
        }
        coming.retain(|&entity| self.ids.admit(entity));
        self.sort_by_looks(world, mirror, &mut coming)?;
        coming.iter().for_each(|&entity| self.ids.number(entity, mirror.tick));
        self.doubtful.extend(coming.iter().chain(&going).flat_map(|&it| mirror.mentions_of(it)));
        self.doubtful.extend(coming);
        Ok(died)
    }

    /// The entities that are to be known and are not, some of them twice, and those that are to go.
    fn compare_sights<W: Ecs>(
        &mut self,
        world: &W,
        mirror: &mut Mirror<W>,
    ) -> (Vec<Entity>, Vec<Entity>) {
        let Self { sight, last_sight, ids, .. } = self;
        mirror.wants_all |= sight.shows_all;
        let mut coming = Vec::new();
        for &entity in sight.shown.iter().filter(|&&entity| mirror.want(world, entity)) {
            if !ids.mark(entity, true) {
                coming.push(entity);
            }
        }
        let is_in_all = |entity| {
            let mut public = mirror.protocol.components.iter().filter(|it| !it.is_private);
            sight.shows_all
                && world.mask(entity).is_some_and(|mask| public.any(|it| mask.contains(it.mask)))
        };
        let is_going = |&entity: &Entity| ids.is_known_and_unmarked(entity) && !is_in_all(entity);
        let mut going: Vec<_> = last_sight.shown.iter().copied().filter(is_going).collect();
        match (last_sight.shows_all, sight.shows_all) {
            (false, false) => {}
            (false, true) => {
                coming.extend(world.query_mask(Mask::EMPTY).filter(|&it| is_in_all(it)))
            }
            (true, false) => going.extend(ids.entities().filter(is_going)),
            (true, true) => {
                coming.extend(mirror.reshaped.iter().filter(|&&it| is_in_all(it)));
                going.extend(mirror.reshaped.iter().copied().filter(is_going));
            }
        }
        sight.shown.iter().for_each(|&entity| _ = ids.mark(entity, false));
        going.sort_unstable();
        going.dedup();
        (coming, going)
    }

    /// The order of slots, and so of queries, depends on hidden entities. That of values does not.
    fn sort_by_looks<W: Ecs>(
        &mut self,
        world: &W,
        mirror: &mut Mirror<W>,
        entities: &mut [Entity],
    ) -> Result<(), Error> {
        if entities.len() < 2 {
            return Ok(());
        }
        let (mut bytes, mut looks) = (Vec::new(), Vec::with_capacity(entities.len()));
        for &entity in &*entities {
            self.choose(world, mirror, entity)?;
            let start = bytes.len();
            // Like entities get neighbouring ids, so their rows are short.
            bytes.extend(self.seen.iter().map(|&is_seen| u8::from(is_seen)));
            for (column, _) in
                mirror.columns.iter().zip(&self.seen).filter(|(_, is_seen)| **is_seen)
            {
                let value = column.encoded(entity);
                put_number(&mut bytes, value.form as u64);
                value.write(&mut bytes, |handle| self.ids.of(handle));
            }
            looks.push((start..bytes.len(), entity));
        }
        looks.sort_by_key(|(range, _)| &bytes[range.clone()]);
        entities.iter_mut().zip(looks).for_each(|(place, (_, entity))| *place = entity);
        Ok(())
    }
}
