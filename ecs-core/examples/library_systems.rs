//! A library's systems, used by two games that each declare their own world.

use ecs_core::prelude::*;

/// This names no world, so it can move to a crate of its own unchanged.
mod physics {
    use ecs_core::prelude::*;

    pub struct Body {
        pub height: f32,
        pub speed: f32,
    }

    pub struct Gravity(pub f32);

    /// A `Query` borrows columns, so a system needs no type parameter.
    pub fn fall(mut bodies: Query<&mut Body>, gravity: Res<Gravity>) {
        bodies.for_each(|body| {
            body.speed -= gravity.0;
            body.height += body.speed;
        });
    }

    /// Only `Commands` has to know the world.
    pub fn bury<W: Ecs>(bodies: Query<(Entity, &Body)>, mut commands: Commands<W>) {
        for (entity, body) in &bodies {
            if body.height < 0.0 {
                commands.despawn(entity);
            }
        }
    }

    /// The bounds say what a game must declare.
    pub fn step<W: Ecs + Has<Body> + HasResource<Gravity>>(world: &mut W) {
        world.run(fall);
        world.run(bury);
    }
}

use physics::{Body, Gravity};

struct Apple;
struct Astronaut;

define_world! {
    struct Orchard {
        components { apple: Apple, body: Body }
        resources { gravity: Gravity = Gravity(9.8) }
    }
}

define_world! {
    struct Moon {
        components { body: Body, astronaut: Astronaut }
        resources { gravity: Gravity = Gravity(1.6) }
    }
}

fn ticks_to_land<W: Ecs + Has<Body> + HasResource<Gravity>>(mut world: W) -> u32 {
    let mut ticks = 0;
    while !world.is_empty() {
        physics::step(&mut world);
        ticks += 1;
    }
    ticks
}

fn main() {
    let (mut orchard, mut moon) = (Orchard::new(), Moon::new());
    orchard.spawn((Apple, Body { height: 100.0, speed: 0.0 }));
    moon.spawn((Astronaut, Body { height: 100.0, speed: 0.0 }));

    let (apple, astronaut) = (ticks_to_land(orchard), ticks_to_land(moon));
    println!("the apple lands after {apple} ticks, the astronaut after {astronaut}");
    assert_eq!((apple, astronaut), (5, 11));
}
