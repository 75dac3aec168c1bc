//! Keeping health bars in step with the world, and redrawing only those that changed.

use ecs_core::prelude::*;
use std::collections::BTreeMap;

struct Health(usize);

define_world! {
    struct World {
        components {
            #[track]
            health: Health,
        }
    }
}

/// `Mut` marks only what is written. `&mut Health` would mark every entity that it visits.
fn heal(mut healths: Query<Mut<Health>>) {
    for mut health in &mut healths {
        if health.0 < 5 {
            health.0 += 1;
        }
    }
}

/// Applies the last closed tick to the bars, and returns how many it drew.
fn redraw(world: &World, bars: &mut BTreeMap<Entity, String>) -> usize {
    // Removals come first: an entity can lose a component and regain it within one tick.
    for entity in world.removed::<Health>() {
        bars.remove(&entity);
    }
    let mut drawn = 0;
    for (entity, health) in world.query_filtered::<(Entity, &Health), Changed<Health>>() {
        bars.insert(entity, "#".repeat(health.0));
        drawn += 1;
    }
    drawn
}

fn main() -> Result<(), ecs_core::Error> {
    let mut world = World::new();
    let mut bars = BTreeMap::new();
    let [_knight, _archer, goblin] = [5, 2, 5].map(|health| world.spawn(Health(health)));
    world.end_tick();
    assert_eq!(redraw(&world, &mut bars), 3, "a new component counts as changed");

    world.run(heal);
    world.despawn(goblin)?;
    world.end_tick();
    assert_eq!(redraw(&world, &mut bars), 1, "only the archer healed");

    println!("{bars:?}");
    assert!(bars.values().eq(["#####", "###"]));
    Ok(())
}
