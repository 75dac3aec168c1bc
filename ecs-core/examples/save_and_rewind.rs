//! Undoing the last few ticks, and saving the game to load it later. Needs the `serde` feature.

use ecs_core::prelude::*;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Height(f32);
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Climb(f32);

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            height: Height,
            climb: Climb,
        }
        archetypes {
            Balloon { height, climb: Climb(1.0) }
        }
    }
}

/// Each tick releases a balloon that is faster than the last.
fn tick(world: &mut World) {
    world.spawn_balloon();
    world.template_mut::<Balloon>().climb.0 += 0.5;
    world.query_mut::<(&mut Height, &Climb)>().for_each(|(height, climb)| height.0 += climb.0);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new();
    let mut history = Snapshots::new(60);
    for _ in 0..100 {
        history.push(&world);
        tick(&mut world);
    }
    let finished = world.clone();

    // The newest snapshot has age 0, so this undoes ten ticks.
    assert!(history.rewind(9, &mut world));
    assert_eq!(world.len(), 90);

    let save = postcard::to_allocvec(&world)?;
    let mut loaded = World::load(&mut postcard::Deserializer::from_bytes(&save))?;
    println!("saved {} balloons in {} bytes", loaded.len(), save.len());

    // The save holds the edited template too, so the same ten ticks reach the same end.
    for _ in 0..10 {
        tick(&mut loaded);
    }
    assert_eq!(loaded.diff(&finished), None);
    println!("checksums: {:016x} and {:016x}", loaded.checksum(), finished.checksum());
    Ok(())
}
