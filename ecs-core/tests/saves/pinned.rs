//! A world that uses only what the first release had keeps that release's handles, query order
//! and checksum. Every number here was printed by commit 5ade4d5: never change one.
//!
//! The file shares nothing with the other tests, so that they are free to adopt new features.

use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Value<const N: usize>(u32);

/// A parent as games wrote it before there were relations, free to name a dead entity.
#[derive(Clone, Serialize, Deserialize)]
struct Parent(Entity);

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            a: Value<0>, b: Value<1>, c: Value<2>, d: Value<3>,
            e: Value<4>, f: Value<5>, g: Value<6>,
            #[track] health: Value<7>,
            #[transient] glow: Value<8>,
            #[requires(a)] speed: Value<9>,
            parent: Parent,
        }
        resources { score: Value<10> }
        events { hit: Value<11> }
        archetypes { Monster { a, speed: Value(2), health: Value(10), glow } }
    }
}

/// FNV-1a.
fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    bytes.as_ref().iter().fold(0xCBF2_9CE4_8422_2325, mix)
}

/// One of 256 kinds: too many for each to have a block of its own.
fn kind(bits: u32) -> Prefab<World> {
    let mut prefab = Prefab::default();
    macro_rules! insert {
        ($($n:literal)*) => { $(if bits >> $n & 1 == 1 { prefab.insert(Value::<$n>(bits)) })* };
    }
    insert!(0 1 2 3 4 5 6 7);
    prefab
}

/// Grows and thins the world in waves. Returns a hash of every handle that it was given.
fn play(world: &mut World) -> u64 {
    let mut handles = vec![world.spawn(())];
    for step in 0..20_000_u32 {
        let random = (hash(step.to_le_bytes()) >> 24) as u32;
        let (choice, value) = (random % 16, random / 16);
        let other = handles[value as usize % handles.len()];
        let count = (value as usize % 90).min(world.room());
        match choice {
            0..6 if count > 0 => handles.push(world.spawn_prefab(kind(value)).unwrap()),
            6 if count > 0 => handles.push(world.spawn((Parent(other), Value::<8>(value)))),
            7 if value % 16 == 0 => handles.extend(world.stamp_many::<Monster>(count, |_, _| {})),
            8 if count > 0 => handles.push(world.run(|mut commands: Commands<World>| {
                commands.despawn(other);
                commands.stamp::<Monster>()
            })),
            9 => _ = world.insert(other, Value::<7>(value)),
            10 => _ = world.remove::<Value<7>>(other),
            11 => world.send(Value::<11>(value)),
            12 => world.resource_mut::<Value<10>>().0 ^= value,
            13 if value % 8 == 0 => world.end_tick(),
            _ => _ = world.despawn(other),
        }
        if step % 6_000 == 5_999 {
            world.despawn_batch(handles.iter().copied().filter(|entity| entity.slot() % 500 > 90));
        }
    }
    hash(format!("{handles:?}"))
}

fn pins(mut world: World) -> String {
    let handles = play(&mut world);
    let order: Vec<_> = world.query_filtered::<Entity, With<Value<0>>>().collect();
    let (order, checksum) = (hash(format!("{order:?}")), world.checksum());
    assert_eq!(World::from_bytes(&world.to_bytes().unwrap()).unwrap().checksum(), checksum);
    let len = world.len();
    format!("{len} entities, handles {handles:016x}, order {order:016x}, checksum {checksum:016x}")
}

#[test]
fn an_unbounded_world_is_as_released() {
    assert_eq!(
        pins(World::new()),
        "2444 entities, handles f41a04771d63fd7e, order ad80427b3041cb0b, checksum 226ebbedaf1ac4b8"
    );
}

#[test]
fn a_bounded_world_is_as_released() {
    assert_eq!(
        pins(World::bounded(3_000)),
        "1952 entities, handles 65e527d03240d0a8, order 89b2ef49d8be95e8, checksum 2e756b9d2d3f7d91"
    );
}
