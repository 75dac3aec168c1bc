//! Building entities from a level's text, one component at a time, as an editor would.

use ecs_core::prelude::*;
use std::error::Error;

#[derive(Clone, Debug, Default, PartialEq)]
struct Position(i32);
#[derive(Clone, Debug, PartialEq)]
struct Speed(i32);
#[derive(Clone, Debug, PartialEq)]
struct Gold(i32);

define_world! {
    #[derive(Debug)]
    struct World {
        components {
            position: Position,
            #[requires(position)]
            speed: Speed,
            gold: Gold,
        }
        archetypes {
            Goblin { position, speed: Speed(2) }
        }
    }
}

/// A line holds an optional archetype, then `component=value` pairs in any order.
fn spawn_line(world: &mut World, line: &str) -> Result<Entity, Box<dyn Error>> {
    let mut prefab = Prefab::new();
    for word in line.split_whitespace() {
        match word.split_once('=') {
            None => prefab = world.template_prefab(word).ok_or(format!("no archetype `{word}`"))?,
            Some(("position", value)) => prefab.insert(Position(value.parse()?)),
            Some(("speed", value)) => prefab.insert(Speed(value.parse()?)),
            Some(("gold", value)) => prefab.insert(Gold(value.parse()?)),
            Some((name, _)) => return Err(format!("no component `{name}`").into()),
        }
    }
    Ok(world.spawn_prefab(prefab)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::new();
    let rich_goblin = spawn_line(&mut world, "Goblin position=7 gold=30")?;
    spawn_line(&mut world, "speed=9 position=1")?;
    assert_eq!(world.get::<Speed>(rich_goblin), Some(&Speed(2)));

    // Requirements are checked once for the whole set, and a refused prefab spawns nothing.
    println!("refused: {}", spawn_line(&mut world, "gold=1 speed=3").unwrap_err());
    assert_eq!(world.len(), 2);

    // A tool finds and shows entities by name.
    for entity in world.query_mask(Mask::named("speed").ok_or("no such component")?) {
        println!("entity {entity}");
        for (name, value) in world.inspect(entity) {
            println!("  {name}: {value:?}");
        }
    }
    Ok(())
}
