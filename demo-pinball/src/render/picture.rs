//! Paints a designer's own pictures.

use demo_shell::Canvas;
use ecs_core::prelude::*;
use glam::Vec2;
use tiny_skia::{
    BlendMode, FilterQuality, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform as Matrix,
};

use super::sprite::{Look, is_drawable};
use super::view::View;
use crate::World;
use crate::components::{Backdrop, Bounds, Clip, Collider, LitPicture, Picture, Transform};
use crate::layout::STAGE;
use crate::resources::{TICK_RATE, Tick};
use crate::table::Gallery;

/// A light that is brighter than this shows its lit picture. The dim half of a blink is below it.
const LIT_LEVEL: f32 = 0.3;

/// Paints the entity's picture for a light at `level`, or says that it has none to paint.
pub(super) fn paint(
    canvas: &mut Canvas,
    view: View,
    (world, gallery): (&World, &Gallery),
    (entity, look): (Entity, &Look),
    level: f32,
) -> bool {
    let milliseconds = u64::from(world.resource::<Tick>().0) * 1000 / u64::from(TICK_RATE);
    let picture = world.get::<Picture>(entity);
    let frame = picture.and_then(|picture| picture.frame(milliseconds));
    let lit = world.get::<LitPicture>(entity).map(LitPicture::clip);
    let lit = lit.filter(|clip| gallery.get(clip).is_some());
    let shown = lit.as_ref().filter(|_| level > LIT_LEVEL).or(frame.map(|frame| &frame.clip));

    let outline = look.shape.bounds(&Transform::default());
    let (center, size) = match picture.zip(frame) {
        Some((picture, frame)) => (picture.center, frame.size * picture.mirror),
        None => (outline.center(), outline.size()),
    };
    let pixels = (size.abs() * view.zoom * canvas.scale()).into();
    let Some(pixmap) = shown.and_then(|clip| gallery.at_least(clip, pixels)) else { return false };
    let scale = size / size_of(pixmap);
    let corner = center - size / 2.0;
    let matrix = (look.matrix(canvas, view).pre_scale(look.stretch.x, look.stretch.y))
        .pre_translate(corner.x, corner.y)
        .pre_scale(scale.x, scale.y);
    let area = Bounds { min: Vec2::ZERO, max: size_of(pixmap) };

    // With no second picture, a light brightens the first.
    let shines = level > 0.0 && lit.is_none();
    if shines && world.has::<Collider>(entity) {
        look.paint_halo(canvas, view, level);
    }
    fill(canvas, area, matrix, brush(pixmap, SpreadMode::Pad, 1.0));
    if shines {
        let brush = Paint { blend_mode: BlendMode::Plus, ..brush(pixmap, SpreadMode::Pad, level) };
        fill(canvas, area, matrix, brush);
    }
    look.paint_caption(canvas, view, None);
    true
}

/// Paints an image layer whose corner is at `corner`, and repeats it across `extent` if it does.
pub(super) fn paint_backdrop(
    canvas: &mut Canvas,
    view: View,
    gallery: &Gallery,
    Backdrop { clip, repeat, .. }: &Backdrop,
    corner: Vec2,
    extent: Bounds,
) -> Option<()> {
    let size = natural_size(gallery, clip)?;
    let pixmap = gallery.at_least(clip, (size * view.zoom * canvas.scale()).into())?;
    let scale = size / size_of(pixmap);
    let repeats = glam::BVec2::from(*repeat);
    let area = Bounds {
        min: Vec2::select(repeats, (extent.min - corner) / scale, Vec2::ZERO),
        max: Vec2::select(repeats, (extent.max - corner) / scale, size_of(pixmap)),
    };
    let matrix = view.matrix(canvas).pre_translate(corner.x, corner.y).pre_scale(scale.x, scale.y);
    let spread = if repeats.any() { SpreadMode::Repeat } else { SpreadMode::Pad };
    fill(canvas, area, matrix, brush(pixmap, spread, 1.0));
    Some(())
}

/// The part of the table that the stage shows.
pub(super) fn visible(view: View) -> Bounds {
    Bounds { min: view.to_table(Vec2::ZERO), max: view.to_table(STAGE) }
}

fn natural_size(gallery: &Gallery, clip: &Clip) -> Option<Vec2> {
    gallery.get(clip).map(size_of)
}

fn size_of(pixmap: &Pixmap) -> Vec2 {
    Vec2::new(pixmap.width() as f32, pixmap.height() as f32)
}

fn brush(pixmap: &Pixmap, spread: SpreadMode, opacity: f32) -> Paint<'_> {
    let (smooth, as_is) = (FilterQuality::Bilinear, Matrix::identity());
    Paint {
        shader: Pattern::new(pixmap.as_ref(), spread, smooth, opacity, as_is),
        ..Paint::default()
    }
}

fn fill(canvas: &mut Canvas, Bounds { min, max }: Bounds, matrix: Matrix, brush: Paint) {
    let area = Rect::from_ltrb(min.x, min.y, max.x, max.y);
    if let Some(area) = area.filter(|&area| is_drawable(area, matrix)) {
        canvas.pixmap_mut().fill_rect(area, &brush, matrix, None);
    }
}
