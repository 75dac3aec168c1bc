//! The table. What never moves is painted once; a frame adds lamps, moving parts and balls.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use glam::Vec2;

use super::color::ink;
use super::layer::Layer;
use super::picture;
use super::poses::Poses;
use super::scenery::{Scenery, Stratum, changes};
use super::sprite::{GLOW, Look, Pen};
use super::view::View;
use super::words::with_commas;
use crate::World;
use crate::arcade::Mode;
use crate::components::*;
use crate::layout::STAGE;
use crate::resources::{Tick, Tilt};
use crate::rules::{FLASH_SECONDS, POPUP_SECONDS};
use crate::table::Gallery;

/// The memory for pictures of lit lamps. Any further lamp is painted afresh in each frame.
const MOST_LAMP_BYTES: usize = 128 << 20;

type Drawn = Or<(
    With<Sprite>,
    With<Caption>,
    With<Speckles>,
    With<Picture>,
    With<LitPicture>,
    With<Backdrop>,
)>;
type Moving = Or<(With<Motion>, With<DropTarget>, With<Spinner>)>;
/// What shines where it stands: it can fire, and a player can tell where it is.
type Lamp = (
    Or<(With<Light>, With<Score>)>,
    Or<(With<Sprite>, With<Caption>, With<Collider>, With<Sensor>)>,
    Without<Motion>,
    Without<RigidBody>,
);

/// What the table is drawn from.
pub(super) struct Moment<'a> {
    pub world: &'a World,
    pub gallery: &'a Gallery,
    pub mode: Mode,
    pub poses: &'a Poses,
}

pub(super) struct Playfield {
    view: View,
    floor: Scenery,
    /// What balls roll underneath.
    canopy: Scenery,
    /// Each lamp, and how it looks when it is on.
    lamps: BTreeMap<(Depth, Entity), Option<Layer>>,
    /// The parts that move, in drawing order.
    parts: Vec<Entity>,
}

impl Playfield {
    pub fn new(world: &World, gallery: &Gallery, scale: f32) -> Self {
        let view = View::of(world);
        let stage = Bounds { min: Vec2::ZERO, max: STAGE };
        let (mut floor, canopy) = (Layer::new(stage, scale), Layer::new(stage, scale));
        floor.canvas.clear(tiny_skia::Color::BLACK);

        let mut drawn: Vec<_> =
            world.query_filtered::<(&Depth, Entity), (Drawn, Without<RigidBody>)>().collect();
        // An image layer has the depth of the last object beneath it.
        drawn.sort_by_key(|&(depth, entity)| (depth, world.has::<Backdrop>(entity), entity));
        let moving: BTreeSet<_> = world.query_filtered::<Entity, Moving>().collect();
        let (parts, fixed): (Vec<_>, Vec<_>) =
            drawn.into_iter().map(|(_, entity)| entity).partition(|entity| moving.contains(entity));
        let (high, low): (Vec<_>, Vec<_>) = fixed.iter().partition(|&&it| is_overhead(world, it));
        let floor = Scenery::new(floor, &low, world, gallery, view);
        let canopy = Scenery::new(canopy, &high, world, gallery, view);

        let mut bytes = 0;
        let lamp = |(&depth, entity): (&Depth, Entity)| {
            let look = Look::of(world, entity).filter(|_| !changes(world, gallery, entity))?;
            let area = view.on_stage(look.bounds().grown(GLOW + look.sprite.width));
            if bytes > MOST_LAMP_BYTES {
                return Some(((depth, entity), None));
            }
            let mut layer = Layer::new(area, scale);
            bytes += layer.canvas.pixmap().data().len();
            let view = view.shifted(-layer.origin());
            look.paint_lit(&mut layer.canvas, view, 1.0);
            Some(((depth, entity), Some(layer)))
        };
        let lamps = world.query_filtered::<(&Depth, Entity), Lamp>().filter_map(lamp).collect();
        Self { view, floor, canopy, lamps, parts }
    }

    /// Draws the stage with its top left at `corner`.
    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2, moment: &Moment) {
        let world = moment.world;
        let shift = corner + shake(world);
        let view = self.view.shifted(shift);
        if shift != corner {
            canvas.clear(tiny_skia::Color::BLACK);
        }
        let finish = |canvas: &mut Canvas, scenery: &Scenery, overhead: bool| {
            for stratum in &scenery.above {
                match stratum {
                    Stratum::Live(entity) => draw_part(canvas, view, moment, *entity),
                    Stratum::Painted(layer) => layer.blend_to(canvas, shift, 1.0),
                }
            }
            for (&(_, entity), layer) in &self.lamps {
                let level = brightness(world, entity, moment.mode);
                if level <= 0.0 || is_overhead(world, entity) != overhead {
                    continue;
                }
                if let Some(layer) = layer {
                    layer.blend_to(canvas, shift, level);
                } else if let Some(look) = Look::of(world, entity) {
                    look.paint_lit(canvas, view, level);
                }
            }
        };

        self.floor.base.copy_to(canvas, shift);
        finish(canvas, &self.floor, false);
        for &part in &self.parts {
            draw_part(canvas, view, moment, part);
        }
        for (ball, body) in world.query_filtered::<(Entity, &RigidBody), Without<Riding>>() {
            draw_ball(canvas, view, moment, ball, body);
        }
        self.canopy.base.blend_to(canvas, shift, 1.0);
        finish(canvas, &self.canopy, true);
        for (ball, body) in world.query_filtered::<(Entity, &RigidBody), With<Riding>>() {
            draw_ball(canvas, view, moment, ball, body);
        }
        draw_popups(canvas, view, corner, world);
    }
}

