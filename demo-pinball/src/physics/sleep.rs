//! The broad phase: a tag on everything that is too far from every ball to matter.

use ecs_core::prelude::*;

use super::{MAX_SPEED, Rolling};
use crate::World;
use crate::components::{Asleep, Bounds, Collider, Field, Sensor, Shape, Transform};
use crate::resources::Tick;

/// The farthest that a body gets in a tick, with room for being pushed out of a contact.
const TICK_REACH: f32 = MAX_SPEED * Tick::SECONDS + 6.0;

type Obstacle = Or<(With<Collider>, With<Sensor>, With<Field>)>;

/// Wakes what a body could reach during this tick, and puts the rest to sleep.
pub(super) fn sleep_and_wake(
    bodies: Query<(&Transform, &Shape), Rolling>,
    obstacles: Query<(Entity, &Bounds, Option<&Asleep>), Obstacle>,
    mut commands: Commands<World>,
) {
    for (entity, bounds, asleep) in &obstacles {
        let mut bodies = bodies.iter();
        let near =
            bodies.any(|(at, shape)| bounds.grown(shape.radius + TICK_REACH).contains(at.position));
        match (near, asleep) {
            (true, Some(_)) => commands.remove::<Asleep>(entity),
            (false, None) => commands.insert(entity, Asleep),
            _ => {}
        }
    }
}
