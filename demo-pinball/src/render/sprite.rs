//! Paints one entity from its shape, sprite, caption and speckles.

use demo_shell::{Align, Canvas, Text};
use ecs_core::prelude::*;
use ecs_tiled::Color;
use glam::Vec2;
use tiny_skia::{
    FillRule, FilterQuality, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path,
    PathBuilder, PixmapPaint, Point, RadialGradient, Rect, Shader, SpreadMode, Stroke, StrokeDash,
    Transform as Matrix,
};

use super::color::{ink, mix};
use super::view::View;
use crate::World;
use crate::components::*;
use crate::layout::STAGE;
use crate::physics::contact;

/// How far a glow spreads from an outline.
pub(super) const GLOW: f32 = 14.0;
const WHITE: Color = rgb(0xffffff);
const BLACK: Color = rgb(0x000000);
const STEEL: Color = rgb(0xb8c4dc);

/// The components that say how an entity looks.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub shape: &'a Shape,
    pub at: Transform,
    pub sprite: Sprite,
    /// A stretch about the entity's position.
    pub stretch: Vec2,
    more: Option<&'a MoreShapes>,
    caption: Option<&'a Caption>,
    speckles: Option<&'a Speckles>,
    light: Option<&'a Light>,
}

impl<'a> Look<'a> {
    pub fn of(world: &'a World, entity: Entity) -> Option<Self> {
        let mut look = Self {
            shape: world.get(entity)?,
            at: *world.get(entity)?,
            sprite: world.get(entity).copied().unwrap_or_default(),
            stretch: Vec2::ONE,
            more: world.get(entity),
            caption: world.get(entity),
            speckles: world.get(entity),
            light: world.get(entity),
        };
        // A tile whose picture cannot be read is drawn like this too.
        if (world.has::<Sprite>(entity) || world.has::<Picture>(entity)) && look.is_blank() {
            look.fill_in(world.get(entity));
        }
        Some(look)
    }

    /// Whether the sprite is much as Tiled adds it, with nothing to see. One that a class gave and
    /// a designer made transparent still has its width, and stays hidden.
    fn is_blank(&self) -> bool {
        let Sprite { fill, fill_to, gradient, width, .. } = self.sprite;
        let painted = fill.a > 0 || gradient != Gradient::Solid && fill_to.a > 0;
        let decorated = self.caption.is_some() || self.speckles.is_some();
        width == 0.0 && !(painted && self.is_filled()) && !decorated
    }

    /// Gives a blank sprite an outline, in whatever colour it has, and an inside.
    fn fill_in(&mut self, collider: Option<&Collider>) {
        let Sprite { fill, stroke, .. } = self.sprite;
        self.sprite.stroke = [stroke, fill].into_iter().find(|it| it.a > 0).unwrap_or(STEEL);
        self.sprite.width = collider.map_or(0.0, |collider| collider.thickness).max(1.5);
        if stroke.a == 0 && self.light.is_none() {
            self.sprite.fill = mix(STEEL, BLACK, 0.7);
        }
    }

    /// Paints the entity with its light off.
    pub fn paint(&self, canvas: &mut Canvas, view: View) {
        let Sprite { fill, stroke, width, finish, .. } = self.sprite;
        if let Some(mut pen) = self.pen(canvas, view) {
            match finish {
                Finish::Raised => pen.shadow(self.is_filled(), width, view.zoom),
                Finish::Neon => pen.glow(stroke, width, 0.5),
                Finish::Flat | Finish::Rails => {}
            }
            // A lamp with no colour of its own is a dark shade of its light.
            match self.light.filter(|_| fill.a == 0 && stroke.a > 0) {
                _ if !self.is_filled() => {}
                Some(light) => pen.blend(
                    Gradient::Radial,
                    mix(light.color, BLACK, 0.62),
                    mix(light.color, BLACK, 0.8),
                ),
                None => pen.blend(self.sprite.gradient, fill, self.sprite.fill_to),
            }
            match finish {
                Finish::Flat => pen.stroke(stroke, width),
                Finish::Raised => {
                    pen.stroke(mix(stroke, Color { a: stroke.a, ..BLACK }, 0.35), width);
                    pen.stroke(stroke, width * 0.55);
                }
                Finish::Neon => {
                    pen.stroke(stroke, width);
                    pen.stroke(mix(stroke, WHITE, 0.7), width * 0.4);
                }
                Finish::Rails => pen.rails(fill, stroke, width),
            }
        }
        self.paint_speckles(canvas, view);
        self.paint_caption(canvas, view, None);
    }

