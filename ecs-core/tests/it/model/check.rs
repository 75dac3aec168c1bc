//! Comparing the world with the model.

use super::Run;
use super::kits::Kit;
use super::naive::present;
use super::parts::*;
use super::terms::Filter;
use super::worlds::Subject;
use ecs_core::prelude::*;
use ecs_core::{HasIndex, Within};
use std::collections::BTreeMap;
use std::hash::Hash;

impl<W: Subject> Run<'_, W> {
    /// After every step: each value exists exactly as often as the models say.
    pub fn check_counts(&self) {
        assert_eq!(self.world.len(), self.naive.rows.len());
        assert_eq!(self.world.room(), self.naive.places.room());
        let mut counts = [0; KINDS];
        self.naive.count(&mut counts);
        self.snapshots.iter().for_each(|(_, naive)| naive.count(&mut counts));
        assert_eq!(COUNTED.map(|kind| alive()[kind]), COUNTED.map(|kind| counts[kind]));
    }

    pub fn check_everything(&mut self) {
        let Self { world, naive, .. } = &*self;
        assert!(world.query::<Entity>().eq(naive.matches::<Entity, ()>()));
        assert!(world.query_mask(Mask::of::<()>()).eq(naive.in_order(|_| true)));
        for &entity in self.handles.iter().rev().take(500).chain(naive.rows.keys()) {
            self.check_entity(entity);
            W::check_links(self, entity);
        }
        self.check_tracking::<Speed>();
        self.check_tracking::<Health>();
        self.check_tracking::<Target>();
        self.check_tracking::<ChildOf>();

        let numbers = |hits: &[Hit]| hits.iter().map(|hit| *hit.0).collect::<Vec<_>>();
        assert_eq!(numbers(world.events::<Hit>().last_tick()), naive.events.closed);
        assert_eq!(numbers(world.events::<Hit>().this_tick()), naive.events.open);
        assert_eq!(*world.resource::<u64>(), naive.score);
        let templates =
            [world.template::<W::Mover>().values(), world.template::<W::Hero>().values()];
        assert_eq!(templates, naive.templates[..2]);

        W::check_indexes(self);
        let kinds = [(); 2].map(|()| self.choices.below(NAMES.len()));
        let [first, second] = kinds.map(|kind| Mask::named(NAMES[kind]).unwrap());
        let having = self.naive.in_order(|row| kinds.iter().all(|&kind| row.has(kind)));
        assert!(self.world.query_mask(first | second).eq(having));
    }

    pub fn check_index<T: Part + Hash + Eq>(&mut self)
    where
        W: HasIndex<T>,
    {
        let mut holders =
            BTreeMap::from([0, 7].map(|number| (T::make(number.into()).value(), Vec::new())));
        for (&entity, row) in &self.naive.rows {
            row.values[T::KIND].inspect(|&value| holders.entry(value).or_default().push(entity));
        }
        for (value, mut expected) in holders {
            let value = T::new(value);
            assert_eq!(self.world.find(&value).collect::<Vec<_>>(), expected);
            expected.retain(|entity| !self.naive.is_disabled(&self.naive.rows[entity]));
            let found: Vec<_> =
                self.world.run_ref(|index: Indexed<T>| index.find(&value).collect());
            assert_eq!(found, expected);
        }
    }

    fn check_entity(&self, entity: Entity) {
        fn get<W: Has<T>, T: Part>(world: &W, entity: Entity) -> Option<u32> {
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
        W: Tracks<T>,
    {
        self.check_filter::<Added<T>>();
        self.check_filter::<Changed<T>>();
        self.check_filter::<AddedThisTick<T>>();
        self.check_filter::<ChangedThisTick<T>>();
        let (removed, expected) = (self.world.removed::<T>(), &self.naive.removed[T::KIND]);
        assert_eq!(removed.last_tick(), expected.closed, "{}", NAMES[T::KIND]);
        assert_eq!(removed.this_tick(), expected.open, "{}", NAMES[T::KIND]);
    }

    fn check_filter<F: Filter + Within<W>>(&self) {
        let found: Vec<_> = self.world.query_filtered::<Entity, F>().collect();
        assert_eq!(found, self.naive.matches::<Entity, F>(), "{}", std::any::type_name::<F>());
    }
}
