//! Getting balls onto the table, and back onto it when a faulty table loses one.

use ecs_core::prelude::*;
use glam::Vec2;

use super::devices::longest_ride;
use crate::World;
use crate::components::{
    Ball, Bounds, Held, Hole, Motion, Plunger, Ramp, Riding, RigidBody, Shape, Table, Touches,
    Transform,
};
use crate::physics::{BALL_RADIUS, Rolling};
use crate::resources::{Banner, Controls, Faults, Game, Phase, Tick};
use crate::world::SteelBall;

/// A new ball appears this far above the plunger, clear of its stroke.
const SERVE_HEIGHT: f32 = 2.0 * BALL_RADIUS;
/// A ball this close to where balls are served is still in the plunger's care.
const LANE_REACH: f32 = 8.0 * BALL_RADIUS;
/// A ball that stays within its own radius for this long is stuck.
const STUCK_SECONDS: f32 = 6.0;

fn serving_spot(shape: &Shape, motion: &Motion) -> Vec2 {
    let outline = shape.bounds(&Transform::default());
    motion.home.to_table(Vec2::new(outline.center().x, outline.min.y - SERVE_HEIGHT))
}

/// Stamps a waiting ball onto the first plunger that has none.
pub(super) fn serve(
    plungers: Query<(&Shape, &Motion), With<Plunger>>,
    balls: Query<&Transform, With<Ball>>,
    mut game: ResMut<Game>,
    mut commands: Commands<World>,
) {
    if game.to_serve == 0 {
        return;
    }
    let mut spots = plungers.iter().map(|(shape, motion)| serving_spot(shape, motion));
    let free = spots.find(|&spot| balls.iter().all(|at| at.position.distance(spot) > LANE_REACH));
    if let Some(spot) = free {
        game.to_serve -= 1;
        let ball = commands.stamp_with::<SteelBall>(move |ball| ball.transform.position = spot);
        commands.insert(ball, Ball::default());
    }
}

/// Once play has begun, the machine launches saved balls and multiballs itself, at full pull.
pub(super) fn auto_launch(
    plungers: Query<(&Plunger, &Motion)>,
    balls: Query<&Touches, With<Ball>>,
    game: Res<Game>,
    mut controls: ResMut<Controls>,
) {
    let mut touches = balls.iter().flat_map(|touches| &touches.0);
    let loaded = touches.any(|touch| plungers.contains(touch.entity));
    let drawn = plungers.iter().any(|(it, motion)| motion.shift.length() >= it.travel - 0.01);
    controls.auto_launch =
        game.phase == Phase::Playing && (loaded || controls.auto_launch) && !drawn;
}

/// Serves again any ball that has left the playfield or is stuck on it, and counts the fault.
#[expect(clippy::too_many_arguments, reason = "a system's parameters are what it accesses")]
pub(super) fn recover_strays(
    mut bodies: Query<(Entity, &Transform, Option<&mut Ball>), Rolling>,
    playfields: Query<&Bounds, (With<Table>, Without<RigidBody>)>,
    plungers: Query<(&Shape, &Motion), With<Plunger>>,
    controls: Res<Controls>,
    now: Res<Tick>,
    mut game: ResMut<Game>,
    mut faults: ResMut<Faults>,
    mut banner: ResMut<Banner>,
    mut commands: Commands<World>,
) {
    let Ok(playfield) = playfields.single() else { return };
    for (entity, &Transform { position, .. }, mut ball) in &mut bodies {
        let stuck = ball.as_deref_mut().is_some_and(|ball| {
            let mut spots = plungers.iter().map(|(shape, motion)| serving_spot(shape, motion));
            let waiting = spots.any(|spot| spot.distance(position) < LANE_REACH);
            let cradled = controls.now.left || controls.now.right;
            if waiting || cradled || position.distance(ball.lingers_at) > BALL_RADIUS {
                *ball = Ball { lingers_at: position, lingers_since: *now };
            }
            now.since(ball.lingers_since) >= STUCK_SECONDS
        });
        if stuck {
            faults.stuck += 1;
        } else if !playfield.contains(position) {
            faults.escaped += 1;
        } else {
            continue;
        }
        commands.despawn(entity);
        if ball.is_some() {
            game.to_serve += 1;
            banner.show(if stuck { "BALL STUCK" } else { "BALL ESCAPED" }, *now);
        }
    }
}

/// Serves again any ball that cannot leave a hole or a ramp, because another lies in its way.
#[expect(clippy::too_many_arguments, reason = "a system's parameters are what it accesses")]
pub(super) fn recover_trapped(
    mut carried: Query<(Entity, &mut Ball, Option<&Held>, Option<&Riding>)>,
    holes: Query<&Hole>,
    ramps: Query<&Ramp>,
    tracks: Query<&Shape>,
    now: Res<Tick>,
    mut game: ResMut<Game>,
    mut faults: ResMut<Faults>,
    mut banner: ResMut<Banner>,
    mut commands: Commands<World>,
) {
    for (entity, ball, held, riding) in &mut carried {
        let lingered = now.since(ball.lingers_since);
        let overdue = if let Some(held) = held {
            // Or a hole that is meant to hold a ball for long would let it out already stuck.
            if lingered >= STUCK_SECONDS - 1.0 {
                ball.lingers_since = *now;
            }
            now.since(held.since) - holes.get(held.by).map_or(0.0, |hole| hole.seconds)
        } else if let Some(riding) = riding {
            let track = ramps.get(riding.ramp).and_then(|ramp| tracks.get(ramp.track?));
            lingered - track.map_or(0.0, longest_ride)
        } else {
            continue;
        };
        if overdue >= STUCK_SECONDS {
            faults.stuck += 1;
            game.to_serve += 1;
            banner.show("BALL STUCK", *now);
            commands.despawn(entity);
        }
    }
}
