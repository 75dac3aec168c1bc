//! A world's measure of its memory, against what the allocator counts.

use crate::heap::measure;
use ecs_core::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

#[derive(Clone, Serialize)]
struct Position(f32, f32);
#[derive(Clone, Serialize)]
struct ChildOf(Entity);
#[derive(Clone, Serialize)]
struct Target(Entity);
#[derive(Clone)]
struct Glow(#[allow(dead_code)] [u8; 100]);
#[derive(Clone, Serialize)]
struct Said(String);

define_world! {
    #[compactable]
    #[derive(Clone, Serialize)]
    struct World {
        components {
            #[track] position: Position,
            name: String,
            #[index] tile: u32,
            #[relation(cascade)] child_of: ChildOf,
            #[relation] target: Target,
            #[transient] glow: Glow,
        }
        resources { grid: Vec<u32> }
        events { said: Said }
        archetypes { Imp { name: "x".repeat(5000) } }
    }
}

/// The measure of what `make` gives, over the bytes that it really holds.
fn share<W: ecs_core::Compare>(make: impl FnOnce() -> W) -> f64 {
    let (world, usage) = measure(|| Box::new(make()));
    world.memory() as f64 / usage.held as f64
}

#[track_caller]
fn assert_within(share: f64, error: f64) {
    assert!((share - 1.0).abs() <= error, "the measure is {share} of the truth");
}

#[test]
fn a_world_and_its_copy_are_measured_to_a_hundredth() {
    let scenes: [fn(&mut World); 6] = [
        |_| {},
        |world| _ = world.spawn_batch((0..3000u32).map(|it| it / 3)),
        |world| _ = world.spawn_batch((0..5000).map(|_| (Position(0.0, 0.0), Glow([0; 100])))),
        |world| {
            let first = world.spawn_batch((0..20_000).map(|_| Position(0.0, 0.0))).next().unwrap();
            world.spawn((ChildOf(first), Target(first)));
        },
        |world| {
            let all: Vec<_> = world.spawn_batch((0..2000).map(|it| "n".repeat(it % 300))).collect();
            all.iter().step_by(3).for_each(|&it| world.despawn(it).unwrap());
            world.compact();
        },
        |world| {
            *world.resource_mut::<Vec<u32>>() = vec![0; 30_000];
            (0..3000).for_each(|_| world.send(Said("hello there".into())));
        },
    ];
    for scene in scenes {
        let make = || {
            let mut world = World::new();
            scene(&mut world);
            world
        };
        assert_within(share(make), 0.01);
        let world = make();
        assert_within(share(|| world.clone()), 0.01);
    }
    assert_within(share(|| World::bounded(10_000)), 0.01);
}

/// Checks the measure of a copy of a world whose only resource is this value.
macro_rules! check {
    ($error:literal, $type:ty, $value:expr) => {{
        type Held = $type;
        define_world! { #[derive(Clone, Serialize)] struct World { components { name: String } resources { held: Held } } }
        let mut world = World::new();
        *world.resource_mut::<Held>() = $value;
        assert_within(share(|| world.clone()), $error);
    }};
}

#[derive(Clone, Serialize)]
struct Item {
    name: String,
    count: u8,
    owner: Option<Entity>,
    parts: Option<Box<[u64; 20]>>,
}

#[derive(Clone, Serialize)]
enum Order {
    Wait,
    Walk { to: [f32; 6] },
}

#[test]
fn lists_and_boxes_are_measured_to_a_hundredth() {
    let all = || 0..5000usize;
    let item = |it| Item {
        name: "sword".into(),
        count: 1,
        owner: None,
        parts: (it % 2 == 0).then(|| Box::new([0; 20])),
    };
    let order = |it| if it % 9 == 0 { Order::Walk { to: [0.0; 6] } } else { Order::Wait };
    check!(0.01, Vec<Item>, all().map(item).collect());
    check!(0.01, Vec<Order>, all().map(order).collect());
    check!(0.01, Vec<Vec<u16>>, all().map(|it| vec![0; it % 40]).collect());
    check!(0.01, Vec<Option<f32>>, all().map(|it| (it > 9).then_some(0.0)).collect());
    check!(0.01, VecDeque<(u8, u64)>, all().map(|_| (0, 0)).collect());
    check!(
        0.01,
        Vec<(Box<str>, Box<[u32]>)>,
        all().map(|_| ("ab".into(), [0; 9].into())).collect()
    );
}

#[test]
fn maps_are_measured_to_a_quarter() {
    for len in [3, 100, 900, 5000] {
        check!(0.01, HashMap<u32, String>, (0..len).map(|it| (it, "name".into())).collect());
        check!(0.01, HashSet<u32>, (0..len).collect());
        let (mut random, mut map) = (fastrand::Rng::with_seed(1), BTreeMap::new());
        (0..len).for_each(|_| _ = map.insert(random.u32(..), [0; 4]));
        check!(0.25, BTreeMap<u32, [u64; 4]>, map);
    }
}
