//! The small game in bevy_ecs. Queries are cached, and writes bypass change detection, except in the
//! row that is about it.

use super::{Defers, Game, ShipParts, THREADS, Threads, Tracking, spark, systems};
use crate::components::*;
use crate::libraries::bevy::Untracked;
use crate::systems::over_slices;
use crate::{Digest, Idiom};
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use std::iter::zip;
use std::ops::Range;

pub struct Bevy {
    world: World,
    idiom: Idiom,
    queries: Queries,
    drifters: QueryState<(&'static mut Position, Option<&'static Velocity>)>,
    ships: QueryState<ShipParts<'static>>,
    sparks: QueryState<Entity, With<Data>>,
    transforms: QueryState<&'static mut Transform>,
    commands: CommandQueue,
    group: Schedule,
}

macro_rules! declare_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        struct Queries {
            $($system: QueryState<($(&'static $($mut)? $C,)+)>,)*
        }

        impl Queries {
            fn new(world: &mut World) -> Self {
                Self { $($system: world.query(),)* }
            }
        }

        fn tick(Bevy { world, idiom, queries, .. }: &mut Bevy) { $(
            if *idiom == Idiom::Columns {
                for ($(mut $field,)+) in queries.$system.contiguous_iter_mut(world).unwrap() {
                    over_slices!(systems::$system, $($field.untracked()),+);
                }
            } else {
                let query = queries.$system.iter_mut(world);
                query.for_each(|($(mut $field,)+)| systems::$system($($field.untracked()),+));
            }
        )* }
    };
}
crate::small_systems!(declare_systems);

fn add_all<C: Component + serde::Serialize>(world: &mut World, digest: &mut Digest) {
    world.query::<&C>().iter(world).for_each(|value| digest.add(value));
}

impl Game for Bevy {
    const NAME: &'static str = "bevy_ecs";
    const IDIOMS: &'static [Idiom] = &[Idiom::ForEach, Idiom::Columns];
    type Handle = Entity;

    fn new(idiom: Idiom) -> Self {
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(THREADS).build());
        let (mut world, mut group) = (World::new(), Schedule::default());
        if idiom == Idiom::Split {
            group.add_systems((
                |mut all: Query<&mut Transform>| {
                    all.par_iter_mut().for_each(|mut it| systems::tumble(it.untracked()));
                },
                |mut all: Query<&mut Rotation>| {
                    all.par_iter_mut().for_each(|mut it| systems::wobble(it.untracked()));
                },
            ));
        } else {
            group.add_systems((
                |mut all: Query<&mut Transform>| {
                    all.iter_mut().for_each(|mut it| systems::tumble(it.untracked()));
                },
                |mut all: Query<&mut Rotation>| {
                    all.iter_mut().for_each(|mut it| systems::wobble(it.untracked()));
                },
            ));
        }
        Self {
            queries: Queries::new(&mut world),
            drifters: world.query(),
            ships: world.query(),
            sparks: world.query_filtered(),
            transforms: world.query(),
            commands: CommandQueue::default(),
            world,
            idiom,
            group,
        }
    }

    fn spawn(&mut self, kind: usize, n: usize) -> Entity {
        macro_rules! spawn {
            ($($number:literal $Kind:ident($($field:ident: $C:ident),+))*) => {
                match kind { $($number => self.world.spawn(($($C::nth(n),)+)).id(),)* _ => unreachable!() }
            };
        }
        crate::small_kinds!(spawn)
    }

    fn despawn(&mut self, _: usize, entity: Entity) {
        assert!(self.world.despawn(entity));
    }

    fn tick(&mut self) {
        tick(self);
    }

    fn drift(&mut self) {
        if self.idiom != Idiom::Columns {
            let query = self.drifters.iter_mut(&mut self.world);
            return query.for_each(|(mut position, it)| systems::drift(position.untracked(), it));
        }
        for (mut positions, velocities) in
            self.drifters.contiguous_iter_mut(&mut self.world).unwrap()
        {
            let positions = positions.untracked();
            match velocities {
                Some(velocities) => zip(positions, velocities)
                    .for_each(|(position, velocity)| systems::drift(position, Some(velocity))),
                None => positions.iter_mut().for_each(|it| systems::drift(it, None)),
            }
        }
    }

    fn look_up(&mut self, ships: &[Entity], mut visit: impl FnMut(ShipParts)) {
        let query = self.ships.query(&self.world);
        ships.iter().for_each(|&ship| visit(query.get(ship).unwrap()));
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => { $(add_all::<$C>(&mut self.world, &mut digest);)* };
        }
        crate::small_components!(add);
        digest
    }
}

impl Defers for Bevy {
    fn replace_sparks(&mut self, numbers: Range<usize>) {
        let mut commands = Commands::new(&mut self.commands, &self.world);
        self.sparks.iter(&self.world).for_each(|entity| commands.entity(entity).despawn());
        commands.spawn_batch(numbers.map(spark));
        self.commands.apply(&mut self.world);
        self.world.clear_trackers();
    }
}

impl Threads for Bevy {
    fn tumble_in_parallel(&mut self) {
        self.transforms
            .par_iter_mut(&mut self.world)
            .for_each(|mut it| systems::tumble(it.untracked()));
    }

    fn run_group(&mut self) {
        self.group.run(&mut self.world);
    }
}

#[derive(Message)]
struct Hit(u32);

pub struct Tracked {
    world: World,
    victims: QueryState<(&'static mut Health, &'static Data)>,
    changed: QueryState<(&'static mut Rotation, &'static Health), Changed<Health>>,
    hits: Messages<Hit>,
    cursor: MessageCursor<Hit>,
}

impl Tracking for Tracked {
    const NAME: &'static str = Bevy::NAME;

    fn new(count: usize) -> Self {
        let mut world = World::new();
        world.spawn_batch((0..count).map(|n| (Health::nth(n), Data::nth(n), Rotation::nth(n))));
        world.clear_trackers();
        let (victims, changed) = (world.query(), world.query_filtered());
        Self {
            world,
            victims,
            changed,
            hits: Messages::default(),
            cursor: MessageCursor::default(),
        }
    }

    fn frame(&mut self, frame: u32) -> u64 {
        self.victims.iter_mut(&mut self.world).for_each(|(mut health, data)| {
            if systems::is_hit(data, frame) {
                health.0 -= 1.0;
                self.hits.write(Hit(data.0 as u32));
            }
        });
        let changed = self.changed.iter_mut(&mut self.world);
        changed.for_each(|(mut rotation, health)| rotation.untracked().0.x = health.0);
        let heard = self.cursor.read(&self.hits).map(|hit| u64::from(hit.0)).sum();
        self.hits.update();
        self.world.clear_trackers();
        heard
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        add_all::<Health>(&mut self.world, &mut digest);
        add_all::<Rotation>(&mut self.world, &mut digest);
        digest
    }
}
