//! The physics: systems that run in small fixed steps, with all their state in the world.
//!
//! Nothing is swept. Instead, bodies and surfaces alike are held to [`MAX_SPEED`], so that any two
//! close by less than half a ball's radius in a step and a contact cannot be missed.

mod bodies;
pub(crate) mod contact;
mod drives;
mod sleep;

use std::sync::LazyLock;

use ecs_core::Schedule;
use ecs_core::prelude::*;

use crate::World;
pub use crate::components::BALL_RADIUS;
use crate::components::{Collider, Field, Held, Riding, RigidBody, Sensor};
use crate::resources::Tick;

/// Physics steps in a tick, which makes 960 a second.
pub const STEPS_PER_TICK: u32 = 16;
/// The length of a step in seconds.
pub const STEP: f32 = Tick::SECONDS / STEPS_PER_TICK as f32;
/// The top speed of a body, or of any point of a moving collider, in pixels a second.
pub const MAX_SPEED: f32 = 2300.0;

const _: () = assert!(2.0 * MAX_SPEED * STEP < BALL_RADIUS / 2.0);

/// Filters for bodies that roll on the playfield: not in a hole, and not up on a ramp.
pub(crate) type Rolling = (With<RigidBody>, Without<Held>, Without<Riding>);

/// What the physics knows of.
pub(crate) type Physical = Or<(With<Collider>, With<Sensor>, With<Field>, With<RigidBody>)>;

/// The part of a tick that comes before its steps.
pub fn prepare(world: &mut World) {
    static SYSTEMS: LazyLock<Schedule<World>> = LazyLock::new(preparation);
    SYSTEMS.run(world).expect("no system returns an error");
}

/// Runs one step, which sends a [`Hit`](crate::events::Hit) for each new contact.
pub fn step(world: &mut World) {
    static SYSTEMS: LazyLock<Schedule<World>> = LazyLock::new(one_step);
    SYSTEMS.run(world).expect("no system returns an error");
}

/// A tick of physics, with each step as an entry of its own.
pub(crate) fn systems() -> Schedule<World> {
    (1..=STEPS_PER_TICK)
        .fold(preparation(), |all, step| all.nest(format!("step {step}"), one_step()))
}

fn preparation() -> Schedule<World> {
    Schedule::new().system(sleep::sleep_and_wake).system(drives::steer_animators)
}

fn one_step() -> Schedule<World> {
    Schedule::new()
        .system(drives::drive_flippers)
        .system(drives::drive_plungers)
        .system(drives::move_parts)
        .system(bodies::apply_fields)
        .system(bodies::integrate)
        .system(bodies::collide_pairs)
        .system(bodies::collide_with_table)
        .system(bodies::trip_sensors)
}
