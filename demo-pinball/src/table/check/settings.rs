//! The values that a designer sets, and the parts that every table needs.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use ecs_core::prelude::*;

use super::{MAX_SIZE, MOST_OBJECTS, Report};
use crate::components::*;
use crate::physics::MAX_SPEED;
use crate::physics::contact::{Outline, reach};

const SPEED: RangeInclusive<f32> = 1.0..=MAX_SPEED;
const SECONDS: RangeInclusive<f32> = 0.0..=600.0;
const ANGLE: RangeInclusive<f32> = -360.0..=360.0;
const FORCE: RangeInclusive<f32> = -50_000.0..=50_000.0;

pub(super) fn all(report: &mut Report) {
    essentials(report);
    values(report);
}

/// All that can be judged without the rest of the table.
pub(super) fn values(report: &mut Report) {
    bodies(report);
    mechanisms(report);
    rules(report);
    looks(report);
}

fn essentials(report: &mut Report) {
    let world = report.world;
    let objects = world.query::<&Name>().count();
    if objects > MOST_OBJECTS {
        report.problems.push(format!("it has {objects} objects, and the limit is {MOST_OBJECTS}"));
    }
    let parts = [
        (world.query::<&Table>().count(), "table", "Playfield"),
        (world.query::<&Plunger>().count(), "plunger", "Shooter"),
        (world.query::<&Drain>().count(), "drain", "Outhole"),
    ];
    for (_, component, class) in parts.into_iter().filter(|&(count, ..)| count == 0) {
        report.problems.push(format!("no object has a `{component}`: add one of class {class}"));
    }
    for (index, (entity, table, bounds)) in world.query::<(Entity, &Table, &Bounds)>().enumerate() {
        if index > 0 {
            report.add(entity, "another object has a `table` too, and only one may");
        }
        report.range(entity, "the playfield's width", bounds.size().x, 100.0..=MAX_SIZE);
        report.range(entity, "the playfield's height", bounds.size().y, 100.0..=MAX_SIZE);
        report.range(entity, "table.gravity", table.gravity, 50.0..=5000.0);
        report.range(entity, "table.balls", table.balls as f32, 1.0..=99.0);
        report.range(entity, "table.saver_seconds", table.saver_seconds, SECONDS);
        let plungers = world.query_filtered::<(Entity, &Transform, &Motion), With<Plunger>>();
        for (plunger, at, motion) in plungers {
            // A plunger that is drawn back may be over the edge.
            if !bounds.contains(at.position) && !bounds.contains(motion.home.position) {
                report.add(plunger, "the plunger is outside the playfield");
            }
        }
    }
}

fn bodies(report: &mut Report) {
    let world = report.world;
    for (entity, (shape, more)) in world.query::<(Entity, Outline)>() {
        for shape in shape.and(more) {
            let finite = shape.points.iter().all(|point| point.is_finite());
            let size = if finite { shape.reach() } else { f32::INFINITY };
            report.range(entity, "its size", size, 0.0..=MAX_SIZE);
        }
    }
    let placed = world.query_filtered::<(Entity, &Transform), Or<(With<Shape>, With<Backdrop>)>>();
    for (entity, at) in placed {
        if !at.rotation.is_finite() {
            report.add(entity, "its rotation is out of range: give it from -360 to 360 degrees");
        }
        let finite = at.position.is_finite();
        let distance = if finite { at.position.abs().max_element() } else { f32::INFINITY };
        report.range(entity, "its distance from the map's corner", distance, 0.0..=10.0 * MAX_SIZE);
    }
    for (entity, shape, body) in world.query::<(Entity, &Shape, &RigidBody)>() {
        if shape.points.len() != 1 || shape.radius < BALL_RADIUS || world.has::<MoreShapes>(entity)
        {
            let width = 2.0 * BALL_RADIUS;
            report
                .add(entity, format_args!("a `rigid_body` must be a circle at least {width} wide"));
        }
        if world.has::<Motion>(entity) {
            report.add(entity, "a `rigid_body` moves freely, so nothing may drive it");
        }
        report.range(entity, "rigid_body.velocity", body.velocity.length(), 0.0..=10.0 * MAX_SPEED);
    }
    for (entity, collider) in world.query::<(Entity, &Collider)>() {
        report.range(entity, "collider.bounce", collider.bounce, 0.0..=1.0);
        report.range(entity, "collider.friction", collider.friction, 0.0..=2.0);
        report.range(entity, "collider.thickness", collider.thickness, 0.0..=200.0);
    }
    for (entity, gate) in world.query::<(Entity, &Gate)>() {
        report.range(entity, "gate.heading", gate.heading, ANGLE);
    }
    for (entity, kicker) in world.query::<(Entity, &Kicker)>() {
        report.range(entity, "kicker.speed", kicker.speed, SPEED);
        report.range(entity, "kicker.threshold", kicker.threshold, 0.0..=MAX_SPEED);
    }
    for (entity, field) in world.query::<(Entity, &Field)>() {
        report.range(entity, "field.pull", field.pull, FORCE);
        report.range(entity, "field.swirl", field.swirl, FORCE);
        report.range(entity, "field.push", field.push.length(), FORCE);
    }
}

