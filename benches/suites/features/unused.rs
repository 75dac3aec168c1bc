//! A world that declares events and tracking that the workload never uses, against one that
//! declares neither. The peers section shows what the latter costs.

use bench_peers::components::{bundle::Full, *};
use bench_peers::workloads::shuffled;
use bench_peers::{Digest, Entry, Steps, systems};
use benches::Row;
use ecs_core::prelude::*;

const COUNT: usize = 10_000;
/// Nothing, give or take the noise between two runs of the same code.
const TARGET: f64 = 1.05;

/// Declares a world with the entries for iterating, for reshaping and for respawning in it.
macro_rules! contender {
    ($module:ident, $name:expr, [$($track:tt)*], [$($events:tt)*]) => {
        mod $module {
            use super::*;

            define_world! {
                struct World {
                    components {
                        transform: Transform,
                        position: Position,
                        rotation: Rotation,
                        velocity: Velocity,
                        poison: Poison,
                        $($track)* health: Health,
                    }
                    $($events)*
                }
            }

            type State = (World, Vec<Entity>);

            fn entry(step: fn(&mut State)) -> Entry {
                let digest = |(world, _): &mut State| {
                    let mut digest = Digest::default();
                    world.query::<(&Position, Option<&Poison>)>().for_each(|item| digest.add(&item));
                    digest
                };
                Entry::new($name, move || {
                    let mut world = World::new();
                    let all: Vec<_> = world.spawn_batch((0..COUNT).map(Full::nth)).collect();
                    let some = shuffled(COUNT)[..COUNT / 10].iter().map(|&n| all[n]).collect();
                    Steps::repeat((world, some), step, digest)
                })
            }

            pub fn entries() -> [Entry; 3] {
                [
                    entry(|(world, _)| {
                        let query = world.query_mut::<(&mut Position, &Velocity)>();
                        query.for_each(|(position, velocity)| systems::integrate(position, velocity));
                        world.end_tick();
                    }),
                    entry(|(world, some)| {
                        some.iter().for_each(|&entity| world.insert(entity, Poison(1.0)).unwrap());
                        some.iter().for_each(|&entity| _ = world.remove::<Poison>(entity).unwrap());
                        world.end_tick();
                    }),
                    entry(|(world, some)| {
                        some.iter().for_each(|&entity| world.despawn(entity).unwrap());
                        some.iter_mut().zip(0..).for_each(|(entity, n)| *entity = world.spawn(Full::nth(n)));
                        world.end_tick();
                    }),
                ]
            }
        }
    };
}

const DECLARED: &str = "declared";
contender!(declared, DECLARED, [#[track]], [events { hit: Data }]);
contender!(plain, "not declared", [], []);

pub fn rows() -> impl Iterator<Item = Row> {
    let workloads = [
        ("unused-iterate", "iterate 10,000"),
        ("unused-add-remove", "add and remove on 1,000"),
        ("unused-churn", "despawn and respawn 1,000"),
    ];
    let pairs = declared::entries().into_iter().zip(plain::entries());
    pairs.zip(workloads).map(|((declared, plain), (id, work))| {
        let title = format!("Unused events and tracking: {work}");
        Row::new(id, title, vec![declared, plain]).about(DECLARED).target(TARGET)
    })
}
