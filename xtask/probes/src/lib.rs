//! A seeded simulation that uses floats, slot reuse, commands, events, tracking and snapshots.

#![no_std]

extern crate alloc;

use alloc::format;
use alloc::string::String;
use ecs_core::prelude::*;
use fastrand::Rng;

const TICKS: u32 = 200;

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Motion {
    height: f32,
    speed: f32,
}

/// A `usize`, whose width differs between the platforms.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Bounces(usize);

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Landed(Entity);

define_world! {
    #[derive(Clone)]
    #[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
    struct World {
        components {
            motion: Motion,
            #[track]
            #[requires(motion)]
            bounces: Bounces,
        }
        resources {
            landings: Cursor<Landed>,
        }
        events {
            landed: Landed,
        }
        archetypes {
            Raindrop { motion }
            Ball: Raindrop { bounces }
        }
    }
}

fn fall(mut movers: Query<(Entity, &mut Motion)>, mut landed: EventsMut<Landed>) {
    movers.for_each(|(_, motion)| {
        motion.speed = motion.speed * 0.99 - 0.1;
        motion.height += motion.speed;
    });
    for (entity, motion) in &mut movers {
        if motion.height < 0.0 {
            *motion = Motion { height: 0.0, speed: motion.speed / -1.3 };
            landed.send(Landed(entity));
        }
    }
}

fn wear_out(
    landed: Events<Landed>,
    mut cursor: ResMut<Cursor<Landed>>,
    mut balls: Query<&mut Bounces>,
    mut commands: Commands<World>,
) {
    for &Landed(entity) in landed.read(&mut cursor) {
        match balls.get_mut(entity) {
            Some(Bounces(3)) => commands.remove::<Bounces>(entity),
            Some(Bounces(count)) => *count += 1,
            None => commands.despawn(entity),
        }
    }
}

fn tick(world: &mut World, random: &mut Rng) {
    world.template_mut::<Ball>().motion.height = random.f32() * 30.0;
    world.stamp_many::<Ball>(random.u8(..20).into(), |_, ball| ball.motion.speed = random.f32());
    for _ in 0..random.u8(..20) {
        world.stamp_with::<Raindrop>(|drop| drop.motion.height = random.f32() * 50.0);
    }
    world.run(fall);
    world.run(wear_out);
    world.end_tick();
}

fn simulate(seed: u64) -> World {
    let (mut world, mut random, mut history) =
        (World::new(), Rng::with_seed(seed), Snapshots::new(4));
    for now in 1..=TICKS {
        history.push(&world);
        tick(&mut world, &mut random);
        if now % 30 == 0 {
            assert!(history.rewind(3, &mut world));
        }
    }
    world
}

/// FNV-1a, a word at a time.
fn digest(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0xcbf2_9ce4_8422_2325, |hash, word| (hash ^ word).wrapping_mul(0x100_0000_01b3))
}

/// What needs no serde: handles, their order, every bit of the heights, and what changed.
fn state(world: &World) -> String {
    let heights = world
        .query::<(Entity, &Motion)>()
        .flat_map(|(entity, motion)| [entity.to_bits(), motion.height.to_bits().into()]);
    let changed = world.query_filtered::<Entity, Changed<Bounces>>().map(Entity::to_bits);
    format!("{} entities, state {:016x}", world.len(), digest(heights.chain(changed)))
}

#[cfg(feature = "serde")]
fn saved(world: &World) -> String {
    let save = postcard::to_allocvec(world).expect("the world saves");
    let loaded: World = postcard::from_bytes(&save).expect("its save loads");
    assert_eq!(loaded.diff(world), None);
    let bytes = digest(save.into_iter().map(u64::from));
    format!("checksum {:016x}, save {bytes:016x}", world.checksum())
}

/// How the simulation ends for each of a few seeds: one line, and with `serde` a second.
pub fn report() -> String {
    let mut report = String::new();
    for seed in 1..=3 {
        let world = simulate(seed);
        report += &format!("seed {seed}: {}\n", state(&world));
        #[cfg(feature = "serde")]
        report.push_str(&format!("seed {seed}: {}\n", saved(&world)));
    }
    report
}
