//! The boxes and the backdrop that words stand on.

use demo_shell::Canvas;
use ecs_tiled::Color;
use glam::Vec2;

use super::color::{DARK, ink, mix};
use super::layer::Layer;
use super::sprite::Pen;
use super::view::View;
use crate::components::{Bounds, Gradient, Shape, rgb};

/// Paints a box with round corners, in a canvas's logical units.
pub(super) fn card(canvas: &mut Canvas, corner: Vec2, size: Vec2, fill: Color, edge: Color) {
    const ROUNDING: f32 = 5.0;
    let inner = Bounds { min: corner, max: corner + size }.grown(-ROUNDING);
    let centers = [
        inner.max,
        Vec2::new(inner.min.x, inner.max.y),
        inner.min,
        Vec2::new(inner.max.x, inner.min.y),
    ];
    let points = (0..16u8).map(|i| {
        let angle = f32::from(i / 4) * 90.0 + f32::from(i % 4) * 30.0;
        centers[usize::from(i / 4)] + Vec2::from_angle(angle.to_radians()) * ROUNDING
    });
    if let Some(mut pen) = Pen::new(canvas, View::PLAIN, &Shape::polygon(points)) {
        pen.fill(fill);
        pen.stroke(edge, 1.2);
    }
}

/// A dark layer over `area`, with a tinge of `accent` at its top.
pub(super) fn sheet(area: Bounds, accent: Color, scale: f32) -> Layer {
    let mut layer = Layer::new(area, scale);
    layer.canvas.clear(ink(DARK, 1.0));
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|it| it * (area.size() + 2.0));
    if let Some(mut pen) = Pen::new(&mut layer.canvas, View::PLAIN, &Shape::polygon(corners)) {
        pen.blend(Gradient::Vertical, mix(rgb(0x10121e), accent, 0.1), DARK);
    }
    layer
}
