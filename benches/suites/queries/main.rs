//! Named queries, sorting and `Via`.

use anyhow::Result;
use bench_peers::components::*;
use bench_peers::queries::{self, COUNT, Depth, aim, digest_drawn, sprites, targets};
use bench_peers::small::systems::drift;
use bench_peers::{Digest, Entry, Idiom, Steps};
use benches::{OURS, Options, Report, Row, Section, measure};
use ecs_core::{SortBuffer, prelude::*};

struct Target(Entity);

define_world! {
    struct World {
        components {
            position: Position,
            velocity: Velocity,
            rotation: Rotation,
            depth: Depth,
            #[relation]
            target: Target,
        }
    }
}

#[derive(QueryData)]
struct Drifter<'w> {
    position: &'w mut Position,
    velocity: Option<&'w Velocity>,
}

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Queries, &options)?;
    let rows = vec![
        Row::new("named", "A named query on 10,000, against its tuple", named(Idiom::ForEach))
            .target(1.03),
        Row::new("named-for", "The same in a `for` loop", named(Idiom::ForLoop)).target(1.03),
        Row::new("sort-layers", "Sort 10,000 into 16 layers, and draw them", sort(16)).target(0.7),
        Row::new("sort-depths", "The same by a million depths", sort(1_000_000)).target(0.7),
        Row::new("via", "`Via` for 10,000 hunters, against a lookup in a loop", via()).target(0.5),
    ];
    report.add_ratios(&measure(&options, rows)?);
    report.add_versions(&["bevy_ecs"])?;
    report.finish()
}

fn digest<C: serde::Serialize + 'static>(world: &mut impl Has<C>) -> Digest {
    let mut digest = Digest::default();
    world.query::<&C>().for_each(|value| digest.add(value));
    digest
}

fn named(idiom: Idiom) -> Vec<Entry> {
    type Tuple<'w> = (&'w mut Position, Option<&'w Velocity>);
    let steps: [fn(&mut World); 2] = match idiom {
        Idiom::ForLoop => [
            |world| {
                for it in world.query_mut::<Drifter>() {
                    drift(it.position, it.velocity);
                }
            },
            |world| {
                for it in world.query_mut::<Tuple>() {
                    drift(it.0, it.1);
                }
            },
        ],
        _ => [
            |world| world.query_mut::<Drifter>().for_each(|it| drift(it.position, it.velocity)),
            |world| world.query_mut::<Tuple>().for_each(|it| drift(it.0, it.1)),
        ],
    };
    let entry = |(name, step)| {
        Entry::new(name, move || {
            let mut world = World::new();
            world.spawn_batch((0..COUNT / 2).map(Position::nth));
            world.spawn_batch((0..COUNT / 2).map(|n| (Position::nth(n), Velocity::nth(n))));
            Steps::repeat(world, step, digest::<Position>)
        })
    };
    [OURS, "the tuple"].into_iter().zip(steps).map(entry).collect()
}

fn sort(depths: u32) -> Vec<Entry> {
    let ours = Entry::new(OURS, move || {
        let mut world = World::new();
        world.spawn_batch(sprites(depths));
        Steps::repeat(
            (world, SortBuffer::default(), Vec::new()),
            |(world, buffer, drawn)| {
                drawn.clear();
                let sorted =
                    world.query::<(&Depth, &Position)>().sorted_by_key_in(buffer, |it| it.0.0);
                drawn.extend(sorted.map(|(_, &position)| position));
            },
            |(.., drawn)| digest_drawn(drawn),
        )
    });
    [ours].into_iter().chain(queries::sort_peers(depths)).collect()
}

fn via() -> Vec<Entry> {
    let ours = Entry::new(OURS, || {
        let mut world = World::new();
        let prey: Vec<_> = world.spawn_batch((0..COUNT).map(Position::nth)).collect();
        world.spawn_batch(targets(&prey).map(|it| (Rotation::nth(0), Target(it))));
        let step = |world: &mut World| {
            let hunters = world.query_mut::<(&mut Rotation, Via<Target, &Position>)>();
            hunters.for_each(|(heading, prey)| aim(heading, prey));
        };
        Steps::repeat(world, step, digest::<Rotation>)
    });
    [ours].into_iter().chain(queries::via_peers()).collect()
}
