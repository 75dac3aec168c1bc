//! Ball against ball: a Newton's cradle, with `for_each_pair`.

use ecs_core::prelude::*;

const DIAMETER: f32 = 1.0;

struct Position(f32);
struct Velocity(f32);

define_world! {
    struct World {
        components {
            position: Position,
            velocity: Velocity,
        }
    }
}

fn roll(mut balls: Query<(&mut Position, &Velocity)>) {
    balls.for_each(|(position, velocity)| position.0 += velocity.0);
}

/// Equal balls that touch while closing in swap their velocities.
fn collide(mut balls: Query<(&Position, &mut Velocity)>) {
    balls.for_each_pair(|(a, a_velocity), (b, b_velocity)| {
        let gap = b.0 - a.0;
        if gap.abs() <= DIAMETER && gap * (b_velocity.0 - a_velocity.0) < 0.0 {
            std::mem::swap(a_velocity, b_velocity);
        }
    });
}

fn main() {
    let mut world = World::new();
    world.spawn((Position(-3.0), Velocity(0.25)));
    world.spawn_batch((0..4).map(|i| (Position(i as f32 * DIAMETER), Velocity(0.0))));

    for _ in 0..20 {
        world.run(roll);
        world.run(collide);
    }

    let speeds: Vec<f32> = world.query::<&Velocity>().map(|velocity| velocity.0).collect();
    println!("only the last ball moves: {speeds:?}");
    assert_eq!(speeds, [0.0, 0.0, 0.0, 0.0, 0.25]);
}
