//! Reacting to changes: a rule of the game uses tracking, and the health bars use a `Watcher`.

use ecs_core::{Watcher, prelude::*};
use std::collections::BTreeMap;

#[derive(Clone, PartialEq)]
struct Health(usize);

define_world! {
    #[derive(Clone)]
    struct World {
        components {
            #[track]
            health: Health,
        }
        resources { mana_spent: usize }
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

/// Marks are saved and rolled back with the world, so a rule can depend on them.
fn pay(healed: Query<Entity, ChangedThisTick<Health>>, mut mana_spent: ResMut<usize>) {
    *mana_spent += healed.len();
}

/// What is on screen, which no restore rewinds.
#[derive(Default)]
struct Screen {
    watcher: Watcher<Health>,
    bars: BTreeMap<Entity, String>,
}

impl Screen {
    fn redraw(&mut self, world: &World) {
        self.watcher.update(world, |entity, _old, new| match new {
            Some(health) => _ = self.bars.insert(entity, "#".repeat(health.0)),
            None => _ = self.bars.remove(&entity),
        });
        println!("{:?}", self.bars);
    }
}

fn main() -> Result<(), ecs_core::Error> {
    let (mut world, mut screen) = (World::new(), Screen::default());
    let [_knight, _archer, goblin] = [5, 2, 5].map(|health| world.spawn(Health(health)));
    world.end_tick();
    let snapshot = world.clone();

    world.run(heal);
    world.run(pay);
    world.despawn(goblin)?;
    world.end_tick();
    screen.redraw(&world);
    assert_eq!(*world.resource::<usize>(), 1, "only the archer healed");
    assert!(screen.bars.values().eq(["#####", "###"]));

    world.clone_from(&snapshot);
    screen.redraw(&world);
    assert!(screen.bars.values().eq(["#####", "##", "#####"]));
    Ok(())
}
