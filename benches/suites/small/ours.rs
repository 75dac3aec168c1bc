//! This library's side of the small game, for a plain and for a compactable world.

use bench_peers::components::*;
use bench_peers::small::{Defers, Game, ShipParts, SmallWorkload, Threads, Tracking};
use bench_peers::small::{spark, systems};
use bench_peers::{Digest, Entry, Idiom};
use benches::{COMPACTABLE, OURS};
use ecs_core::prelude::*;
use std::ops::Range;

struct Hit(u32);

macro_rules! declare_game {
    ($($number:literal $Kind:ident($($field:ident: $C:ident),+))*) => {
        fn spawn<W>(world: &mut W, kind: usize, n: usize) -> Entity
        where
            W: Has<Position> + Has<Velocity> + Has<Rotation> + Has<Health> + Has<Transform>,
        {
            match kind { $($number => world.spawn(($($C::nth(n),)+)),)* _ => unreachable!() }
        }
    };
}
bench_peers::small_kinds!(declare_game);

macro_rules! declare_tick {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        fn tick<W: Has<Position> + Has<Velocity> + Has<Rotation> + Has<Health>>(world: &mut W) { $(
            world.run(|mut query: Query<($(&$($mut)? $C,)+)>| {
                query.for_each(|($($field,)+)| systems::$system($($field),+));
            });
        )* }
    };
}
bench_peers::small_systems!(declare_tick);

fn add_all<C: serde::Serialize + 'static>(world: &impl Has<C>, digest: &mut Digest) {
    for value in world.query::<&C>() {
        digest.add(value);
    }
}

macro_rules! contender {
    ($module:ident, $name:expr, [$($attribute:tt)*], $settle:expr) => {
        pub mod $module {
            use super::*;

            pub fn entries(workload: SmallWorkload) -> Vec<Entry> {
                let mut entries = workload.entries::<Ours>();
                entries.extend(workload.deferred_entry::<Ours>());
                entries.extend(workload.threaded_entries::<Ours>());
                entries.extend(workload.tracking_entry::<Tracked>());
                entries
            }

            define_world! {
                $($attribute)*
                struct World {
                    components {
                        position: Position, velocity: Velocity, rotation: Rotation, health: Health,
                        transform: Transform, data: Data,
                    }
                }
            }

            struct Ours {
                world: World,
                group: Schedule<World>,
            }

            impl Game for Ours {
                const NAME: &'static str = $name;
                type Handle = Entity;

                fn new(idiom: Idiom) -> Self {
                    let group = match idiom {
                        Idiom::Split => Schedule::new().parallel((
                            |mut all: Query<&mut Transform>| all.iter_mut().par_for_each(systems::tumble),
                            |mut all: Query<&mut Rotation>| all.iter_mut().par_for_each(systems::wobble),
                        )),
                        _ => Schedule::new().parallel((
                            |mut all: Query<&mut Transform>| all.for_each(systems::tumble),
                            |mut all: Query<&mut Rotation>| all.for_each(systems::wobble),
                        )),
                    };
                    Self { world: World::new(), group }
                }

                fn spawn(&mut self, kind: usize, n: usize) -> Entity {
                    spawn(&mut self.world, kind, n)
                }

                fn despawn(&mut self, _: usize, entity: Entity) {
                    self.world.despawn(entity).unwrap();
                }

                fn settle(&mut self) {
                    $settle(&mut self.world);
                }

                fn tick(&mut self) {
                    tick(&mut self.world);
                }

                fn drift(&mut self) {
                    let query = self.world.query_mut::<(&mut Position, Option<&Velocity>)>();
                    query.for_each(|(position, velocity)| systems::drift(position, velocity));
                }

                fn look_up(&mut self, ships: &[Entity], mut visit: impl FnMut(ShipParts)) {
                    let view = self.world.view::<ShipParts, ()>();
                    ships.iter().for_each(|&ship| visit(view.get(ship).unwrap()));
                }

                fn digest(&mut self) -> Digest {
                    let (world, mut digest) = (&self.world, Digest::default());
                    add_all::<Position>(world, &mut digest);
                    add_all::<Velocity>(world, &mut digest);
                    add_all::<Rotation>(world, &mut digest);
                    add_all::<Health>(world, &mut digest);
                    add_all::<Transform>(world, &mut digest);
                    add_all::<Data>(world, &mut digest);
                    digest
                }
            }

            impl Defers for Ours {
                fn replace_sparks(&mut self, numbers: Range<usize>) {
                    self.world.run(|sparks: Query<Entity, With<Data>>, mut commands: Commands<World>| {
                        sparks.iter().for_each(|entity| commands.despawn(entity));
                        numbers.for_each(|n| _ = commands.spawn(spark(n)));
                    });
                }
            }

            impl Threads for Ours {
                fn tumble_in_parallel(&mut self) {
                    self.world.query_mut::<&mut Transform>().par_for_each(systems::tumble);
                }

                fn run_group(&mut self) {
                    self.group.run(&mut self.world).unwrap();
                }
            }

            define_world! {
                $($attribute)*
                struct Tracked {
                    components { #[track] health: Health, data: Data, rotation: Rotation }
                    resources { cursor: Cursor<Hit> }
                    events { hit: Hit }
                }
            }

            impl Tracking for Tracked {
                const NAME: &'static str = $name;

                fn new(count: usize) -> Self {
                    let mut world = <Self as Ecs>::new();
                    world.spawn_batch((0..count).map(|n| (Health::nth(n), Data::nth(n), Rotation::nth(n))));
                    world.end_tick();
                    world
                }

                fn frame(&mut self, frame: u32) -> u64 {
                    self.run(|mut victims: Query<(Mut<Health>, &Data)>, mut hits: EventsMut<Hit>| {
                        victims.for_each(|(mut health, data)| {
                            if systems::is_hit(data, frame) {
                                health.0 -= 1.0;
                                hits.send(Hit(data.0 as u32));
                            }
                        });
                    });
                    self.run(|mut changed: Query<(&mut Rotation, &Health), ChangedThisTick<Health>>| {
                        changed.for_each(|(rotation, health)| rotation.0.x = health.0);
                    });
                    let heard = self.run(|hits: Events<Hit>, mut cursor: ResMut<Cursor<Hit>>| {
                        hits.read(&mut cursor).map(|hit| u64::from(hit.0)).sum()
                    });
                    self.end_tick();
                    heard
                }

                fn digest(&mut self) -> Digest {
                    let mut digest = Digest::default();
                    add_all::<Health>(self, &mut digest);
                    add_all::<Rotation>(self, &mut digest);
                    digest
                }
            }
        }
    };
}

contender!(plain, OURS, [], |_: &mut World| {});
contender!(compactable, COMPACTABLE, [#[compactable]], World::compact);
