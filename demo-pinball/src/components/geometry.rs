//! Where an entity is and what outline it has. The loader takes these from the Tiled object.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A place on the table and a rotation about it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    /// The centre of a rectangle or an ellipse, or the origin of a polygon.
    pub position: Vec2,
    /// The cosine and sine of the angle, so that contact tests need no trigonometry.
    pub rotation: Vec2,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl Transform {
    /// An unrotated transform.
    pub fn at(position: Vec2) -> Self {
        Self { position, rotation: Vec2::X }
    }

    /// Carries a point from the entity's frame to the table's.
    pub fn to_table(&self, local: Vec2) -> Vec2 {
        self.position + self.rotation.rotate(local)
    }

    /// Carries a point from the table's frame to the entity's.
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.rotation.x, -self.rotation.y).rotate(point - self.position)
    }

    /// The unit vector `degrees` clockwise from the entity's own "up".
    pub fn heading(&self, degrees: f32) -> Vec2 {
        self.rotation.rotate(Vec2::from_angle(degrees.to_radians()).rotate(Vec2::NEG_Y))
    }
}

/// A chain of points, grown by a radius: one point is a circle, and two are a capsule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// In the entity's frame. Shared, so that a snapshot of the world does not copy them.
    pub points: Arc<[Vec2]>,
    /// Whether the last point joins the first.
    pub closed: bool,
    /// How far the outline lies from the chain.
    pub radius: f32,
}

impl Default for Shape {
    fn default() -> Self {
        Self::circle(0.0)
    }
}

impl Shape {
    /// A circle about the entity's position.
    pub fn circle(radius: f32) -> Self {
        Self { radius, ..Self::polyline([Vec2::ZERO]) }
    }

    /// An open chain.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { points: points.into_iter().collect(), closed: false, radius: 0.0 }
    }

    /// A closed chain, of either winding, concave or not.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { closed: true, ..Self::polyline(points) }
    }

    /// The ends of each edge. A lone point is one edge of no length.
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let closing = self.points.last().zip(self.points.first());
        let closing = closing.filter(|_| self.closed || self.points.len() == 1);
        self.points.windows(2).map(|pair| (pair[0], pair[1])).chain(closing.map(|(a, b)| (*a, *b)))
    }

    /// The length of the chain.
    pub fn length(&self) -> f32 {
        self.edges().map(|(a, b)| a.distance(b)).sum()
    }

    /// The point `distance` along the chain and the direction there, or `None` past the end.
    pub fn along(&self, mut distance: f32) -> Option<(Vec2, Vec2)> {
        self.edges().find_map(|(a, b)| {
            let (direction, length) = (b - a).normalize_and_length();
            let found = (distance < length).then(|| (a + direction * distance, direction));
            distance -= length;
            found
        })
    }

    /// The point of the chain that is farthest from the entity's position: a flipper's tip.
    pub fn tip(&self) -> Vec2 {
        let by_distance = |a: &Vec2, b: &Vec2| a.length_squared().total_cmp(&b.length_squared());
        self.points.iter().copied().max_by(by_distance).unwrap_or_default()
    }

    /// How far the outline extends from the entity's position.
    pub fn reach(&self) -> f32 {
        self.tip().length() + self.radius
    }

    /// The box around the shape when it is placed at `transform`.
    pub fn bounds(&self, transform: &Transform) -> Bounds {
        let mut corners = self.points.iter().map(|&point| transform.to_table(point));
        let first = Bounds::point(corners.next().unwrap_or(transform.position));
        corners.map(Bounds::point).fold(first, Bounds::union).grown(self.radius)
    }
}

/// The rest of an entity's outline, when its tile has several collision shapes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoreShapes(pub Arc<[Shape]>);

impl Shape {
    /// This shape and any `more` of the same entity.
    pub(crate) fn and<'a>(
        &'a self,
        more: Option<&'a MoreShapes>,
    ) -> impl Iterator<Item = &'a Self> {
        std::iter::once(self).chain(more.map_or(&[][..], |more| &more.0))
    }
}

/// A box in the table's frame. As a component, it holds the entity wherever that may move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The box that holds only `point`.
    pub fn point(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    /// The box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with `margin` added on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// The width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }
}