    /// Paints the glow that goes over the entity while its light is on.
    pub fn paint_lit(&self, canvas: &mut Canvas, view: View, opacity: f32) {
        let color = self.glow(opacity);
        let core = mix(color, Color { a: color.a, ..WHITE }, 0.75);
        if self.caption.is_some() && self.sprite == Sprite::default() {
            return self.paint_caption(canvas, view, Some(core));
        }
        let Some(mut pen) = self.pen(canvas, view) else { return };
        pen.glow(color, self.sprite.width, 1.0);
        if self.is_filled() {
            pen.blend(Gradient::Radial, core, color);
            pen.stroke(core, 1.2);
            self.paint_caption(canvas, view, Some(mix(color, BLACK, 0.85)));
        } else if self.sprite.finish == Finish::Rails {
            pen.rails(Color::default(), core, self.sprite.width);
        } else {
            pen.stroke(core, self.sprite.width.max(2.0));
        }
    }

    /// Paints only the part of that glow which spreads from the outline.
    pub fn paint_halo(&self, canvas: &mut Canvas, view: View, opacity: f32) {
        if let Some(mut pen) = self.pen(canvas, view) {
            pen.glow(self.glow(opacity), self.sprite.width, 1.0);
        }
    }

    fn glow(&self, opacity: f32) -> Color {
        let color = self.light.map_or(mix(self.sprite.stroke, WHITE, 0.5), |light| light.color);
        Color { a: (255.0 * opacity) as u8, ..color }
    }

    /// The box around the outline, in the table's frame.
    pub fn bounds(&self) -> Bounds {
        let boxes = self.shape.and(self.more).map(|shape| shape.bounds(&self.at));
        boxes.reduce(Bounds::union).unwrap_or_default()
    }

