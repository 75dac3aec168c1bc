//! What `compact()` costs, on worlds in which a random half has gained a velocity.

use crate::{compactable, plain};
use bench_peers::components::{Numbered, Position, Velocity};
use bench_peers::workloads::{chosen, traffic};
use bench_peers::{Case, Digest, Entry, Idiom, Steps, systems};
use benches::{COMPACTABLE, Row};
use ecs_core::prelude::*;

const COUNT: usize = 100_000;

define_world! {
    #[compactable]
    #[derive(Clone)]
    struct World {
        components { position: Position, velocity: Velocity }
    }
}

pub fn rows() -> Vec<Row> {
    let row = |id, title, [ours, other]: [Entry; 2]| {
        let subject = ours.name;
        Row::new(id, title, vec![ours, other]).about(subject)
    };
    let first = |name| Entry::new(name, || compact(vec![scattered(1)]));
    let again = || {
        let mut world = scattered(1);
        world.compact();
        Steps::repeat([world], |world| compact_all(world), |world| digest(world))
    };
    vec![
        row(
            "compact-once",
            "`compact()` of 100,000, against a pass over the half that moves",
            [first(COMPACTABLE), Entry::new("hecs", hecs_pass)],
        )
        .target(30.0),
        row(
            "compact-again",
            "A second `compact()`, with nothing changed",
            [Entry::new(COMPACTABLE, again), first("the first")],
        ),
        row(
            "compact-growth",
            "`compact()` of ten million",
            [
                Entry::new(COMPACTABLE, || compact(vec![scattered(100)])),
                Entry::new("100 of 100,000", || compact(vec![scattered(1); 100])),
            ],
        )
        .target(1.5),
        row(
            "compact-always",
            "`compact()` in every frame while 334 a frame start or stop",
            [
                Entry::new(COMPACTABLE, || traffic::<compactable::Ours, true>(Idiom::ForEach)),
                Entry::new("a plain world", || traffic::<plain::Ours, false>(Idiom::ForEach)),
            ],
        ),
    ]
}

/// `copies` times the same 100,000 entities.
fn scattered(copies: usize) -> World {
    let (mut world, chosen) = (World::new(), chosen(50));
    for _ in 0..copies {
        let all: Vec<_> = world.spawn_batch((0..COUNT).map(Position::nth)).collect();
        chosen.iter().for_each(|&n| world.insert(all[n], Velocity::nth(n)).unwrap());
    }
    world
}

fn compact(scattered: Vec<World>) -> Box<dyn Case> {
    Steps::prepared(
        (Vec::new(), scattered),
        |(worlds, scattered)| worlds.clone_from(scattered),
        |(worlds, _)| compact_all(worlds),
        |(worlds, _)| digest(worlds),
    )
}

fn compact_all(worlds: &mut [World]) {
    worlds.iter_mut().for_each(World::compact);
}

fn digest(worlds: &[World]) -> Digest {
    velocities(worlds.iter().flat_map(|world| world.query::<&Velocity>()))
}

/// The positions are left out, since hecs's passes change them.
fn velocities<'a>(velocities: impl Iterator<Item = &'a Velocity>) -> Digest {
    let mut digest = Digest::default();
    velocities.for_each(|velocity| digest.add_words([velocity.0.y.to_bits()]));
    digest
}

fn hecs_pass() -> Box<dyn Case> {
    let mut world = hecs::World::new();
    let all: Vec<_> = world.spawn_batch((0..COUNT).map(|n| (Position::nth(n),))).collect();
    chosen(50).into_iter().for_each(|n| world.insert_one(all[n], Velocity::nth(n)).unwrap());
    Steps::repeat(
        world,
        |world| {
            let query = world.query_mut::<(&mut Position, &Velocity)>().into_iter();
            query.for_each(|(position, velocity)| systems::integrate(position, velocity));
        },
        |world| velocities(world.query_mut::<&Velocity>().into_iter()),
    )
}
