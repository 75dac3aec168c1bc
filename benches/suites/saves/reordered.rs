//! An earlier patch of the same game, whose vectors had their fields in another order.

use bench_peers::components::{Numbered, Transform, Vec3, bundle::Full};
use bench_peers::saves::COUNT;
use ecs_core::prelude::*;

/// `N` tells the three components apart.
#[derive(serde::Serialize)]
struct Turned<const N: u8> {
    z: f32,
    x: f32,
    y: f32,
}

fn turned<const N: u8>(Vec3 { x, y, z }: Vec3) -> Turned<N> {
    Turned { z, x, y }
}

define_world! {
    #[derive(Serialize)]
    struct World {
        components { transform: Transform, position: Turned<0>, rotation: Turned<1>, velocity: Turned<2> }
    }
}

pub fn save() -> Vec<u8> {
    let mut world = World::new();
    world.spawn_batch((0..COUNT).map(Full::nth).map(
        |(transform, position, rotation, velocity)| {
            (transform, turned::<0>(position.0), turned::<1>(rotation.0), turned::<2>(velocity.0))
        },
    ));
    world.to_bytes().unwrap()
}
