//! Operations that spawn entities directly: bundles, stamps and prefabs.

use super::kits::{ARCHETYPES, Kit, Stamp, whole_kits};
use super::naive::{Plan, check_requirements, present};
use super::parts::*;
use super::worlds::Subject;
use super::{BATCH, Run};
use ecs_core::Error;
use ecs_core::prelude::*;

impl<W: Subject> Run<'_, W> {
    pub fn spawn_any(&mut self) {
        self.one_of(&whole_kits!(spawn));
    }

    pub fn stamp_any(&mut self) {
        self.one_of(&[Self::stamp::<W::Mover>, Self::stamp::<W::Hero>, Self::stamp::<W::Giant>]);
    }

    fn expect_spawn(&mut self, spawned: Result<Entity, Error>, plan: &Plan) {
        assert_eq!(spawned, self.naive.spawn(plan));
        self.handles.extend(spawned);
    }

    /// How many more may be spawned, while the world stays small enough to check quickly.
    pub fn spare_room(&self) -> usize {
        self.world.room().min((8 * BATCH).saturating_sub(self.world.len()))
    }

    fn batch_size(&mut self) -> usize {
        self.choices.below(BATCH).min(self.spare_room())
    }

    fn spawn<K: Kit + Bundle<W>>(&mut self) {
        let seed = self.seed(K::shape());
        let plan = Plan::from(K::make(seed).values());
        let allowed = self.naive.check_spawn(&plan);
        match self.choices.below(4) {
            // Every way of spawning a bundle panics on that.
            _ if matches!(allowed, Err(Error::UnsetTarget { .. })) => {}
            0 => {
                let numbers = seed.number..seed.number + self.batch_size() as u32;
                let kits = numbers.map(|number| K::make(seed.numbered(number)));
                let spawned = self.world.spawn_batch(kits.clone());
                assert_eq!(spawned.len(), kits.len());
                for (entity, kit) in spawned.collect::<Vec<_>>().into_iter().zip(kits) {
                    self.expect_spawn(Ok(entity), &kit.values().into());
                }
            }
            1 if allowed.is_ok() => {
                let entity = self.world.spawn(K::make(seed));
                self.expect_spawn(Ok(entity), &plan);
            }
            _ => {
                let spawned = self.world.try_spawn(K::make(seed));
                assert!(spawned.as_ref().err().is_none_or(|Full(kit)| kit.values() == plan.values));
                self.expect_spawn(spawned.map_err(Error::from), &plan);
            }
        }
    }

    fn stamp<A: Stamp>(&mut self)
    where
        W: HasArchetype<A>,
    {
        let (plan, place) = (self.naive.plan(A::INDEX), self.choices.value());
        assert_eq!(W::archetypes()[A::INDEX].tree_size(), plan.size());
        match self.choices.below(3) {
            0 => {
                let count = self.batch_size() / plan.size();
                let spawned = self.world.stamp_many::<A>(count, |i, a| *a.place() = i as u32);
                let spawned: Vec<_> = spawned.collect();
                assert_eq!(spawned.len(), count);
                for (entity, place) in spawned.into_iter().zip(0..) {
                    self.expect_spawn(Ok(entity), &plan.clone().placed(place));
                }
            }
            1 if self.world.room() >= plan.size() => {
                let entity = self.world.stamp_with::<A>(|a| *a.place() = place);
                self.expect_spawn(Ok(entity), &plan.placed(place));
            }
            _ => {
                let spawned = self.world.try_stamp::<A>().map_err(Error::from);
                self.expect_spawn(spawned, &plan);
            }
        }
    }

    /// A prefab from any source, after a few edits, and what it should hold.
    pub fn prefab(&mut self) -> (Prefab<W>, Plan) {
        let (prefab, plan) = match self.choices.below(8) {
            index @ 0..4 => {
                (self.world.template_prefab(ARCHETYPES[index]), Some(self.naive.plan(index)))
            }
            4 | 5 => {
                let entity = self.entity();
                let values = self.naive.rows.get(&entity).map(|row| self.naive.copied(row.values));
                (self.world.entity_prefab(entity), values.map(Plan::from))
            }
            _ => (None, None),
        };
        assert_eq!(prefab.is_some(), plan.is_some());
        let (mut prefab, mut plan) = (prefab.unwrap_or_default(), plan.unwrap_or_default());

        fn edit<W: Subject + Has<T>, T: Part + Bundle<W>>(
            run: &mut Run<'_, W>,
            prefab: &mut Prefab<W>,
            values: &mut Values,
        ) {
            match (run.choices.value() as usize + 3 * T::KIND) % 9 {
                0 | 1 => {
                    // The design does not say what a tree that names its own members does.
                    let mut seed = run.seed(T::shape());
                    if run.naive.places.is_to_come(seed.handles[0]) {
                        seed.handles[0] = Entity::DANGLING;
                    }
                    let part = T::make(seed);
                    part.write(values);
                    prefab.insert(part);
                }
                2 => assert_eq!(prefab.remove::<T>().map(|v| v.value()), values[T::KIND].take()),
                _ => assert_eq!(prefab.get::<T>().map(T::value), values[T::KIND]),
            }
        }
        each_part!(edit(self, &mut prefab, &mut plan.values));
        if self.choices.flip() {
            (prefab, plan.values) = (prefab.clone(), self.naive.copied(plan.values));
        }

        assert_eq!(prefab.check(), check_requirements(plan.values));
        assert_eq!(prefab.tree_size(), plan.size());
        let names = present(plan.values).map(|(kind, _)| NAMES[kind]);
        assert!(prefab.mask().iter().map(|info| info.name()).eq(names));
        (prefab, plan)
    }

    pub fn spawn_prefab(&mut self) {
        let (prefab, plan) = self.prefab();
        let spawned = self.world.spawn_prefab(prefab);
        assert_eq!(spawned, self.expect_prefab(&plan));
    }

    /// What spawning a prefab should give.
    pub fn expect_prefab(&mut self, plan: &Plan) -> Result<Entity, Error> {
        let spawned = self.naive.spawn(plan);
        self.handles.extend(spawned);
        spawned.inspect_err(|_| self.naive.discard(Entity::DANGLING, plan.values))
    }
}
