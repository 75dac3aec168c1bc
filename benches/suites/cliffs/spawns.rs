//! The cost of one more spawn among ten million entities, over its cost among 100,000.
//!
//! Both worlds touch the same amount of memory in a step, so the ratio shows the search for a slot
//! and not the size of the caches.

use crate::world::{World, digest, kind};
use bench_peers::components::{Data, Health, Numbered, Position};
use bench_peers::workloads::shuffled;
use bench_peers::{Case, Digest, Entry, Steps};
use benches::Row;
use ecs_core::prelude::*;

const LARGE: &str = "ten million";
const TARGET: f64 = 1.5;
const SPAWNED: usize = 10_000;
const REPLACED: usize = 100;

/// A world, and the entities that a step works on.
type State = (World, Vec<Entity>);

pub fn rows() -> [Row; 5] {
    [
        row("spawn-colliding", "Spawn 10,000, beside one of another kind", one_point, spawn),
        row("spawn-kinds", "Spawn 10,000, beside one each of 255 kinds", many_kinds, spawn),
        row("replace-alone", "Replace 100 one for one", |_| {}, replace),
        row("replace-kinds", "Replace 100 one for one, beside 255 kinds", many_kinds, replace),
        many_open_blocks(),
    ]
}

/// A wave leaves most blocks open. Those of a kind that collides with another are in a search tree.
fn many_open_blocks() -> Row {
    let entry = |name, others: fn(&mut World)| {
        Entry::new(name, move || {
            let mut world = World::new();
            others(&mut world);
            let all: Vec<_> = world.spawn_batch((0..10_000_000).map(particle)).collect();
            let wave = shuffled(100_000).into_iter().map(|n| all[n * 100]).collect();
            let step = |(world, wave): &mut State| {
                wave.iter().for_each(|&victim| world.despawn(victim).unwrap());
                wave.iter_mut().zip(0..).for_each(|(place, n)| *place = world.spawn(particle(n)));
            };
            Steps::repeat((world, wave), step, touched)
        })
    };
    let entries = vec![entry("colliding", one_point), entry("alone", |_| {})];
    let title = "Respawn 100,000 of ten million, whose kind's hash collides";
    Row::new("respawn-colliding", title, entries).about("colliding")
}

fn row(id: &str, title: &str, others: fn(&mut World), case: fn(State) -> Box<dyn Case>) -> Row {
    let entry = |name, count| {
        Entry::new(name, move || {
            let mut world = World::new();
            others(&mut world);
            let particles = world.spawn_batch((0..count).map(particle)).collect();
            case((world, particles))
        })
    };
    let entries = vec![entry(LARGE, 10_000_000), entry("100,000", 100_000)];
    Row::new(id, format!("{title}, among ten million"), entries).about(LARGE).target(TARGET)
}

fn one_point(world: &mut World) {
    world.spawn(Position::nth(0));
}

fn many_kinds(world: &mut World) {
    (1..256).for_each(|flags| _ = world.spawn_prefab(kind(flags)).unwrap());
}

fn particle(n: usize) -> (Position, Data, Health) {
    (Position::nth(n), Data::nth(n), Health::nth(n))
}

fn touched((world, entities): &mut State) -> Digest {
    digest(entities.iter().map(|&entity| world.get(entity).unwrap()))
}

fn spawn((world, _): State) -> Box<dyn Case> {
    Steps::prepared(
        (world, Vec::new()),
        |(world, spawned)| _ = world.despawn_batch(spawned.drain(..)),
        |(world, spawned)| spawned.extend((0..SPAWNED).map(|n| world.spawn(particle(n)))),
        touched,
    )
}

/// The victims are spread evenly over the world, and taken in random order.
fn replace((world, all): State) -> Box<dyn Case> {
    // The offset keeps them from sharing cache sets, as an exact stride would make them.
    let victim = |n: usize| all[n * (all.len() / REPLACED) + n * n % 997];
    Steps::repeat(
        (world, shuffled(REPLACED).into_iter().map(victim).collect()),
        |(world, victims): &mut State| {
            for (n, victim) in victims.iter_mut().enumerate() {
                world.despawn(*victim).unwrap();
                *victim = world.spawn(particle(n));
            }
        },
        touched,
    )
}
