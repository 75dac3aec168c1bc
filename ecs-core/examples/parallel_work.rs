//! Sharing heavy work among threads with `par_for_each`. Needs the `rayon` feature.

use ecs_core::prelude::*;
use std::time::Instant;

#[derive(Clone)]
struct Position(f32, f32);
#[derive(Clone, Debug, PartialEq)]
struct Light(f32);
#[derive(Clone, Default)]
struct Lamps(Vec<Position>);

define_world! {
    #[derive(Clone)]
    struct World {
        components {
            position: Position,
            light: Light,
        }
        resources {
            lamps: Lamps,
        }
    }
}

impl Lamps {
    fn light_at(&self, at: &Position) -> Light {
        let glow = |lamp: &Position| 1.0 / (1.0 + (lamp.0 - at.0).hypot(lamp.1 - at.1));
        Light(self.0.iter().map(glow).sum())
    }
}

fn shine(mut tiles: Query<(&Position, &mut Light)>, lamps: Res<Lamps>) {
    tiles.for_each(|(position, light)| *light = lamps.light_at(position));
}

fn shine_in_parallel(mut tiles: Query<(&Position, &mut Light)>, lamps: Res<Lamps>) {
    tiles.par_for_each(|(position, light)| *light = lamps.light_at(position));
}

fn main() {
    let mut world = World::new();
    world.resource_mut::<Lamps>().0.extend((0..500).map(|i| Position(i as f32, 50.0)));
    let tile = |i| (Position((i % 200) as f32, (i / 200) as f32), Light(0.0));
    world.spawn_batch((0..20_000).map(tile));
    let mut twin = world.clone();

    let start = Instant::now();
    world.run(shine);
    println!("one thread:  {:.1?}", start.elapsed());

    let start = Instant::now();
    twin.run(shine_in_parallel);
    println!("all threads: {:.1?}", start.elapsed());

    // Each entity is computed alone, so the order of the visits cannot matter.
    assert!(world.query::<&Light>().eq(twin.query::<&Light>()));
}
