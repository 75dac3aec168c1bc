//! Filling an instance buffer with the plain-data components of everything visible.

use ecs_core::prelude::*;

/// One sprite, laid out as the vertex shader reads it.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Instance {
    position: [f32; 2],
    colour: [u8; 4],
}

struct Hidden;

define_world! {
    struct World {
        components {
            instance: Instance,
            hidden: Hidden,
        }
    }
}

fn main() {
    let mut world = World::new();
    let sprite = |i| Instance { position: [i as f32, 0.0], colour: [255; 4] };
    world.spawn_batch((0..1_000).map(sprite));
    world.spawn_batch((0..200).map(|i| (sprite(i), Hidden)));

    // `pack` appends, so a game keeps one buffer and clears it each frame.
    let mut staging = Vec::new();
    let count = world.query_filtered::<&Instance, Without<Hidden>>().pack(&mut staging);
    println!("{count} instances in {} bytes", staging.len());
    assert_eq!((count, staging.len()), (1_000, 1_000 * size_of::<Instance>()));

    // With a mapped buffer, `chunks` saves the staging copy.
    let mut mapped = vec![0; staging.len()];
    let mut offset = 0;
    for run in world.query_filtered::<&Instance, Without<Hidden>>().chunks() {
        let bytes: &[u8] = bytemuck::cast_slice(run);
        mapped[offset..][..bytes.len()].copy_from_slice(bytes);
        offset += bytes.len();
    }
    assert_eq!(mapped, staging);
}
