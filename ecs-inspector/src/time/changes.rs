//! What differs between two moments of a world.

use crate::value::Home;
use crate::{Inspect, template_file};
use ecs_core::{ByName, ComponentInfo, ComponentVisitor, Entity, Has, Mask, checksum_of};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// How many pairs of an entity and a component are compared in a frame.
const PAIRS_PER_FRAME: usize = 1 << 15;

#[derive(Debug)]
pub enum Change {
    Spawned(Entity),
    Despawned(Entity),
    Added(Entity, &'static str),
    Removed(Entity, &'static str),
    Value(Home),
}

#[derive(Default)]
pub struct Changes {
    /// The stamps of the moments that are being compared.
    stamps: Option<[usize; 2]>,
    /// The entities still to compare, last first.
    waiting: Vec<Entity>,
    pub found: Vec<Change>,
}

impl Changes {
    /// Compares some more, and says whether that was all. Other `stamps` start it again.
    pub fn update<W: Inspect>(&mut self, stamps: [usize; 2], old: &W, new: &W) -> bool {
        if self.stamps.replace(stamps) != Some(stamps) {
            self.start(old, new);
        }
        let count = PAIRS_PER_FRAME / W::components().len().max(1);
        let batch = self.waiting.split_off(self.waiting.len().saturating_sub(count));
        let mut comparison = Comparison { old, new, batch, found: Vec::new() };
        W::visit_components(&mut comparison);
        comparison.found.sort_by_key(|&(entity, _)| entity);
        self.found.extend(comparison.found.into_iter().map(|(_, change)| change));
        self.waiting.is_empty()
    }

    fn start<W: Inspect>(&mut self, old: &W, new: &W) {
        let differs = |home: &Home| {
            let values = [old, new].map(|world| world.value(home.place()));
            matches!(values, [Ok(old), Ok(new)] if !old.same(&new))
        };
        let resources = W::resource_names().map(Home::Resource).filter(differs);
        let templates = template_file::differences(old, new).into_iter().map(|(home, ..)| home);
        self.found = resources.chain(templates).map(Change::Value).collect();
        let gone = old.query_mask(Mask::EMPTY).filter(|&entity| !new.contains(entity));
        gone.for_each(|entity| self.found.push(Change::Despawned(entity)));
        self.waiting.clear();
        new.query_mask(Mask::EMPTY).for_each(|entity| match old.contains(entity) {
            true => self.waiting.push(entity),
            false => self.found.push(Change::Spawned(entity)),
        });
        self.waiting.reverse();
    }
}

struct Comparison<'a, W> {
    old: &'a W,
    new: &'a W,
    batch: Vec<Entity>,
    found: Vec<(Entity, Change)>,
}

impl<W: Inspect> ComponentVisitor<W> for Comparison<'_, W> {
    fn visit<T>(&mut self, info: &'static ComponentInfo, _: Option<fn() -> T>)
    where
        T: Serialize + DeserializeOwned + 'static,
        W: Has<T>,
    {
        for &entity in &self.batch {
            let change = match (self.old.get::<T>(entity), self.new.get::<T>(entity)) {
                (None, Some(_)) => Change::Added(entity, info.name()),
                (Some(_), None) => Change::Removed(entity, info.name()),
                (Some(old), Some(new)) if checksum_of(old).ok() != checksum_of(new).ok() => {
                    Change::Value(Home::Component(entity, info.name()))
                }
                _ => continue,
            };
            self.found.push((entity, change));
        }
    }
}