    /// A pen that follows the entity's outline.
    pub fn pen<'c>(&self, canvas: &'c mut Canvas, view: View) -> Option<Pen<'c>> {
        let matrix = self.matrix(canvas, view).pre_scale(self.stretch.x, self.stretch.y);
        let mut outline = PathBuilder::new();
        self.shape.and(self.more).filter_map(path).for_each(|path| outline.push_path(&path));
        Some(Pen { path: outline.finish()?, matrix, canvas })
    }

    fn is_filled(&self) -> bool {
        self.shape.closed || self.shape.radius > 0.0
    }

    pub fn matrix(&self, canvas: &Canvas, view: View) -> Matrix {
        let Transform { position, rotation: Vec2 { x: cos, y: sin } } = self.at;
        view.matrix(canvas)
            .pre_concat(Matrix::from_row(cos, sin, -sin, cos, position.x, position.y))
    }

    fn paint_speckles(&self, canvas: &mut Canvas, view: View) {
        let Some(speckles) = self.speckles else { return };
        let matrix = self.matrix(canvas, view);
        let area = self.shape.bounds(&Transform::default());
        let mut rng = fastrand::Rng::with_seed(speckles.count.into());
        for _ in 0..speckles.count {
            let spot = area.min + area.size() * Vec2::new(rng.f32(), rng.f32());
            let radius = speckles.size * (0.3 + 0.7 * rng.f32() * rng.f32());
            let color =
                mix(Color { a: 0, ..speckles.color }, speckles.color, 0.3 + 0.7 * rng.f32());
            let inside = contact::overlaps(self.shape, &Transform::default(), spot, 0.0);
            if let Some(path) = PathBuilder::from_circle(spot.x, spot.y, radius).filter(|_| inside)
            {
                let mut pen = Pen { canvas, path, matrix };
                if speckles.hollow { pen.stroke(color, 0.9) } else { pen.fill(color) }
            }
        }
    }

    pub fn paint_caption(&self, canvas: &mut Canvas, view: View, color: Option<Color>) {
        let Some(caption) = self.caption else { return };
        let area = self.shape.bounds(&Transform::default());
        let (x, align) = match caption.align {
            Alignment::Left => (area.min.x, Align::Left),
            Alignment::Center => (area.center().x, Align::Center),
            Alignment::Right => (area.max.x, Align::Right),
        };
        let anchor = view.to_canvas(self.at.to_table(Vec2::new(x, area.center().y)));
        let size = caption.size * view.zoom;
        let text = Text::bold(size).color(ink(color.unwrap_or(caption.color), 1.0)).align(align);
        let height = size * caption.text.lines().count() as f32;
        let write = |canvas: &mut Canvas, at: Vec2| {
            for (row, line) in caption.text.lines().enumerate() {
                canvas.text(line, at.x, at.y - height / 2.0 + size * row as f32, text);
            }
        };
        if self.at.rotation == Vec2::X {
            return write(canvas, anchor);
        }

        // Glyphs are only drawn upright, so turned text goes through a picture of twice the detail.
        let widest =
            caption.text.lines().map(|line| canvas.text_width(line, text)).fold(0.0, f32::max);
        let middle = Vec2::new(widest + 2.0, height / 2.0 + 2.0).min(STAGE).ceil();
        let mut upright = Canvas::new((2.0 * middle).as_uvec2().into(), 2.0 * canvas.scale());
        write(&mut upright, middle);
        let Vec2 { x: cos, y: sin } = self.at.rotation;
        let matrix = (canvas.transform())
            .pre_concat(Matrix::from_row(cos, sin, -sin, cos, anchor.x, anchor.y))
            .pre_translate(-middle.x, -middle.y)
            .pre_scale(1.0 / upright.scale(), 1.0 / upright.scale());
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        let (pixmap, area) = (upright.pixmap(), Rect::from_xywh(0.0, 0.0, 1.0, 1.0));
        if area.is_some_and(|area| is_drawable(area, matrix)) {
            canvas.pixmap_mut().draw_pixmap(0, 0, pixmap.as_ref(), &paint, matrix, None);
        }
    }
}

/// A shape's outline, in its own frame.
pub(super) fn path(shape: &Shape) -> Option<Path> {
    let (first, rest) = shape.points.split_first()?;
    if rest.iter().all(|point| point == first) {
        return PathBuilder::from_circle(first.x, first.y, shape.radius);
    }
    let mut chain = PathBuilder::new();
    chain.move_to(first.x, first.y);
    rest.iter().for_each(|point| chain.line_to(point.x, point.y));
    if shape.closed {
        chain.close();
    }
    let chain = chain.finish()?;
    if shape.radius > 0.0 { chain.stroke(&round(2.0 * shape.radius), 2.0) } else { Some(chain) }
}

/// Whether the rasteriser can take what `matrix` makes of `area`. It works in fixed point and panics
/// far beyond this, where only a damaged save or replay can put anything.
pub(super) fn is_drawable(area: Rect, matrix: Matrix) -> bool {
    const FARTHEST_PIXEL: f32 = 4e6;
    let Matrix { sx, kx, ky, sy, tx, ty } = matrix;
    let reach = [area.left(), area.top(), area.right(), area.bottom()].map(f32::abs);
    let reach = reach.into_iter().fold(1.0, f32::max);
    let stretch: f32 = [sx, kx, ky, sy].map(f32::abs).iter().sum();
    reach * stretch + tx.abs() + ty.abs() <= FARTHEST_PIXEL
}

fn round(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

/// Fills and strokes one path.
pub(crate) struct Pen<'a> {
    canvas: &'a mut Canvas,
    path: Path,
    matrix: Matrix,
}

