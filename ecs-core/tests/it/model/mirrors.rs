//! Watchers, which must know the world from their reports alone.

use super::Run;
use super::naive::Naive;
use super::parts::Part;
use super::worlds::Subject;
use ecs_core::{Entity, Has, Watcher};
use std::collections::BTreeMap;

pub struct Mirror<T>(Watcher<T>, BTreeMap<Entity, u32>);

impl<T> Default for Mirror<T> {
    fn default() -> Self {
        Self(Watcher::default(), BTreeMap::new())
    }
}

impl<T: Part + Clone + PartialEq> Mirror<T> {
    fn update<W: Has<T>>(&mut self, world: &W, naive: &Naive) {
        let mut removals_are_over = false;
        self.0.update(world, |entity, old, new| {
            assert!(old != new, "{entity} was reported with no change");
            assert!(new.is_some() || !removals_are_over, "a removal came late");
            removals_are_over = new.is_some();
            let known = match new {
                Some(new) => self.1.insert(entity, new.value()),
                None => self.1.remove(&entity),
            };
            assert_eq!(known, old.map(T::value), "{entity}");
        });
        let values =
            naive.rows.iter().filter_map(|(&entity, row)| Some((entity, row.values[T::KIND]?)));
        assert_eq!(self.1, values.collect());
    }
}

impl<W: Subject> Run<'_, W> {
    /// Now and then the watchers are shown a snapshot instead.
    pub fn watch(&mut self) {
        let snapshot = self.snapshots.get(self.choices.below(12));
        let (world, naive) = snapshot.map_or((&self.world, &self.naive), |both| (&both.0, &both.1));
        self.mirrors.0.update(world, naive);
        self.mirrors.1.update(world, naive);
        if self.choices.flip() {
            self.mirrors.2.update(world, naive);
        }
    }
}
