//! A system that gives a series of commands.
//!
//! The model applies each at once, but frees slots only at the end. Commands that would panic are
//! left out.

use super::Run;
use super::edits::{any_kits, whole_kits};
use super::world::*;
use ecs_core::Error;
use ecs_core::prelude::*;

type Command = Box<dyn FnOnce(&mut Commands<'_, World>)>;

impl Run<'_> {
    pub fn commands(&mut self) {
        let before: Vec<_> = self.naive.rows.keys().copied().collect();
        let (mut plan, mut killed) = (Vec::<Command>::new(), Vec::new());
        // Prefabs copy the world as it is, so they are made before the model moves on.
        let mut prefab = Some(self.prefab());
        for _ in 0..self.choices.below(12) {
            plan.extend(match self.choices.below(6) {
                0 => self.one_of(&whole_kits!(plan_spawn)),
                1 => self.one_of(&[Self::plan_stamp::<Mover>, Self::plan_stamp::<Hero>]),
                2 => prefab.take().map(|(prefab, values)| self.plan_prefab(prefab, values)),
                3 => self.one_of(&any_kits!(plan_insert)),
                4 => self.one_of(&any_kits!(plan_remove)),
                _ => {
                    let entity = self.target();
                    killed.extend(self.naive.kill(entity).map(|()| entity));
                    let despawn: Command = Box::new(move |commands| commands.despawn(entity));
                    Some(despawn)
                }
            });
        }
        killed.into_iter().for_each(|entity| self.naive.slots.release(entity));

        self.world.run(|all: Query<Entity>, mut commands: Commands<World>| {
            plan.into_iter().for_each(|command| command(&mut commands));
            assert!(all.iter().eq(before), "a command applied before the system returned");
        });
    }

    /// Often the newest handle, whose entity may exist only as a command.
    fn target(&mut self) -> Entity {
        let newest = self.handles.last().copied().filter(|_| self.choices.flip());
        newest.unwrap_or_else(|| self.entity())
    }

    fn reserve(&mut self, values: Values) -> Result<Entity, Error> {
        self.naive.spawn(values).inspect(|&entity| self.handles.push(entity))
    }

    fn plan_spawn<K: Kit>(&mut self) -> Option<Command> {
        let kit = K::make(self.choices.value());
        let entity = self.reserve(kit.values()).ok()?;
        Some(Box::new(move |commands| assert_eq!(commands.spawn(kit), entity)))
    }

    fn plan_stamp<A: Stamp>(&mut self) -> Option<Command>
    where
        World: HasArchetype<A>,
    {
        let mut values = self.naive.templates[A::INDEX];
        let place = self.choices.flip().then(|| *values[Place::KIND].insert(self.choices.value()));
        let entity = self.reserve(values).ok()?;
        Some(Box::new(move |commands| {
            let stamped = match place {
                Some(place) => commands.stamp_with::<A>(move |a| *a.place() = place),
                None => commands.stamp::<A>(),
            };
            assert_eq!(stamped, entity);
        }))
    }

    fn plan_prefab(&mut self, prefab: Prefab<World>, values: Values) -> Command {
        let expected = self.reserve(values);
        Box::new(move |commands| assert_eq!(commands.spawn_prefab(prefab), expected))
    }

    fn plan_insert<K: Kit>(&mut self) -> Option<Command> {
        let (entity, kit) = (self.target(), K::make(self.choices.value()));
        match self.naive.insert(entity, kit.values()) {
            Err(Error::Requirement { .. }) => None,
            _ => Some(Box::new(move |commands| commands.insert(entity, kit))),
        }
    }

    fn plan_remove<K: Kit>(&mut self) -> Option<Command> {
        let entity = self.target();
        match self.naive.remove(entity, K::make(0).values()) {
            Err(Error::Requirement { .. }) => None,
            _ => Some(Box::new(move |commands| commands.remove::<K>(entity))),
        }
    }
}
