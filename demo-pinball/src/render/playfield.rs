//! The table. What never moves is painted once; a frame adds lamps, moving parts and balls.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use glam::Vec2;

use super::layer::Layer;
use super::sprite::{GLOW, Look, Pen};
use super::{STAGE, View, ink, with_commas};
use crate::World;
use crate::arcade::Mode;
use crate::components::*;
use crate::resources::{Tick, Tilt};
use crate::rules::{FLASH_SECONDS, POPUP_SECONDS};

type Drawn = Or<(With<Sprite>, With<Caption>, With<Speckles>)>;
type Moving = Or<(With<Motion>, With<DropTarget>, With<Spinner>)>;
/// What shines where it stands: it can fire, and a player can tell where it is.
type Lamp = (
    Or<(With<Light>, With<Score>)>,
    Or<(With<Sprite>, With<Caption>, With<Collider>, With<Sensor>)>,
    Without<Motion>,
    Without<RigidBody>,
);

pub(super) struct Playfield {
    view: View,
    floor: Layer,
    /// What balls roll underneath.
    canopy: Layer,
    /// Each lamp as it looks when it is on.
    lamps: BTreeMap<(Depth, Entity), Layer>,
    /// The parts that move, in drawing order.
    parts: Vec<Entity>,
}

impl Playfield {
    pub fn new(world: &World, scale: f32) -> Self {
        let view = View::of(world);
        let stage = Bounds { min: Vec2::ZERO, max: STAGE };
        let (mut floor, mut canopy) = (Layer::new(stage, scale), Layer::new(stage, scale));
        floor.canvas.clear(tiny_skia::Color::BLACK);

        let mut drawn: Vec<_> =
            world.query_filtered::<(&Depth, Entity), (Drawn, Without<RigidBody>)>().collect();
        drawn.sort();
        let moving: Vec<_> = world.query_filtered::<Entity, Moving>().collect();
        let (parts, fixed): (Vec<_>, Vec<_>) =
            drawn.into_iter().map(|(_, entity)| entity).partition(|entity| moving.contains(entity));
        for look in fixed.into_iter().filter_map(|entity| Look::of(world, entity)) {
            look.paint(
                if look.sprite.overhead { &mut canopy.canvas } else { &mut floor.canvas },
                view,
            );
        }

        let lamp = |(&depth, entity): (&Depth, Entity)| {
            let look = Look::of(world, entity)?;
            let area = look.shape.bounds(&look.at).grown(GLOW + look.sprite.width);
            let [min, max] =
                [area.min, area.max].map(|it| view.to_canvas(it).clamp(Vec2::ZERO, STAGE));
            let mut layer = Layer::new(Bounds { min, max }, scale);
            let view = view.shifted(-layer.origin());
            look.paint_lit(&mut layer.canvas, view, 1.0);
            Some(((depth, entity), layer))
        };
        let lamps = world.query_filtered::<(&Depth, Entity), Lamp>().filter_map(lamp).collect();
        Self { view, floor, canopy, lamps, parts }
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World, mode: Mode) {
        let shake = shake(world);
        let view = self.view.shifted(shake);
        if shake != Vec2::ZERO {
            canvas.clear(tiny_skia::Color::BLACK);
        }
        let shine = |canvas: &mut Canvas, overhead: bool| {
            for (&(_, entity), layer) in &self.lamps {
                let level = brightness(world, entity, mode);
                if level > 0.0
                    && world.get::<Sprite>(entity).is_some_and(|it| it.overhead) == overhead
                {
                    layer.blend_to(canvas, shake, level);
                }
            }
        };

        self.floor.copy_to(canvas, shake);
        shine(canvas, false);
        for &part in &self.parts {
            draw_part(canvas, view, world, part, mode);
        }
        for (ball, body) in world.query_filtered::<(Entity, &RigidBody), Without<Riding>>() {
            draw_ball(canvas, view, world, ball, body);
        }
        self.canopy.blend_to(canvas, shake, 1.0);
        shine(canvas, true);
        for (ball, body) in world.query_filtered::<(Entity, &RigidBody), With<Riding>>() {
            draw_ball(canvas, view, world, ball, body);
        }
        draw_popups(canvas, view, world);
    }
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

fn draw_part(canvas: &mut Canvas, view: View, world: &World, part: Entity, mode: Mode) {
    let Some(mut look) = Look::of(world, part) else { return };
    if world.has::<Down>(part) {
        if let Some(mut slot) = look.pen(canvas, view) {
            slot.fill(rgba(0x000000, 150));
        }
        return;
    }
    if let Some(spinning) = world.get::<Spinning>(part) {
        look.stretch.y = Vec2::from_angle(spinning.phase * PI).x.abs().max(0.15);
    }
    look.paint(canvas, view);
    let level = brightness(world, part, mode);
    if level > 0.0 && world.has::<Motion>(part) {
        look.paint_lit(canvas, view, level);
    }
}

fn draw_ball(canvas: &mut Canvas, view: View, world: &World, ball: Entity, body: &RigidBody) {
    let Some(mut look) = Look::of(world, ball) else { return };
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
    look.paint(canvas, view);
    let level = brightness(world, ball, Mode::Playing);
    if level > 0.0 {
        look.paint_lit(canvas, view, level);
    }
}

fn draw_popups(canvas: &mut Canvas, view: View, world: &World) {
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
        let Vec2 { x, y } = (view.to_canvas(at.position) + rise).clamp(margin, STAGE - margin);
        let (line, text) = (with_commas(popup.points), Text::bold(size).centered());
        for (dx, dy) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.5)] {
            canvas.text(&line, x + dx, y + dy, text.color(ink(rgb(0x000000), 0.6 * opacity)));
        }
        canvas.text(&line, x, y, text.color(ink(color, opacity)));
    }
}
