//! One entity refers to another: a missile follows its target, and two ships share their fuel.

use ecs_core::prelude::*;

struct Position(f32);
struct Fuel(u32);
struct Target(Entity);

define_world! {
    struct World {
        components {
            position: Position,
            fuel: Fuel,
            #[requires(position)]
            target: Target,
        }
    }
}

/// `Without<Target>` proves that the two queries never reach the same `Position`.
fn home(
    mut missiles: Query<(Entity, &mut Position, &Target)>,
    ships: Query<&Position, Without<Target>>,
    mut commands: Commands<World>,
) {
    for (missile, position, target) in &mut missiles {
        match ships.get(target.0) {
            Some(ship) => position.0 += (ship.0 - position.0) / 2.0,
            None => commands.despawn(missile),
        }
    }
}

fn share_fuel(world: &mut World, ships: [Entity; 2]) -> Result<(), ecs_core::Error> {
    let mut tanks = world.view_mut::<&mut Fuel, ()>();
    let [a, b] = tanks.get_disjoint_mut(ships)?;
    let total = a.0 + b.0;
    (a.0, b.0) = (total / 2, total - total / 2);
    Ok(())
}

fn main() -> Result<(), ecs_core::Error> {
    let mut world = World::new();
    let scout = world.spawn((Position(100.0), Fuel(10)));
    let tanker = world.spawn((Position(120.0), Fuel(90)));
    let missile = world.spawn((Position(0.0), Target(scout)));

    share_fuel(&mut world, [scout, tanker])?;
    assert_eq!(world.get::<Fuel>(scout).unwrap().0, 50);
    println!("refuelling a missile: {}", share_fuel(&mut world, [tanker, missile]).unwrap_err());

    world.run(home);
    assert_eq!(world.query_filtered::<&Position, With<Target>>().single()?.0, 50.0);

    // A dead handle stays dead, even when a new ship takes its slot.
    world.despawn(scout)?;
    world.spawn((Position(0.0), Fuel(10)));
    world.run(home);
    assert!(!world.contains(missile));
    println!("the missile lost its target and is gone");
    Ok(())
}