impl<'a> Moment<'a> {
    /// The entity as it is at the canvas's instant, between two ticks.
    fn look(&self, canvas: &Canvas, entity: Entity) -> Option<Look<'a>> {
        let mut look = Look::of(self.world, entity)?;
        look.at = self.poses.between(entity, look.at, canvas.tick_fraction());
        Some(look)
    }

    fn paint_picture(
        &self,
        canvas: &mut Canvas,
        view: View,
        of: (Entity, &Look),
        level: f32,
    ) -> bool {
        picture::paint(canvas, view, (self.world, self.gallery), of, level)
    }
}

fn is_overhead(world: &World, entity: Entity) -> bool {
    world.get::<Sprite>(entity).is_some_and(|sprite| sprite.overhead)
        || world.get::<Backdrop>(entity).is_some_and(|backdrop| backdrop.overhead)
}

/// How far the latest nudge has moved the table.
fn shake(world: &World) -> Vec2 {
    let Some((nudge, since)) = world.resource::<Tilt>().last_nudge else { return Vec2::ZERO };
    let left = (1.0 - world.resource::<Tick>().since(since) / 0.15).max(0.0);
    (nudge.direction() * 7.0 * left).round()
}

/// How brightly an entity shines, from 0 to 1.
fn brightness(world: &World, entity: Entity, mode: Mode) -> f32 {
    let now = *world.resource::<Tick>();
    let flash =
        world.get::<Flash>(entity).map_or(0.0, |it| 1.0 - now.since(it.since) / FLASH_SECONDS);
    let Some(light) = world.get::<Light>(entity).filter(|_| !world.has::<DropTarget>(entity))
    else {
        return flash;
    };
    let steady = match mode {
        // Between games, a wave of light runs up the table.
        Mode::Attract | Mode::GameOver(_) if !world.has::<Collider>(entity) => {
            let y = world.get::<Transform>(entity).map_or(0.0, |at| at.position.y);
            1.0 - 2.5 * (now.seconds() * 0.6 + y / 500.0).rem_euclid(1.0)
        }
        _ if !world.has::<Lit>(entity) || world.resource::<Tilt>().tilted => 0.0,
        _ if light.blink && (now.seconds() * 3.0).fract() > 0.6 => 0.25,
        _ => 0.92,
    };
    flash.max(steady)
}

fn draw_part(canvas: &mut Canvas, view: View, moment: &Moment, part: Entity) {
    let world = moment.world;
    let Some(mut look) = moment.look(canvas, part) else { return };
    if world.has::<Down>(part) {
        let pictured =
            world.has::<LitPicture>(part) && moment.paint_picture(canvas, view, (part, &look), 1.0);
        if let Some(mut slot) = look.pen(canvas, view).filter(|_| !pictured) {
            slot.fill(rgba(0x000000, 150));
        }
        return;
    }
    if let Some(spinning) = world.get::<Spinning>(part) {
        look.stretch.y = Vec2::from_angle(spinning.phase * PI).x.abs().max(0.15);
    }
    let level = brightness(world, part, moment.mode);
    if moment.paint_picture(canvas, view, (part, &look), level) {
        return;
    }
    look.paint(canvas, view);
    if level > 0.0 && world.has::<Motion>(part) {
        look.paint_lit(canvas, view, level);
    }
}

fn draw_ball(canvas: &mut Canvas, view: View, moment: &Moment, ball: Entity, body: &RigidBody) {
    let world = moment.world;
    let Some(mut look) = moment.look(canvas, ball) else { return };
    // A streak lets the eye follow a ball that crosses several of its own widths in a frame.
    for share in [0.5, 1.0, 1.6] {
        let tail = look.at.position - body.velocity * Tick::SECONDS * share;
        if let Some(mut streak) = Pen::new(canvas, view, &Shape::polyline([look.at.position, tail]))
        {
            streak.stroke(rgba(0xd8ecff, 26), look.shape.radius * (2.1 - 0.55 * share));
        }
    }
    let lift = world.get::<Riding>(ball).map_or(0.0, |riding| (riding.distance / 600.0).min(0.18));
    look.stretch = Vec2::splat(if world.has::<Held>(ball) { 0.8 } else { 1.0 + lift });
    let level = brightness(world, ball, Mode::Playing);
    if moment.paint_picture(canvas, view, (ball, &look), level) {
        return;
    }
    look.paint(canvas, view);
    if level > 0.0 {
        look.paint_lit(canvas, view, level);
    }
}

fn draw_popups(canvas: &mut Canvas, view: View, corner: Vec2, world: &World) {
    let now = world.resource::<Tick>();
    for (at, popup) in world.query::<(&Transform, &Popup)>() {
        let age = now.since(popup.since) / POPUP_SECONDS;
        let opacity = (2.5 * (1.0 - age)).min(1.0);
        let (size, color) = match popup.points {
            0..1000 => (13.0, rgb(0xffffff)),
            1000..10_000 => (17.0, rgb(0xffe680)),
            _ => (25.0, rgb(0xffb040)),
        };
        let rise = Vec2::NEG_Y * (22.0 + 46.0 * age);
        let margin = Vec2::new(1.8 * size, size);
        let Vec2 { x, y } =
            (view.to_canvas(at.position) + rise).clamp(corner + margin, corner + STAGE - margin);
        let (line, text) = (with_commas(popup.points), Text::bold(size).centered());
        for (dx, dy) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.5)] {
            canvas.text(&line, x + dx, y + dy, text.color(ink(rgb(0x000000), 0.6 * opacity)));
        }
        canvas.text(&line, x, y, text.color(ink(color, opacity)));
    }
}
