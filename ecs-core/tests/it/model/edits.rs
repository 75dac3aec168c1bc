//! Operations that change and despawn entities directly.

use super::Run;
use super::kits::{Kit, any_kits};
use super::parts::*;
use super::worlds::Subject;
use ecs_core::prelude::*;
use ecs_core::{Error, reflect};

impl<W: Subject> Run<'_, W> {
    pub fn insert_any(&mut self) {
        self.one_of(&any_kits!(insert));
    }

    pub fn remove_any(&mut self) {
        self.one_of(&any_kits!(remove));
    }

    /// Relations go to one target, or each to the entity before, which makes a chain.
    fn insert<K: Kit + Bundle<W>>(&mut self) {
        let (mut seed, chain) = (self.seed(K::shape()), self.choices.flip());
        for entity in self.entities() {
            let expected = self.naive.insert(entity, K::make(seed).values());
            assert_eq!(self.world.insert(entity, K::make(seed)), expected);
            seed.number += 1;
            if chain {
                seed.handles = [entity, seed.handles[0]];
            }
        }
    }

    fn remove<K: Kit + Bundle<W>>(&mut self) {
        let shape = K::shape();
        for entity in self.entities() {
            let (had, expected) = (self.world.has::<K>(entity), self.naive.remove(entity, shape));
            assert_eq!(had, matches!(expected, Ok(Some(_)) | Err(Error::Requirement { .. })));
            let removed = self.world.remove::<K>(entity);
            assert_eq!(removed.map(|kit| kit.map(|kit| kit.values())), expected);
        }
    }

    pub fn despawn(&mut self) {
        if self.choices.below(32) == 1 {
            self.world.despawn_all();
            return self.naive.despawn_all();
        }
        if self.choices.flip() {
            // Two stretches may overlap, and so repeat a handle.
            let batch = [self.entities(), self.entities()].concat();
            let alive = batch.iter().filter(|&&entity| self.naive.despawn(entity).is_ok()).count();
            return assert_eq!(self.world.despawn_batch(batch), alive);
        }
        for entity in self.entities() {
            assert_eq!(self.world.despawn(entity), self.naive.despawn(entity));
        }
    }

    /// Always with another value, since a write that changes nothing is left out.
    pub fn set_by_name(&mut self) {
        let entity = self.entity();
        let Some(row) = self.naive.rows.get_mut(&entity) else { return };
        let Some(speed) = row.values[Speed::KIND].map(|speed| speed + 1) else { return };
        row.set(Speed::KIND, speed);
        let place = reflect::Place::Component(entity, "speed");
        self.world.set_value(place, &reflect::Value::of(&Speed(speed)).unwrap()).unwrap();
    }

    pub fn get_mut_any(&mut self) {
        fn get_mut<W: Has<T>, T: Part>(run: &mut Run<'_, W>, entity: Entity) {
            if run.choices.flip() {
                let value = kept(T::KIND, run.choices.value());
                let row = run.naive.rows.get_mut(&entity).filter(|row| row.has(T::KIND));
                let written = run.world.get_mut::<T>(entity).map(|part| part.set(value));
                assert_eq!(written, row.map(|row| row.set(T::KIND, value)));
            }
        }
        let entity = self.entity();
        each_part!(get_mut(self, entity) for Place Speed Name Health Tag Cache Wide Body);
    }
}
