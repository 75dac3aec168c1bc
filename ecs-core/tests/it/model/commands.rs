//! A system that gives a series of commands.
//!
//! The model applies each at once, but frees slots only at the end. Commands that would panic are
//! left out.

use super::Run;
use super::kits::{Kit, Stamp, any_kits, whole_kits};
use super::naive::Plan;
use super::parts::*;
use super::worlds::Subject;
use ecs_core::Error;
use ecs_core::prelude::*;

type Command<W> = Box<dyn FnOnce(&mut Commands<'_, W>)>;

impl<W: Subject> Run<'_, W> {
    pub fn commands(&mut self) {
        let before = self.naive.matches::<Entity, ()>();
        let mut plan = Vec::<Command<W>>::new();
        // Prefabs copy the world as it is, so they are made before the model moves on.
        let mut prefab = Some(self.prefab());
        self.naive.in_commands = true;
        for _ in 0..self.choices.below(12) {
            plan.extend(match self.choices.below(7) {
                0 => self.one_of(&whole_kits!(plan_spawn)),
                1 => self.one_of(&[
                    Self::plan_stamp::<W::Mover>,
                    Self::plan_stamp::<W::Hero>,
                    Self::plan_stamp::<W::Giant>,
                ]),
                2 => prefab.take().map(|(prefab, plan)| self.plan_prefab(prefab, &plan)),
                3 | 4 => self.one_of(&any_kits!(plan_insert)),
                5 => self.one_of(&any_kits!(plan_remove)),
                _ => {
                    let entity = self.subject();
                    self.naive.despawn(entity).ok();
                    let despawn: Command<W> = Box::new(move |commands| commands.despawn(entity));
                    Some(despawn)
                }
            });
        }
        self.naive.in_commands = false;
        self.naive.places.free_slots();

        self.world.run(|all: Query<Entity>, mut commands: Commands<W>| {
            plan.into_iter().for_each(|command| command(&mut commands));
            assert!(all.iter().eq(before), "a command applied before the system returned");
        });
    }

    /// Often the newest handle, whose entity may exist only as a command.
    fn subject(&mut self) -> Entity {
        let newest = self.handles.last().copied().filter(|_| self.choices.flip());
        newest.unwrap_or_else(|| self.popular())
    }

    fn kit<K: Kit>(&mut self) -> K {
        let mut seed = self.seed(K::shape());
        seed.handles[0] = self.subject();
        K::make(seed)
    }

    fn reserve(&mut self, plan: &Plan) -> Option<Entity> {
        self.naive.spawn(plan).ok().inspect(|&entity| self.handles.push(entity))
    }

    fn plan_spawn<K: Kit + Bundle<W>>(&mut self) -> Option<Command<W>> {
        let kit = self.kit::<K>();
        let entity = self.reserve(&kit.values().into())?;
        Some(Box::new(move |commands| assert_eq!(commands.spawn(kit), entity)))
    }

    fn plan_stamp<A: Stamp>(&mut self) -> Option<Command<W>>
    where
        W: HasArchetype<A>,
    {
        let mut plan = self.naive.plan(A::INDEX);
        let place = self.choices.flip().then(|| self.choices.value());
        plan.values[Place::KIND] = place.or(plan.values[Place::KIND]);
        let entity = self.reserve(&plan)?;
        Some(Box::new(move |commands| {
            let stamped = match place {
                Some(place) => commands.stamp_with::<A>(move |a| *a.place() = place),
                None => commands.stamp::<A>(),
            };
            assert_eq!(stamped, entity);
        }))
    }

    fn plan_prefab(&mut self, prefab: Prefab<W>, plan: &Plan) -> Command<W> {
        let expected = self.expect_prefab(plan);
        Box::new(move |commands| assert_eq!(commands.spawn_prefab(prefab), expected))
    }

    fn plan_insert<K: Kit + Bundle<W>>(&mut self) -> Option<Command<W>> {
        let (entity, kit) = (self.subject(), self.kit::<K>());
        if !matches!(self.naive.check_insert(entity, kit.values()), Ok(()) | Err(Error::Dead(_))) {
            return None;
        }
        self.naive.insert(entity, kit.values()).ok();
        Some(Box::new(move |commands| commands.insert(entity, kit)))
    }

    fn plan_remove<K: Kit + Bundle<W>>(&mut self) -> Option<Command<W>> {
        let entity = self.subject();
        let held = self.naive.rows.get(&entity).map(|row| row.values).unwrap_or_default();
        let shape = K::shape();
        match self.naive.remove(entity, std::array::from_fn(|kind| shape[kind].and(held[kind]))) {
            Err(Error::Requirement { .. }) => return None,
            Ok(Some(taken)) => self.naive.discard(entity, taken),
            _ => {}
        }
        Some(Box::new(move |commands| commands.remove::<K>(entity)))
    }
}
