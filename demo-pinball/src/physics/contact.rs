//! Contact geometry and the response to a contact, as plain functions.

use glam::Vec2;
use parry2d::query::PointQuery;
use parry2d::shape::Segment;
use parry2d::utils::point_in_poly2d;

use crate::components::{Collider, MoreShapes, Shape, Transform};

/// A ball that arrives more slowly than this does not bounce, so it can come to rest.
const REST_SPEED: f32 = 45.0;
/// Nor does one that arrives at a shallower slope than this, so it can follow a curve of edges.
const GRAZING_SLOPE: f32 = 0.2;
/// At this speed a ball keeps half of the bounce that a slow one does.
const HALF_BOUNCE_SPEED: f32 = 1400.0;

/// A ball slower than this along a surface rolls more than it slides, and friction fades out.
/// Otherwise it could stand still on top of a rubber post.
const ROLLING_SPEED: f32 = 80.0;

/// Where a disc overlaps an outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The point of the outline.
    pub point: Vec2,
    /// The unit vector from there to the disc's centre.
    pub normal: Vec2,
    /// How far they overlap.
    pub depth: f32,
}

/// The contact of a disc with the nearest point of an outline.
///
/// Only the nearest point counts. Resolving edges one by one would catch a rolling ball on the
/// corner where the next edge starts.
pub(crate) fn touch(shape: &Shape, at: &Transform, center: Vec2, radius: f32) -> Option<Contact> {
    let local = at.to_local(center);
    let reach = radius + shape.radius;
    let (low, high) = (local - reach, local + reach);
    let offset = shape
        .edges()
        .filter(|(a, b)| a.min(*b).cmple(high).all() && a.max(*b).cmpge(low).all())
        .map(|(a, b)| local - Segment::new(a, b).project_local_point(local, true).point)
        .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let (direction, distance) = offset.normalize_and_length();
    (distance < reach).then(|| {
        let normal = at.rotation.rotate(direction);
        let point = center - normal * (distance - shape.radius);
        Contact { point, normal, depth: reach - distance }
    })
}

/// Whether a disc overlaps the shape, its inside included.
pub(crate) fn overlaps(shape: &Shape, at: &Transform, center: Vec2, radius: f32) -> bool {
    touch(shape, at, center, radius).is_some()
        || shape.closed && point_in_poly2d(at.to_local(center), &shape.points)
}

/// All of an entity's shapes, as a query asks for them.
pub(crate) type Outline<'a> = (&'a Shape, Option<&'a MoreShapes>);

/// How far the shapes extend from their entity's position.
pub(crate) fn reach((shape, more): Outline) -> f32 {
    shape.and(more).map(Shape::reach).fold(0.0, f32::max)
}

/// The deepest [`touch`] of any of an entity's shapes.
pub(crate) fn touch_any(
    (shape, more): Outline,
    at: &Transform,
    center: Vec2,
    radius: f32,
) -> Option<Contact> {
    let contacts = shape.and(more).filter_map(|shape| touch(shape, at, center, radius));
    contacts.max_by(|a, b| a.depth.total_cmp(&b.depth))
}

/// Whether a disc [`overlaps`] any of an entity's shapes.
pub(crate) fn overlaps_any(
    (shape, more): Outline,
    at: &Transform,
    center: Vec2,
    radius: f32,
) -> bool {
    shape.and(more).any(|shape| overlaps(shape, at, center, radius))
}

/// The change in a ball's velocity when it meets a surface at `relative` velocity.
pub(crate) fn rebound(relative: Vec2, normal: Vec2, surface: &Collider) -> Vec2 {
    let approach = -relative.dot(normal);
    if approach <= 0.0 {
        return Vec2::ZERO;
    }
    let sliding = relative + normal * approach;
    // Fading the bounce in, rather than switching it on, keeps similar shots similar.
    let dead = REST_SPEED.max(GRAZING_SLOPE * sliding.length());
    let liveliness = (approach / dead - 1.0).clamp(0.0, 1.0);
    let bounce = liveliness * surface.bounce / (1.0 + approach / HALF_BOUNCE_SPEED);
    let push = approach * (1.0 + bounce);
    let grip = surface.friction * push * (sliding.length() / ROLLING_SPEED).min(1.0);
    normal * push - sliding.clamp_length_max(grip)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(speed: f32) -> f32 {
        let rubber = Collider { bounce: 0.8, ..Collider::default() };
        let arriving = Vec2::Y * speed;
        -(arriving + rebound(arriving, Vec2::NEG_Y, &rubber)).y / speed
    }

    #[test]
    fn bounce_falls_with_speed_and_ends_below_a_threshold() {
        assert_eq!(kept(40.0), 0.0);
        assert!(kept(200.0) > kept(800.0) && kept(800.0) > kept(2000.0));
        assert!(kept(200.0) < 0.8 && kept(2000.0) > 0.2);
    }

    #[test]
    fn a_ball_that_is_leaving_is_left_alone() {
        assert_eq!(rebound(Vec2::new(50.0, -1.0), Vec2::NEG_Y, &Collider::default()), Vec2::ZERO);
    }

    #[test]
    fn contacts_follow_the_rotation_of_the_shape() {
        let bar = Shape::polyline([Vec2::ZERO, Vec2::X * 50.0]);
        let pointing_down = Transform { position: Vec2::splat(100.0), rotation: Vec2::Y };
        let contact = touch(&bar, &pointing_down, Vec2::new(108.0, 130.0), 10.0).unwrap();
        assert!(contact.normal.abs_diff_eq(Vec2::X, 1e-6) && contact.depth == 2.0, "{contact:?}");
        assert!(contact.point.abs_diff_eq(Vec2::new(100.0, 130.0), 1e-4));
        // Halfway along, the projection does not round.
        let exact = touch(&bar, &pointing_down, Vec2::new(108.0, 125.0), 10.0).unwrap();
        assert_eq!((exact.normal, exact.depth), (Vec2::X, 2.0));
        assert!(touch(&bar, &pointing_down, Vec2::new(130.0, 108.0), 10.0).is_none());
    }
}
