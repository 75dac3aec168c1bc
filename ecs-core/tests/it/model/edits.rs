//! Operations that spawn, change and despawn entities directly.

use super::naive::{check_requirements, present};
use super::world::*;
use super::{BATCH, Run};
use ecs_core::Error;
use ecs_core::prelude::*;

/// A generic method, for each bundle that makes a whole entity.
macro_rules! whole_kits {
    ($method:ident) => {
        [
            Self::$method::<()>,
            Self::$method::<Place>,
            Self::$method::<(Place, Cache)>,
            Self::$method::<(Speed, Place)>,
            Self::$method::<(Name, Tag)>,
            Self::$method::<((Health, Wide), (Name, Place))>,
            Self::$method::<(Hero, Cache)>,
        ]
    };
}

/// A generic method, for each bundle that is inserted or removed.
macro_rules! any_kits {
    ($method:ident) => {
        [
            Self::$method::<()>,
            Self::$method::<Place>,
            Self::$method::<Speed>,
            Self::$method::<Name>,
            Self::$method::<Health>,
            Self::$method::<Tag>,
            Self::$method::<Cache>,
            Self::$method::<Wide>,
            Self::$method::<(Name, Health)>,
            Self::$method::<Mover>,
            Self::$method::<Hero>,
        ]
    };
}

pub(super) use {any_kits, whole_kits};

impl Run<'_> {
    pub fn one_of<R>(&mut self, steps: &[fn(&mut Self) -> R]) -> R {
        self.choices.pick(steps)(self)
    }

    pub fn spawn_any(&mut self) {
        self.one_of(&whole_kits!(spawn));
    }

    pub fn stamp_any(&mut self) {
        self.one_of(&[Self::stamp::<Mover>, Self::stamp::<Hero>]);
    }

    pub fn insert_any(&mut self) {
        self.one_of(&any_kits!(insert));
    }

    pub fn remove_any(&mut self) {
        self.one_of(&any_kits!(remove));
    }

    fn expect_spawn(&mut self, spawned: Result<Entity, Error>, values: Values) {
        assert_eq!(spawned, self.naive.spawn(values));
        self.handles.extend(spawned);
    }

    /// As many as fit, while the world stays small enough to check quickly.
    fn batch_size(&mut self) -> u32 {
        let room = self.world.room().min((8 * BATCH).saturating_sub(self.world.len()));
        self.choices.below(BATCH).min(room) as u32
    }

    fn spawn<K: Kit>(&mut self) {
        let value = self.choices.value();
        match self.choices.below(4) {
            0 => {
                let numbers = value..value + self.batch_size();
                let spawned = self.world.spawn_batch(numbers.clone().map(K::make));
                assert_eq!(spawned.len(), numbers.len());
                for (entity, number) in spawned.collect::<Vec<_>>().into_iter().zip(numbers) {
                    self.expect_spawn(Ok(entity), K::make(number).values());
                }
            }
            1 if self.world.room() > 0 => {
                let entity = self.world.spawn(K::make(value));
                self.expect_spawn(Ok(entity), K::make(value).values());
            }
            _ => {
                let values = K::make(value).values();
                let spawned = self.world.try_spawn(K::make(value));
                assert!(spawned.as_ref().err().is_none_or(|Full(kit)| kit.values() == values));
                self.expect_spawn(spawned.map_err(Error::from), values);
            }
        }
    }

    fn stamp<A: Stamp>(&mut self)
    where
        World: HasArchetype<A>,
    {
        let (template, place) = (self.naive.templates[A::INDEX], self.choices.value());
        let placed = |place| {
            let mut values = template;
            values[Place::KIND] = Some(place);
            values
        };
        match self.choices.below(3) {
            0 => {
                let count = self.batch_size() as usize;
                let spawned = self.world.stamp_many::<A>(count, |i, a| *a.place() = i as u32);
                let spawned: Vec<_> = spawned.collect();
                assert_eq!(spawned.len(), count);
                for (entity, place) in spawned.into_iter().zip(0..) {
                    self.expect_spawn(Ok(entity), placed(place));
                }
            }
            1 if self.world.room() > 0 => {
                let entity = self.world.stamp_with::<A>(|a| *a.place() = place);
                self.expect_spawn(Ok(entity), placed(place));
            }
            _ => {
                let spawned = self.world.try_stamp::<A>().map_err(Error::from);
                self.expect_spawn(spawned, template);
            }
        }
    }

    /// A prefab from any source, after a few edits, and what it should hold.
    pub fn prefab(&mut self) -> (Prefab<World>, Values) {
        let (mut prefab, mut values) = match self.choices.below(4) {
            0 => (self.world.template_prefab(Mover::NAME), Some(self.naive.templates[0])),
            1 => (self.world.template_prefab(Hero::NAME), Some(self.naive.templates[1])),
            2 => {
                let entity = self.entity();
                let row = self.naive.rows.get(&entity);
                (self.world.entity_prefab(entity), row.map(|row| row.values))
            }
            _ => (None, None),
        };
        assert_eq!(prefab.is_some(), values.is_some());
        let (prefab, values) = (prefab.get_or_insert_default(), values.get_or_insert_default());

        fn edit<T: Part + Kit>(prefab: &mut Prefab<World>, values: &mut Values, choice: u32)
        where
            World: Has<T>,
        {
            match (choice as usize + 3 * T::KIND) % 7 {
                0 | 1 => {
                    prefab.insert(T::new(choice));
                    values[T::KIND] = Some(kept(T::KIND, choice));
                }
                2 => assert_eq!(prefab.remove::<T>().map(|v| v.value()), values[T::KIND].take()),
                _ => assert_eq!(prefab.get::<T>().map(T::value), values[T::KIND]),
            }
        }
        each_part!(edit(prefab, values, self.choices.value()));

        assert_eq!(prefab.check(), check_requirements(*values));
        let names = present(*values).map(|(kind, _)| NAMES[kind]);
        assert!(prefab.mask().iter().map(|info| info.name()).eq(names));
        (if self.choices.flip() { prefab.clone() } else { std::mem::take(prefab) }, *values)
    }

    pub fn spawn_prefab(&mut self) {
        let (prefab, values) = self.prefab();
        let spawned = self.world.spawn_prefab(prefab);
        self.expect_spawn(spawned, values);
    }

    fn insert<K: Kit>(&mut self) {
        for (entity, value) in self.entities().into_iter().zip(self.choices.value()..) {
            let expected = self.naive.insert(entity, K::make(value).values());
            assert_eq!(self.world.insert(entity, K::make(value)), expected);
        }
    }

    fn remove<K: Kit>(&mut self) {
        let shape = K::make(0).values();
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
            let all: Vec<_> = self.naive.rows.keys().copied().collect();
            return all.into_iter().for_each(|entity| self.naive.despawn(entity).unwrap());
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

    pub fn get_mut_any(&mut self) {
        fn get_mut<T: Part>(run: &mut Run<'_>, entity: Entity)
        where
            World: Has<T>,
        {
            if run.choices.flip() {
                let value = kept(T::KIND, run.choices.value());
                let row = run.naive.rows.get_mut(&entity).filter(|row| row.has(T::KIND));
                let written = run.world.get_mut::<T>(entity).map(|part| part.set(value));
                assert_eq!(written, row.map(|row| row.set(T::KIND, value)));
            }
        }
        let entity = self.entity();
        each_part!(get_mut(self, entity));
    }
}
