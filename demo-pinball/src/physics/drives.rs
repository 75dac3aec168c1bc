//! Parts that are driven rather than pushed. Each drive only sets the speeds in a [`Motion`];
//! one system moves them all, and contacts read the same speeds.

use std::f32::consts::TAU;

use ecs_core::prelude::*;
use glam::Vec2;

use super::STEP;
use super::contact::{Outline, reach};
use crate::components::{Animator, Flipper, Motion, Plunger, Transform};
use crate::resources::{Controls, Tick, Tilt};

/// The time that a flipper's coil takes to reach full speed.
const FLIPPER_SPIN_UP: f32 = 0.016;
/// The strength of a flipper's return spring, as a share of its coil's.
const FLIPPER_RETURN: f32 = 0.55;
/// The time that a full pull of the plunger takes.
const PLUNGER_PULL: f32 = 0.8;
/// How far a plunger flies past its rest, so that even a tap strikes the ball at full speed.
const PLUNGER_OVERSHOOT: f32 = 6.0;

pub(super) fn drive_flippers(
    mut flippers: Query<(&Flipper, Outline, &mut Motion)>,
    controls: Res<Controls>,
    tilt: Res<Tilt>,
) {
    for (flipper, outline, motion) in &mut flippers {
        let raised = controls.now.holds(flipper.button) && !tilt.tilted;
        let (goal, strength) =
            if raised { (flipper.swing.to_radians(), 1.0) } else { (0.0, FLIPPER_RETURN) };
        let to_go = goal - motion.turn;
        if to_go.abs() < 1e-5 {
            motion.spin = 0.0;
            continue;
        }
        let top = strength * flipper.speed / reach(outline);
        let so_far = (motion.spin * to_go.signum()).max(0.0);
        let rate = (so_far + top * STEP / FLIPPER_SPIN_UP).min(top).min(to_go.abs() / STEP);
        motion.spin = rate.copysign(to_go);
    }
}

pub(super) fn drive_plungers(
    mut plungers: Query<(&Plunger, &mut Motion)>,
    controls: Res<Controls>,
) {
    for (plunger, motion) in &mut plungers {
        let forward = motion.home.rotation.rotate(Vec2::NEG_Y);
        let pulled = -motion.shift.dot(forward);
        let speed = motion.velocity.dot(forward);
        let draw_back_to =
            |depth: f32| -((depth - pulled) / STEP).clamp(0.0, plunger.travel / PLUNGER_PULL);
        let speed = if speed > 0.0 && pulled > -PLUNGER_OVERSHOOT {
            speed
        } else if controls.now.launch || controls.auto_launch {
            draw_back_to(plunger.travel)
        } else if pulled > 0.01 {
            plunger.min_speed + (plunger.max_speed - plunger.min_speed) * pulled / plunger.travel
        } else {
            draw_back_to(0.0)
        };
        motion.velocity = forward * speed;
    }
}

/// Sets the speeds that bring each animated part to its pose for the end of this tick.
pub(super) fn steer_animators(mut animated: Query<(&Animator, &mut Motion)>, now: Res<Tick>) {
    for (animator, motion) in &mut animated {
        let wave = |seconds: f32| Vec2::from_angle(TAU * (seconds / animator.period).fract()).y;
        let (start, end) = (wave(now.seconds()), wave(now.seconds() + Tick::SECONDS));
        motion.velocity = (animator.travel * end - motion.shift) / Tick::SECONDS;
        motion.spin = (animator.spin + animator.sway * (end - start) / Tick::SECONDS).to_radians();
        motion.turn %= TAU;
    }
}

pub(super) fn move_parts(mut parts: Query<(&mut Motion, &mut Transform)>) {
    for (motion, transform) in &mut parts {
        motion.shift += motion.velocity * STEP;
        transform.position = motion.home.position + motion.shift;
        if motion.spin != 0.0 {
            motion.turn += motion.spin * STEP;
            transform.rotation = Vec2::from_angle(motion.turn).rotate(motion.home.rotation);
        }
    }
}
