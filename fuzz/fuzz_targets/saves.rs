//! A save as bytes, in postcard or in JSON is refused, or else gives a world that is whole.

#![no_main]

#[allow(dead_code)]
#[path = "../../ecs-core/tests/support/game.rs"]
mod game;

use ecs_core::Load;
use ecs_core::prelude::*;
use game::{Position, Velocity, World, observe, play};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let load = || Load::<World>::new().memory_limit(1 << 20);
    let postcard = load().deserialize(&mut postcard::Deserializer::from_bytes(bytes));
    let json = load().deserialize(&mut serde_json::Deserializer::from_slice(bytes));
    for outcome in [load().read_bytes(&resealed(bytes)), postcard, json] {
        match outcome {
            Ok(world) => check(world, bytes.len() as u64),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});

/// Ends the bytes in their own CRC, so that the reader behind it is reached.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let sealed = &bytes[..bytes.len().saturating_sub(4)];
    [sealed, &crc32fast::hash(sealed).to_le_bytes()].concat()
}

fn check(mut world: World, seed: u64) {
    assert_eq!(world.query::<Entity>().count(), world.len());
    assert_eq!(world.query_filtered::<&Velocity, Without<Position>>().count(), 0);

    let bytes = postcard::to_allocvec(&world).unwrap();
    let mut copy: World = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(postcard::to_allocvec(&copy).unwrap(), bytes);
    assert_eq!(observe(&copy), observe(&world));
    let from_text: World = serde_json::from_slice(&serde_json::to_vec(&world).unwrap()).unwrap();
    assert_eq!(from_text.checksum(), world.checksum());

    assert_eq!(play(&mut copy, seed, 12), play(&mut world, seed, 12));
    assert_eq!(copy.checksum(), world.checksum());
    let (capacity, blanks) = (world.len() + world.room(), world.room().min(200));
    world.spawn_batch((0..blanks).map(|_| ()));
    world.despawn_all();
    assert_eq!((world.room(), world.query::<&Position>().count()), (capacity, 0));
}