impl<'a> Pen<'a> {
    /// A pen for a shape whose points are in the frame that `view` shows.
    pub fn new(canvas: &'a mut Canvas, view: View, shape: &Shape) -> Option<Self> {
        Some(Self { path: path(shape)?, matrix: view.matrix(canvas), canvas })
    }

    pub fn fill(&mut self, color: Color) {
        if color.a > 0 {
            self.shade(Shader::SolidColor(ink(color, 1.0)));
        }
    }

    pub fn stroke(&mut self, color: Color, width: f32) {
        self.trace(color, &round(width));
    }

    pub fn blend(&mut self, gradient: Gradient, from: Color, to: Color) {
        let area = self.path.bounds();
        let (x, y) = (area.x() + area.width() / 2.0, area.y() + area.height() / 2.0);
        let radius = area.width().max(area.height()) / 2.0;
        let stops =
            vec![GradientStop::new(0.0, ink(from, 1.0)), GradientStop::new(1.0, ink(to, 1.0))];
        let (pad, as_is) = (SpreadMode::Pad, Matrix::identity());
        let shader = match gradient {
            Gradient::Solid => None,
            Gradient::Vertical => {
                let (top, bottom) =
                    (Point::from_xy(x, area.top()), Point::from_xy(x, area.bottom()));
                LinearGradient::new(top, bottom, stops, pad, as_is)
            }
            Gradient::Radial | Gradient::Sphere => {
                let lean = if gradient == Gradient::Sphere { 0.35 * radius } else { 0.0 };
                let bright = Point::from_xy(x - lean, y - lean);
                RadialGradient::new(bright, 0.0, bright, radius + 1.3 * lean, stops, pad, as_is)
            }
        };
        match shader {
            Some(shader) => self.shade(shader),
            None => self.fill(from),
        }
    }

    /// Stacks ever wider, fainter strokes.
    pub fn glow(&mut self, color: Color, width: f32, strength: f32) {
        for ring in 1..=7u8 {
            let share = f32::from(ring) / 7.0;
            let alpha = f32::from(color.a) * strength * (0.15 - 0.11 * share);
            self.stroke(Color { a: alpha as u8, ..color }, width + 2.0 * GLOW * share * share);
        }
    }

    fn shadow(&mut self, filled: bool, width: f32, zoom: f32) {
        let drop = zoom * self.canvas.scale();
        let upright = self.matrix;
        self.matrix = upright.post_translate(2.0 * drop, 3.5 * drop);
        if filled {
            self.fill(rgba(0x000000, 95));
        }
        self.stroke(rgba(0x000000, 70), width + 2.0);
        self.matrix = upright;
    }

    fn rails(&mut self, bed: Color, rail: Color, width: f32) {
        let flat = Stroke { line_cap: LineCap::Butt, ..round(width) };
        self.trace(bed, &flat);
        let ties = Stroke { dash: StrokeDash::new(vec![1.5, 20.0], 0.0), ..flat.clone() };
        self.trace(Color { a: rail.a / 2, ..rail }, &ties);
        if let Some(path) = self.path.stroke(&flat, 2.0) {
            let mut edges = Pen { canvas: self.canvas, path, matrix: self.matrix };
            edges.shadow(false, 1.0, 2.0);
            edges.stroke(rail, 2.2);
            edges.stroke(mix(rail, WHITE, 0.7), 0.8);
        }
    }

    fn shade(&mut self, shader: Shader) {
        if !is_drawable(self.path.bounds(), self.matrix) {
            return;
        }
        let paint = Paint { shader, ..Paint::default() };
        self.canvas.pixmap_mut().fill_path(
            &self.path,
            &paint,
            FillRule::Winding,
            self.matrix,
            None,
        );
    }

    fn trace(&mut self, color: Color, stroke: &Stroke) {
        if color.a > 0 && stroke.width > 0.0 && is_drawable(self.path.bounds(), self.matrix) {
            let paint = Paint { shader: Shader::SolidColor(ink(color, 1.0)), ..Paint::default() };
            self.canvas.pixmap_mut().stroke_path(&self.path, &paint, stroke, self.matrix, None);
        }
    }
}
