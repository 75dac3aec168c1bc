//! The values that the loader and the systems work out. They are sound unless someone edits them.

use ecs_core::prelude::*;
use glam::Vec2;

use super::{MAX_SIZE, Report};
use crate::components::*;
use crate::physics::MAX_SPEED;
use crate::resources::{Faults, Game, Tick, Tilt};

/// Nothing on a table that loads is further than this from the map's corner.
const FARTHEST: f32 = 12.0 * MAX_SIZE;
const FASTEST: f32 = 10.0 * MAX_SPEED;
/// A counter that starts below this cannot overflow in months of play.
const LARGEST_COUNT: f32 = 1e9;

impl Report<'_> {
    fn within(&mut self, entity: Entity, what: &str, value: f32, limit: f32) {
        self.range(entity, what, value, -limit..=limit);
    }

    fn vector(&mut self, entity: Entity, what: &str, vector: Vec2, limit: f32) {
        self.within(entity, &format!("{what}.x"), vector.x, limit);
        self.within(entity, &format!("{what}.y"), vector.y, limit);
    }

    fn transform(&mut self, entity: Entity, what: &str, at: &Transform) {
        if !at.position.abs().cmple(Vec2::splat(FARTHEST)).all() {
            self.vector(entity, &format!("{what}.position"), at.position, FARTHEST);
        }
        if !(0.99..=1.01).contains(&at.rotation.length()) {
            let rule = "must be the cosine and the sine of an angle";
            self.add(entity, format_args!("{what}.rotation is {}, but {rule}", at.rotation));
        }
    }
}

pub(super) fn components(report: &mut Report) {
    let world = report.world;
    for (entity, at) in world.query::<(Entity, &Transform)>() {
        report.transform(entity, "transform", at);
    }
    for (entity, shape, more) in world.query::<(Entity, &Shape, Option<&MoreShapes>)>() {
        for shape in shape.and(more) {
            report.range(entity, "shape.radius", shape.radius, 0.0..=MAX_SIZE);
        }
    }
    for (entity, bounds) in world.query::<(Entity, &Bounds)>() {
        let allowed = Bounds::default().grown(FARTHEST);
        let is_box = bounds.min.cmple(bounds.max).all();
        if !(is_box && allowed.contains(bounds.min) && allowed.contains(bounds.max)) {
            let Bounds { min, max } = bounds;
            report.add(entity, format_args!("bounds from {min} to {max} are no box on the map"));
        }
    }
    for (entity, motion) in world.query::<(Entity, &Motion)>() {
        report.transform(entity, "motion.home", &motion.home);
        report.vector(entity, "motion.shift", motion.shift, FARTHEST);
        report.within(entity, "motion.turn", motion.turn, 100.0);
        report.vector(entity, "motion.velocity", motion.velocity, FASTEST);
        report.within(entity, "motion.spin", motion.spin, 1000.0);
    }
    for (entity, ball) in world.query::<(Entity, &Ball)>() {
        report.vector(entity, "ball.lingers_at", ball.lingers_at, FARTHEST);
    }
    for (entity, touches) in world.query::<(Entity, &Touches)>() {
        for touch in &touches.0 {
            report.vector(entity, "touches.point", touch.point, FARTHEST);
            report.vector(entity, "touches.normal", touch.normal, 1.01);
            report.range(entity, "touches.age", touch.age as f32, 0.0..=LARGEST_COUNT);
        }
    }
    for (entity, spinning) in world.query::<(Entity, &Spinning)>() {
        report.within(entity, "spinning.phase", spinning.phase, 1000.0);
        report.within(entity, "spinning.rate", spinning.rate, 1000.0);
    }
    for (entity, riding) in world.query::<(Entity, &Riding)>() {
        report.range(entity, "riding.distance", riding.distance, 0.0..=FARTHEST);
        report.within(entity, "riding.speed", riding.speed, FASTEST);
    }
    for (entity, picture) in world.query::<(Entity, &Picture)>() {
        report.vector(entity, "picture.mirror", picture.mirror, 1.0);
    }
}

pub(super) fn resources(report: &mut Report) {
    let world = report.world;
    let (game, faults) = (world.resource::<Game>(), world.resource::<Faults>());
    let limits = [
        ("now", world.resource::<Tick>().0 as f32, LARGEST_COUNT),
        ("game.multiplier", game.multiplier as f32, Game::MAX_MULTIPLIER as f32),
        ("game.saver", game.saver, 600.0),
        ("game.in_play", game.in_play as f32, Game::MAX_IN_PLAY as f32),
        ("game.to_serve", game.to_serve as f32, Game::MAX_IN_PLAY as f32),
        ("tilt.swing", world.resource::<Tilt>().swing, 2.0),
        ("faults.escaped", faults.escaped as f32, LARGEST_COUNT),
        ("faults.stuck", faults.stuck as f32, LARGEST_COUNT),
    ];
    for (what, value, most) in limits {
        if !(0.0..=most).contains(&value) {
            report.problems.push(format!("{what} is {value}, but must be from 0 to {most}"));
        }
    }
}
