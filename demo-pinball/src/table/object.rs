//! Turns a Tiled object's geometry into components.

use std::f32::consts::TAU;

use ecs_core::Prefab;
use ecs_tiled::{Align, Object, Shape as Outline};
use glam::Vec2;

use super::{art, vector};
use crate::World;
use crate::components::*;
use crate::physics::contact;

/// The edges that stand in for an ellipse that is not a circle.
const ELLIPSE_EDGES: u16 = 48;

/// Adds what the object's place and outline say, and the state that its settings need.
pub(super) fn place(object: &Object, entity: &mut Prefab<World>) -> anyhow::Result<()> {
    let (origin, shape, more) = outlines(&object.shape);
    let transform = Transform {
        position: vector(object.to_map(origin.as_dvec2().to_array())),
        rotation: Vec2::from_angle((object.rotation as f32).to_radians()),
    };
    if let Outline::Text { text, .. } = &object.shape {
        let size = text.pixel_size as f32;
        let align = match text.horizontal {
            Align::Center => Alignment::Center,
            Align::End => Alignment::Right,
            _ => Alignment::Left,
        };
        entity.insert(Caption { text: text.content.clone(), size, color: text.color, align });
    }

    if let Some(picture) = art::picture(object, origin)? {
        entity.insert(picture);
    }

    if travel(entity).is_some() {
        entity.insert(Motion { home: transform, ..Motion::default() });
    }
    if entity.get::<RigidBody>().is_some() {
        entity.insert(Touches::default());
    }
    entity.insert(Name { id: object.id, text: object.name.as_str().into() });
    entity.insert(transform);
    entity.insert(shape);
    if let Some(more) = more {
        entity.insert(more);
    }
    entity.insert(bounds(entity).unwrap_or_default());
    Ok(())
}

/// The box that holds an entity wherever it may move, if it has a place and an outline.
pub(crate) fn bounds(entity: &Prefab<World>) -> Option<Bounds> {
    let (at, shape, more) = (entity.get::<Transform>()?, entity.get::<Shape>()?, entity.get());
    let outline = match travel(entity).zip(entity.get::<Motion>()) {
        Some((travel, motion)) => {
            Bounds::point(motion.home.position).grown(contact::reach((shape, more)) + travel)
        }
        None => shape.and(more).map(|shape| shape.bounds(at)).reduce(Bounds::union)?,
    };
    Some(outline.grown(entity.get::<Collider>().map_or(0.0, |it| it.thickness) / 2.0))
}

/// How far the entity can slide, if anything drives it.
fn travel(entity: &Prefab<World>) -> Option<f32> {
    let flipper = entity.get::<Flipper>().map(|_| 0.0);
    let plunger = entity.get::<Plunger>().map(|plunger| plunger.travel);
    flipper.or(plunger).or(entity.get::<Animator>().map(|animator| animator.travel.length()))
}

/// As [`outline`], but a tile with collision shapes has those. It turns about the first.
fn outlines(whole: &Outline) -> (Vec2, Shape, Option<MoreShapes>) {
    let collision = if let Outline::Tile { tile, .. } = whole { &tile.collision[..] } else { &[] };
    let mut pieces = collision.iter().filter(|it| it.shape != Outline::Point).map(|piece| {
        let (origin, shape) = outline(&piece.shape);
        (vector(piece.position) + origin, shape)
    });
    let (origin, first) = pieces.next().unwrap_or_else(|| outline(whole));
    let moved = |(own, shape): (Vec2, Shape)| Shape {
        points: shape.points.iter().map(|&point| point + own - origin).collect(),
        ..shape
    };
    let more = MoreShapes(pieces.map(moved).collect());
    (origin, first, (!more.0.is_empty()).then_some(more))
}

/// The point that the entity turns about, in the object's frame, and the shape around that point.
fn outline(outline: &Outline) -> (Vec2, Shape) {
    let chain = |points: &[[f64; 2]]| points.iter().copied().map(vector).collect::<Vec<_>>();
    match outline {
        Outline::Polygon { points } => (Vec2::ZERO, Shape::polygon(chain(points))),
        Outline::Polyline { points } => (Vec2::ZERO, Shape::polyline(chain(points))),
        Outline::Ellipse { size } => centered(*size, ellipse),
        Outline::Capsule { size } => centered(*size, capsule),
        Outline::Rectangle { size } | Outline::Text { size, .. } => centered(*size, rectangle),
        Outline::Tile { size, tile } => {
            let (middle, shape) = centered(*size, rectangle);
            (vector(tile.top_left) + middle, shape)
        }
        _ => (Vec2::ZERO, Shape::default()),
    }
}

fn centered(size: [f64; 2], shape: fn(Vec2) -> Shape) -> (Vec2, Shape) {
    let half = vector(size) / 2.0;
    (half, shape(half))
}

fn rectangle(half: Vec2) -> Shape {
    let other = Vec2::new(half.x, -half.y);
    Shape::polygon([-half, other, half, -other])
}

fn ellipse(half: Vec2) -> Shape {
    if (half.x - half.y).abs() < 0.01 {
        return Shape::circle(half.x);
    }
    let turn = TAU / f32::from(ELLIPSE_EDGES);
    Shape::polygon((0..ELLIPSE_EDGES).map(|i| Vec2::from_angle(turn * f32::from(i)) * half))
}

fn capsule(half: Vec2) -> Shape {
    let radius = half.min_element();
    Shape { radius, ..Shape::polyline([radius - half, half - radius]) }
}
