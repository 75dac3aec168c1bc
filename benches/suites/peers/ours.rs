//! This library's side of the workloads, through its public API alone.
//!
//! The file is compiled once for each sort of world. Its parent module gives the `NAME`, the
//! `prelude`, the `world!` macro that declares the world, and the way to `settle` it.

use super::{NAME, prelude::*, settle};
use bench_peers::components::{bundle::Full, bundle::*, *};
use bench_peers::{Ages, Digest, Handle, Idiom, Library, Operation, Reshapes, Spawn, Systems};
use bench_peers::{bundles, components, impl_ages, systems};

macro_rules! declare_world {
    ($($field:ident: $C:ident,)*) => {
        world! {
            pub struct World {
                components { $($field: $C,)* }
                archetypes {
                    Stamped {
                        transform: Transform::nth(0),
                        position: Position::nth(0),
                        rotation: Rotation::nth(0),
                        velocity: Velocity::nth(0),
                    }
                }
            }
        }
    };
}
components!(declare_world);

pub struct Ours {
    world: World,
    idiom: Idiom,
}

macro_rules! impl_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        impl Systems for Ours { $(
            fn $system(&mut self) {
                type Terms<'a> = ($(&'a $($mut)? $C,)+);
                if self.idiom == Idiom::ForLoop {
                    for ($($field,)+) in self.world.query_mut::<Terms>() {
                        systems::$system($($field),+);
                    }
                } else {
                    let query = self.world.query_mut::<Terms>();
                    query.for_each(|($($field,)+)| systems::$system($($field),+));
                }
            }
        )* }
    };
}
systems!(impl_systems);

macro_rules! impl_spawn {
    ($($Bundle:ident $fields:tt)*) => { $(
        impl Spawn<$Bundle> for Ours {
            type Handle = Entity;

            fn spawn(
                &mut self,
                count: usize,
                make: impl Fn(usize) -> $Bundle,
                mut keep: impl FnMut(usize, Entity),
            ) {
                if self.idiom == Idiom::OneByOne {
                    return (0..count).for_each(|i| keep(i, self.world.spawn(make(i))));
                }
                let spawned = self.world.spawn_batch((0..count).map(make));
                spawned.enumerate().for_each(|(i, entity)| keep(i, entity));
            }
        }
    )* };
}
bundles!(impl_spawn);

impl Library for Ours {
    const NAME: &'static str = NAME;

    fn idioms(operation: Operation) -> &'static [Idiom] {
        match operation {
            Operation::Iterate => &[Idiom::ForEach],
            _ => &[Idiom::Usual],
        }
    }

    fn new(idiom: Idiom) -> Self {
        Self { world: World::new(), idiom }
    }

    fn stamp(&mut self, count: usize) {
        self.world.stamp_many::<Stamped>(count, |_, _| {});
    }

    fn settle(&mut self) {
        settle(&mut self.world);
    }

    fn despawn(&mut self, entities: &[Entity]) {
        if self.idiom == Idiom::OneByOne {
            entities.iter().for_each(|&entity| self.world.despawn(entity).unwrap());
        } else {
            assert_eq!(self.world.despawn_batch(entities.iter().copied()), entities.len());
        }
    }

    fn look_up(&mut self, entities: &[Entity], mut visit: impl FnMut(&Position)) {
        let view = self.world.view::<&Position, ()>();
        for &entity in entities {
            visit(view.get(entity).unwrap());
        }
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => { $(
                for value in self.world.query::<&$C>() {
                    digest.add(value);
                }
            )* };
        }
        components!(add);
        digest
    }
}

impl Reshapes for Ours {
    fn launch(&mut self, launches: &[(Entity, Velocity)]) {
        for &(entity, velocity) in launches {
            self.world.insert(entity, velocity).unwrap();
        }
    }

    fn halt(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.remove::<Velocity>(entity).unwrap().unwrap();
        }
    }

    fn poison(&mut self, entities: &[Entity], poison: Poison) {
        for &entity in entities {
            self.world.insert(entity, poison).unwrap();
        }
    }

    fn cure(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.remove::<Poison>(entity).unwrap().unwrap();
        }
    }
}

impl_ages!(Ours);
