//! bevy_ecs: archetype tables, with the status in a sparse set. Queries are cached, and writes
//! bypass change detection, which nobody else is paying for.

use crate::components::*;
use crate::systems::over_slices;
use crate::*;
use bevy_ecs::change_detection::{ContiguousMut, DetectChangesMut, Mut};
use bevy_ecs::prelude::{Entity, QueryState, World};

pub struct Bevy {
    world: World,
    idiom: Idiom,
    queries: Queries,
    positions: QueryState<&'static Position>,
}

/// A query's item as a plain reference.
pub(crate) trait Untracked {
    type Plain<'a>
    where
        Self: 'a;

    fn untracked(&mut self) -> Self::Plain<'_>;
}

impl<T: ?Sized> Untracked for &T {
    type Plain<'a>
        = &'a T
    where
        Self: 'a;

    fn untracked(&mut self) -> &T {
        self
    }
}

impl<T> Untracked for Mut<'_, T> {
    type Plain<'a>
        = &'a mut T
    where
        Self: 'a;

    fn untracked(&mut self) -> &mut T {
        self.bypass_change_detection()
    }
}

impl<T> Untracked for ContiguousMut<'_, T> {
    type Plain<'a>
        = &'a mut [T]
    where
        Self: 'a;

    fn untracked(&mut self) -> &mut [T] {
        self.bypass_change_detection()
    }
}

macro_rules! impl_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        struct Queries {
            $($system: QueryState<($(&'static $($mut)? $C,)+)>,)*
        }

        impl Queries {
            fn new(world: &mut World) -> Self {
                Self { $($system: world.query(),)* }
            }
        }

        impl Systems for Bevy { $(
            fn $system(&mut self) {
                let query = &mut self.queries.$system;
                // A query that names a sparse set has no columns to offer.
                if self.idiom != Idiom::ForEach
                    && let Ok(tables) = query.contiguous_iter_mut(&mut self.world)
                {
                    for ($(mut $field,)+) in tables {
                        over_slices!(systems::$system, $($field.untracked()),+);
                    }
                    return;
                }
                query
                    .iter_mut(&mut self.world)
                    .for_each(|($(mut $field,)+)| systems::$system($($field.untracked()),+));
            }
        )* }
    };
}
systems!(impl_systems);

impl<B: bevy_ecs::bundle::Bundle<Effect: bevy_ecs::bundle::NoBundleEffect>> Spawn<B> for Bevy {
    type Handle = Entity;

    fn spawn(
        &mut self,
        count: usize,
        make: impl Fn(usize) -> B,
        mut keep: impl FnMut(usize, Entity),
    ) {
        if self.idiom == Idiom::OneByOne {
            return (0..count).for_each(|i| keep(i, self.world.spawn(make(i)).id()));
        }
        let spawned = self.world.spawn_batch((0..count).map(make));
        spawned.enumerate().for_each(|(i, entity)| keep(i, entity));
    }
}

impl Library for Bevy {
    const NAME: &'static str = "bevy_ecs";

    fn idioms(operation: Operation) -> &'static [Idiom] {
        match operation {
            Operation::Iterate => &[Idiom::ForEach, Idiom::Columns],
            _ => &[Idiom::Usual],
        }
    }

    fn new(idiom: Idiom) -> Self {
        let mut world = World::new();
        Self { queries: Queries::new(&mut world), positions: world.query(), world, idiom }
    }

    fn despawn(&mut self, entities: &[Entity]) {
        // The world logs every removal until this is called, as an app does once a frame.
        self.world.clear_trackers();
        for &entity in entities {
            assert!(self.world.despawn(entity));
        }
    }

    fn look_up(&mut self, entities: &[Entity], mut visit: impl FnMut(&Position)) {
        let query = self.positions.query(&self.world);
        for &entity in entities {
            visit(query.get(entity).unwrap());
        }
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => {
                $(self.world.query::<&$C>().iter(&self.world).for_each(|value| digest.add(value));)*
            };
        }
        components!(add);
        digest
    }
}

impl Reshapes for Bevy {
    fn launch(&mut self, launches: &[(Entity, Velocity)]) {
        self.world.insert_batch(launches.iter().copied());
    }

    fn halt(&mut self, entities: &[Entity]) {
        self.world.clear_trackers();
        for &entity in entities {
            self.world.entity_mut(entity).remove::<Velocity>();
        }
    }

    fn poison(&mut self, entities: &[Entity], poison: Poison) {
        self.world.insert_batch(entities.iter().map(|&entity| (entity, poison)));
    }

    fn cure(&mut self, entities: &[Entity]) {
        self.world.clear_trackers();
        for &entity in entities {
            self.world.entity_mut(entity).remove::<Poison>();
        }
    }
}
