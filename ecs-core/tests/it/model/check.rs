//! Comparing the world with the model.

use super::Run;
use super::naive::present;
use super::terms::Filter;
use super::world::*;
use ecs_core::prelude::*;

impl Run<'_> {
    /// After every step: each value exists exactly as often as the models say.
    pub fn check_counts(&self) {
        assert_eq!(self.world.len(), self.naive.rows.len());
        assert_eq!(self.world.room(), self.naive.slots.room());
        let mut counts = [0; KINDS];
        self.naive.count(&mut counts);
        self.snapshots.iter().for_each(|(_, naive)| naive.count(&mut counts));
        assert_eq!(COUNTED.map(|kind| alive()[kind]), COUNTED.map(|kind| counts[kind]));
    }

    pub fn check_everything(&mut self) {
        let Self { world, naive, .. } = &*self;
        assert!(world.query::<Entity>().eq(naive.rows.keys().copied()));
        for &entity in self.handles.iter().rev().take(500).chain(naive.rows.keys()) {
            self.check_entity(entity);
        }
        self.check_tracking::<Speed>();
        self.check_tracking::<Health>();

        let numbers = |hits: &[Hit]| hits.iter().map(|hit| *hit.0).collect::<Vec<_>>();
        assert_eq!(numbers(world.events::<Hit>().last_tick()), naive.events.closed);
        assert_eq!(numbers(world.events::<Hit>().this_tick()), naive.events.open);
        assert_eq!(*world.resource::<u64>(), naive.score);
        let templates = [world.template::<Mover>().values(), world.template::<Hero>().values()];
        assert_eq!(templates, naive.templates);

        let kinds = [(); 2].map(|()| self.choices.below(NAMES.len()));
        let [first, second] = kinds.map(|kind| Mask::named(NAMES[kind]).unwrap());
        let having = self.naive.rows.iter().filter(|(_, row)| kinds.iter().all(|&k| row.has(k)));
        assert!(self.world.query_mask(first | second).eq(having.map(|(&entity, _)| entity)));
    }

    fn check_entity(&self, entity: Entity) {
        fn get<T: Part>(world: &World, entity: Entity) -> Option<u32>
        where
            World: Has<T>,
        {
            world.get::<T>(entity).map(T::value)
        }

        let row = self.naive.rows.get(&entity);
        let values = row.map(|row| row.values).unwrap_or_default();
        assert_eq!(self.world.contains(entity), row.is_some(), "{entity}");
        assert_eq!(each_part!(get(&self.world, entity)), values, "{entity}");
        let names = present(values).map(|(kind, _)| NAMES[kind]);
        assert!(self.world.component_names(entity).eq(names), "{entity}");
    }

    fn check_tracking<T: Part>(&self)
    where
        World: Tracks<T>,
    {
        self.check_filter::<Added<T>>();
        self.check_filter::<Changed<T>>();
        self.check_filter::<AddedThisTick<T>>();
        self.check_filter::<ChangedThisTick<T>>();
        let (removed, expected) = (self.world.removed::<T>(), &self.naive.removed[T::KIND]);
        assert_eq!(removed.last_tick(), expected.closed);
        assert_eq!(removed.this_tick(), expected.open);
    }

    fn check_filter<F: Filter>(&self) {
        let found: Vec<_> = self.world.query_filtered::<Entity, F>().collect();
        assert_eq!(found, self.matches::<Entity, F>(), "{}", std::any::type_name::<F>());
    }
}
