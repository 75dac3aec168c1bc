//! Stamping an archetype that a template file defines, against the same one in the declaration.

use bench_peers::components::{Health, Numbered, Position, Rotation, Transform, Velocity};
use bench_peers::{Case, Digest, Entry, Steps};
use benches::Row;
use ecs_core::prelude::*;
use std::hint::black_box;

const FROM_A_FILE: &str = "from a file";
const FILE: &str = r#"{
    "Bat": { "extends": "Rat", "health": 1 }, "Mole": { "extends": "Rat", "health": 2 },
    "Newt": { "extends": "Rat", "health": 3 }, "Wisp": { "extends": "Rat" }
}"#;

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components { position: Position, velocity: Velocity, rotation: Rotation, transform: Transform, health: Health }
        archetypes {
            Rat {
                position: Position::nth(1),
                velocity: Velocity::nth(2),
                rotation: Rotation::nth(3),
                transform: Transform::nth(4),
                health: Health::nth(5),
            }
        }
    }
}

fn case(stamp_all: fn(&mut World)) -> Box<dyn Case> {
    let mut world = World::new();
    world.load_templates([&serde_json::from_str(FILE).unwrap()]).unwrap();
    Steps::prepared(world, World::despawn_all, stamp_all, |world| {
        let mut digest = Digest::default();
        world.query::<(&Position, &Health)>().for_each(|values| digest.add(&values));
        digest
    })
}

pub fn row() -> Row {
    let from_a_file =
        |world: &mut World| (0..10_000).for_each(|_| _ = world.stamp_named(black_box("Wisp")));
    let compiled = |world: &mut World| (0..10_000).for_each(|_| _ = world.stamp::<Rat>());
    let entries = vec![
        Entry::new(FROM_A_FILE, move || case(from_a_file)),
        Entry::new("compiled", move || case(compiled)),
    ];
    Row::new("kind", "Stamp 10,000 of a kind from a file, by name", entries)
        .about(FROM_A_FILE)
        .target(3.0)
}
