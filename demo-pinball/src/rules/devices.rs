//! Holes, ramps, spinners and drop targets.

use ecs_core::prelude::*;
use glam::Vec2;

use crate::World;
use crate::components::{
    Ball, Down, DropTarget, Held, Hole, Lit, Ramp, Riding, RigidBody, Shape, Spinner, Spinning,
    Transform,
};
use crate::events::{Fired, Hit, Signal};
use crate::physics::contact::{self, Outline};
use crate::physics::{BALL_RADIUS, Rolling};
use crate::resources::Tick;

/// The length of the slope at the start of a ramp.
const RAMP_CLIMB: f32 = 120.0;
/// The speed that a ball settles to on the level part of a ramp.
const RAMP_CRUISE: f32 = 520.0;
/// The speed at which a ball drops off the end of a ramp.
const RAMP_EXIT: f32 = 90.0;
/// The half turns a second that a spinner gains for each pixel a second of the ball's speed.
const SPINNER_GEARING: f32 = 0.02;
/// How long a drop target stays down after its light goes out.
const DROP_RESET_SECONDS: f32 = 0.8;

/// The hits that made something fire on this tick.
fn hits<'a>(fired: &'a Events<Fired>) -> impl Iterator<Item = Hit> + 'a {
    fired.this_tick().iter().filter_map(|event| event.hit)
}

/// Whether a ball put down at `spot` would overlap none of `others`.
fn has_room<'a>(spot: Vec2, mut others: impl Iterator<Item = &'a Transform>) -> bool {
    others.all(|other| other.position.distance(spot) >= 2.0 * BALL_RADIUS)
}

pub(super) fn fill_holes(
    fired: Events<Fired>,
    holes: Query<&Transform, With<Hole>>,
    now: Res<Tick>,
    mut commands: Commands<World>,
) {
    for hit in hits(&fired) {
        if let Some(hole) = holes.get(hit.target) {
            let held = Held { by: hit.target, since: *now };
            commands.insert(hit.ball, (held, Transform::at(hole.position), RigidBody::default()));
        }
    }
}

/// Kicks out at most one ball a tick, so that two never appear on the same spot.
pub(super) fn empty_holes(
    held: Query<(Entity, &Held)>,
    holes: Query<(&Hole, &Transform)>,
    places: Query<&Transform>,
    rolling: Query<&Transform, Rolling>,
    now: Res<Tick>,
    mut commands: Commands<World>,
) {
    for (ball, held) in &held {
        let Some((hole, at)) = holes.get(held.by) else { continue };
        let spot = hole.exit.and_then(|exit| places.get(exit)).unwrap_or(at).position;
        if now.since(held.since) >= hole.seconds && has_room(spot, rolling.iter()) {
            let velocity = at.heading(hole.heading) * hole.speed;
            commands.remove::<Held>(ball);
            commands.insert(ball, (Transform::at(spot), RigidBody { velocity }));
            return;
        }
    }
}

/// More seconds than any ball needs for a track: the slowest climb and fall, then a cruise.
pub(super) fn longest_ride(track: &Shape) -> f32 {
    5.0 + track.length() / RAMP_CRUISE
}

pub(super) fn board_ramps(
    fired: Events<Fired>,
    ramps: Query<&Ramp>,
    tracks: Query<(&Shape, &Transform)>,
    mut commands: Commands<World>,
) {
    for hit in hits(&fired) {
        let track = ramps.get(hit.target).and_then(|ramp| tracks.get(ramp.track?));
        let Some((shape, at)) = track else { continue };
        let Some((start, direction)) = shape.along(0.0) else { continue };
        let speed = hit.velocity.dot(at.rotation.rotate(direction));
        if speed > 0.0 {
            let riding = Riding { ramp: hit.target, distance: 0.0, speed };
            commands.insert(hit.ball, (riding, Transform::at(at.to_table(start))));
        }
    }
}

pub(super) fn ride_ramps(
    mut riders: Query<(Entity, &mut Riding, &mut Transform, &mut RigidBody), With<Ball>>,
    ramps: Query<&Ramp>,
    tracks: Query<(&Shape, &Transform), Without<Ball>>,
    rolling: Query<&Transform, Rolling>,
    mut signals: EventsMut<Signal>,
    mut commands: Commands<World>,
) {
    let mut landed = false;
    for (ball, riding, at, body) in &mut riders {
        let Some(&Ramp { track: Some(track), min_speed }) = ramps.get(riding.ramp) else {
            continue;
        };
        let Some((shape, track_at)) = tracks.get(track) else { continue };
        let acceleration = if riding.distance < RAMP_CLIMB {
            -min_speed * min_speed / (2.0 * RAMP_CLIMB)
        } else {
            2.5 * (RAMP_CRUISE - riding.speed)
        };
        let end = (shape.length() - 0.1).max(0.0);
        riding.speed += acceleration * Tick::SECONDS;
        riding.distance = (riding.distance + riding.speed * Tick::SECONDS).clamp(0.0, end);
        let Some((point, direction)) = shape.along(riding.distance) else { continue };
        let direction = track_at.rotation.rotate(direction);
        at.position = track_at.to_table(point);
        body.velocity = direction * riding.speed;

        let (made_it, rolled_back) = (riding.distance >= end, riding.distance <= 0.0);
        if (made_it || rolled_back) && !landed && has_room(at.position, rolling.iter()) {
            landed = true;
            commands.remove::<Riding>(ball);
            if made_it {
                body.velocity = direction * RAMP_EXIT;
                signals.send(Signal(track));
            }
        }
    }
}

pub(super) fn start_spinners(
    fired: Events<Fired>,
    spinners: Query<&Spinner>,
    mut commands: Commands<World>,
) {
    for hit in hits(&fired).filter(|hit| spinners.contains(hit.target)) {
        let rate = hit.velocity.length() * SPINNER_GEARING;
        commands.insert(hit.target, Spinning { phase: 0.0, rate });
    }
}

pub(super) fn turn_spinners(
    mut spinners: Query<(Entity, &Spinner, &mut Spinning)>,
    mut signals: EventsMut<Signal>,
    mut commands: Commands<World>,
) {
    for (entity, spinner, spinning) in &mut spinners {
        spinning.phase += spinning.rate * Tick::SECONDS;
        spinning.rate -= spinner.drag * Tick::SECONDS;
        if spinning.phase >= 1.0 {
            spinning.phase -= 1.0;
            signals.send(Signal(entity));
        }
        if spinning.rate <= 0.0 {
            commands.remove::<Spinning>(entity);
        }
    }
}

type TargetState<'a> = (Entity, Outline<'a>, &'a Transform, Option<&'a Lit>, Option<&'a Down>);

/// A target is down while it is lit, and never rises under a ball.
pub(super) fn drop_targets(
    targets: Query<TargetState, With<DropTarget>>,
    bodies: Query<(&Transform, &Shape), With<RigidBody>>,
    now: Res<Tick>,
    mut commands: Commands<World>,
) {
    for (entity, outline, at, lit, down) in &targets {
        let covers = |(body, ball): (&Transform, &Shape)| {
            contact::overlaps_any(outline, at, body.position, ball.radius)
        };
        if lit.is_some() {
            commands.insert(entity, Down { last_lit: *now });
        } else if down.is_some_and(|down| now.since(down.last_lit) >= DROP_RESET_SECONDS)
            && !bodies.iter().any(covers)
        {
            commands.remove::<Down>(entity);
        }
    }
}
