//! Free bodies: forces, motion, contacts and sensors.

use ecs_core::prelude::*;
use glam::Vec2;

use super::contact::{self, Contact, Outline};
use super::{MAX_SPEED, Rolling, STEP};
use crate::components::{
    Asleep, Ball, Bounds, Collider, Down, Field, Gate, Kicker, Motion, RigidBody, Sensor, Shape,
    Table, Touch, Touches, Transform,
};
use crate::events::Hit;
use crate::resources::Tilt;

/// The share of its speed that a rolling ball loses in a second.
const ROLLING_DRAG: f32 = 0.09;
/// How one ball meets another.
const STEEL: Collider = Collider { bounce: 0.9, friction: 0.0, thickness: 0.0 };
/// The most contacts resolved for one body in a step. A corner needs two.
const MAX_CONTACTS: usize = 4;
/// An overlap this small is left alone.
const SLOP: f32 = 0.001;
/// A softer contact than this is not a hit.
const MIN_HIT_SPEED: f32 = 25.0;
/// A body must stay clear of something for this many steps before it can hit it again.
const TOUCH_MEMORY: u32 = 32;

/// Filters for the parts of the table that a body may meet during this tick.
type Nearby = (Without<RigidBody>, Without<Asleep>, Without<Down>);

type Obstacle<'a> = (
    Entity,
    &'a Bounds,
    &'a Transform,
    Outline<'a>,
    &'a Collider,
    Option<&'a Motion>,
    Option<&'a Gate>,
    Option<&'a Kicker>,
);

type Body<'a> = (Entity, &'a mut Transform, &'a mut RigidBody, &'a Shape, &'a mut Touches);

pub(super) fn apply_fields(
    fields: Query<(&Field, &Transform, Outline), Nearby>,
    mut bodies: Query<(&Transform, &mut RigidBody), Rolling>,
) {
    for (field, at, outline) in &fields {
        for (ball, body) in &mut bodies {
            if contact::overlaps_any(outline, at, ball.position, 0.0) {
                let inward = (at.position - ball.position).normalize_or_zero();
                let force = inward * field.pull - inward.perp() * field.swirl + field.push;
                body.velocity += force * STEP;
            }
        }
    }
}

pub(super) fn integrate(
    tables: Query<&Table>,
    mut bodies: Query<(&mut Transform, &mut RigidBody, &mut Touches), Rolling>,
) {
    let gravity = Vec2::Y * tables.single().map_or(0.0, |table| table.gravity);
    for (at, body, touches) in &mut bodies {
        body.velocity += (gravity - body.velocity * ROLLING_DRAG) * STEP;
        body.velocity = body.velocity.clamp_length_max(MAX_SPEED);
        at.position += body.velocity * STEP;
        touches.0.retain_mut(|touch| {
            touch.age += 1;
            touch.age < TOUCH_MEMORY
        });
    }
}

/// Ball against ball. All have the same mass.
pub(super) fn collide_pairs(mut bodies: Query<Body, Rolling>, mut hits: EventsMut<Hit>) {
    bodies.for_each_pair(
        |(a, a_at, a_body, a_shape, a_touches), (b, b_at, b_body, b_shape, b_touches)| {
            let Some(contact) = contact::touch(b_shape, b_at, a_at.position, a_shape.radius) else {
                return;
            };
            let Contact { point, normal, depth } = contact;
            let relative = a_body.velocity - b_body.velocity;
            let hard = -relative.dot(normal) >= MIN_HIT_SPEED;
            if a_touches.meet(b, point, normal) && hard {
                hits.send(Hit { ball: a, target: b, point, velocity: a_body.velocity });
            }
            if b_touches.meet(a, point, -normal) && hard {
                hits.send(Hit { ball: b, target: a, point, velocity: b_body.velocity });
            }
            let change = contact::rebound(relative, normal, &STEEL) / 2.0;
            a_body.velocity += change;
            b_body.velocity -= change;
            a_at.position += normal * depth / 2.0;
            b_at.position -= normal * depth / 2.0;
        },
    );
}

/// Resolves each body's deepest contact and looks again, so that two walls that meet are as
/// smooth as one.
pub(super) fn collide_with_table(
    mut bodies: Query<Body, Rolling>,
    obstacles: Query<Obstacle, Nearby>,
    tilt: Res<Tilt>,
    mut hits: EventsMut<Hit>,
) {
    for (ball, at, body, shape, touches) in &mut bodies {
        for _ in 0..MAX_CONTACTS {
            let deepest = obstacles
                .iter()
                .filter_map(|it| Some((contact_with(it, at.position, shape.radius, body)?, it)))
                .max_by(|(a, _), (b, _)| a.depth.total_cmp(&b.depth));
            let Some((Contact { point, normal, depth }, obstacle)) = deepest else { break };
            let (target, _, part, _, collider, motion, _, kicker) = obstacle;

            let surface = motion.map_or(Vec2::ZERO, |motion| {
                motion.velocity + (point - part.position).perp() * motion.spin
            });
            let relative = body.velocity - surface;
            let approach = -relative.dot(normal);
            let hard = approach >= kicker.map_or(MIN_HIT_SPEED, |kicker| kicker.threshold);
            if touches.meet(target, point, normal) && hard {
                hits.send(Hit { ball, target, point, velocity: body.velocity });
            }

            at.position += normal * depth;
            body.velocity += contact::rebound(relative, normal, collider);
            if let Some(kicker) = kicker.filter(|_| hard && !tilt.tilted) {
                body.velocity += normal * (kicker.speed - body.velocity.dot(normal)).max(0.0);
            }
        }
    }
}

fn contact_with(
    obstacle: Obstacle,
    center: Vec2,
    radius: f32,
    body: &RigidBody,
) -> Option<Contact> {
    let (_, bounds, at, outline, collider, _, gate, _) = obstacle;
    if !bounds.grown(radius).contains(center) {
        return None;
    }
    let contact = contact::touch_any(outline, at, center, radius + collider.thickness / 2.0)?;
    // A gate stops only a body that is all the way through it and coming back.
    let blocks = gate.is_none_or(|gate| {
        contact.normal.dot(at.heading(gate.heading)) > 0.0
            && contact.normal.dot(body.velocity) < 0.0
            && contact.depth < radius / 2.0
    });
    (blocks && contact.depth > SLOP).then_some(contact)
}

/// A sensor notices the middle half of a ball, which is wider than a step is long.
pub(super) fn trip_sensors(
    mut balls: Query<(Entity, &Transform, &RigidBody, &Shape, &mut Touches), (With<Ball>, Rolling)>,
    sensors: Query<(Entity, &Transform, Outline), (With<Sensor>, Nearby)>,
    mut hits: EventsMut<Hit>,
) {
    for (ball, &Transform { position: point, .. }, body, ball_shape, touches) in &mut balls {
        for (target, at, outline) in &sensors {
            if contact::overlaps_any(outline, at, point, ball_shape.radius / 2.0)
                && touches.meet(target, point, Vec2::ZERO)
            {
                hits.send(Hit { ball, target, point, velocity: body.velocity });
            }
        }
    }
}

impl Touches {
    /// Notes a contact, and says whether it is a new one.
    fn meet(&mut self, entity: Entity, point: Vec2, normal: Vec2) -> bool {
        let touch = Touch { entity, point, normal, age: 0 };
        let known = self.0.iter_mut().find(|touch| touch.entity == entity);
        let new = known.map(|known| *known = touch).is_none();
        if new {
            self.0.push(touch);
        }
        new
    }
}
