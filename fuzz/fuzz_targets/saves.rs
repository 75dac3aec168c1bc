//! A save in postcard or JSON is refused, or else gives a world that is whole.

#![no_main]

#[allow(dead_code)]
#[path = "../../ecs-core/tests/support/game.rs"]
mod game;

use ecs_core::prelude::*;
use game::{Position, Velocity, World, observe, play};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let postcard = World::load(&mut postcard::Deserializer::from_bytes(bytes));
    let json = World::load(&mut serde_json::Deserializer::from_slice(bytes));
    for outcome in [postcard, json] {
        match outcome {
            Ok(world) => check(world, bytes.len() as u64),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});

fn check(mut world: World, seed: u64) {
    assert_eq!(world.query::<Entity>().count(), world.len());
    assert_eq!(world.query_filtered::<&Velocity, Without<Position>>().count(), 0);

    let bytes = postcard::to_allocvec(&world).unwrap();
    let mut copy: World = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(postcard::to_allocvec(&copy).unwrap(), bytes);
    assert_eq!(observe(&copy), observe(&world));
    match serde_json::from_slice::<World>(&serde_json::to_vec(&world).unwrap()) {
        Ok(copy) => assert_eq!(copy.checksum(), world.checksum()),
        // JSON writes a float that is not finite as null.
        Err(error) => assert!(error.to_string().contains("null, expected f"), "{error}"),
    }

    assert_eq!(play(&mut copy, seed, 12), play(&mut world, seed, 12));
    assert_eq!(copy.checksum(), world.checksum());
    let (capacity, blanks) = (world.len() + world.room(), world.room().min(200));
    world.spawn_batch((0..blanks).map(|_| ()));
    world.despawn_all();
    assert_eq!((world.room(), world.query::<&Position>().count()), (capacity, 0));
}