fn mechanisms(report: &mut Report) {
    let world = report.world;
    for (entity, _) in world.query::<(Entity, &Motion)>() {
        let drives = [
            world.has::<Flipper>(entity),
            world.has::<Plunger>(entity),
            world.has::<Animator>(entity),
        ];
        if drives.into_iter().filter(|&has| has).count() > 1 {
            report.add(entity, "it may have only one of `flipper`, `plunger` and `animator`");
        }
    }
    for (entity, flipper, shape) in world.query::<(Entity, &Flipper, &Shape)>() {
        report.range(entity, "flipper.speed", flipper.speed, SPEED);
        report.range(entity, "flipper.swing", flipper.swing, -180.0..=180.0);
        report.range(entity, "the flipper's length", shape.tip().length(), BALL_RADIUS..=MAX_SIZE);
    }
    for (entity, plunger) in world.query::<(Entity, &Plunger)>() {
        report.range(entity, "plunger.travel", plunger.travel, 10.0..=200.0);
        report.range(entity, "plunger.min_speed", plunger.min_speed, SPEED);
        report.range(entity, "plunger.max_speed", plunger.max_speed, SPEED);
    }
    for (entity, animator, outline) in world.query::<(Entity, &Animator, Outline)>() {
        report.range(entity, "animator.period", animator.period, 0.1..=600.0);
        let pace = TAU / animator.period.max(0.1);
        let turning = (animator.spin.abs() + animator.sway.abs() * pace).to_radians();
        let speed = turning * reach(outline) + animator.travel.length() * pace;
        report.range(entity, "the speed that its `animator` gives it", speed, 0.0..=MAX_SPEED);
    }
    for (entity, spinner) in world.query::<(Entity, &Spinner)>() {
        report.range(entity, "spinner.drag", spinner.drag, 1.0..=1000.0);
    }
    for (entity, hole) in world.query::<(Entity, &Hole)>() {
        report.range(entity, "hole.seconds", hole.seconds, 0.0..=30.0);
        report.range(entity, "hole.heading", hole.heading, ANGLE);
        report.range(entity, "hole.speed", hole.speed, SPEED);
    }
    for (entity, ramp) in world.query::<(Entity, &Ramp)>() {
        report.range(entity, "ramp.min_speed", ramp.min_speed, 100.0..=MAX_SPEED);
        let track = ramp.track.and_then(|track| world.get::<Shape>(track));
        if !track.is_some_and(|shape| !shape.closed && shape.length() >= 2.0 * BALL_RADIUS) {
            report.add(entity, "ramp.track must name a polyline that is longer than a ball");
        }
    }
}

fn rules(report: &mut Report) {
    let world = report.world;
    for (entity, switch) in world.query::<(Entity, &Switch)>() {
        report.targets::<Light>(entity, "switch.lights", &switch.lights, "light");
        report.targets::<Light>(entity, "switch.clears", &switch.clears, "light");
        report.targets::<Bank>(entity, "switch.advances", &switch.advances, "bank");
    }
    for (entity, bank) in world.query::<(Entity, &Bank)>() {
        report.targets::<Light>(entity, "bank.members", &bank.members, "light");
    }
    for (entity, light) in world.query::<(Entity, &Light)>() {
        report.range(entity, "light.seconds", light.seconds, SECONDS);
    }
    for (entity, award) in world.query::<(Entity, &Award)>() {
        report.range(entity, "award.saver_seconds", award.saver_seconds, SECONDS);
    }
}

fn looks(report: &mut Report) {
    let world = report.world;
    for (entity, sprite) in world.query::<(Entity, &Sprite)>() {
        report.range(entity, "sprite.width", sprite.width, 0.0..=500.0);
    }
    for (entity, caption) in world.query::<(Entity, &Caption)>() {
        report.range(entity, "the text's size", caption.size, 1.0..=500.0);
    }
    for (entity, speckles) in world.query::<(Entity, &Speckles)>() {
        report.range(entity, "speckles.count", speckles.count as f32, 0.0..=10_000.0);
        report.range(entity, "speckles.size", speckles.size, 0.0..=100.0);
    }
    for (entity, picture) in world.query::<(Entity, &Picture)>() {
        let extents = picture.frames.iter().map(|frame| frame.size).chain([picture.center]);
        if !extents.into_iter().all(|extent| extent.length() <= 2.0 * MAX_SIZE) {
            report.add(entity, format_args!("its picture may be at most {MAX_SIZE} across"));
        }
    }
    for (entity, sound) in world.query::<(Entity, &Sound)>() {
        report.range(entity, "sound.pitch", sound.pitch, -36.0..=36.0);
        report.range(entity, "sound.volume", sound.volume, 0.0..=1.0);
    }
}
