//! What the physics sees, drawn over the table while the debugger is open.

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use ecs_inspector::Inspector;
use ecs_tiled::Color;
use glam::Vec2;

use super::throw::Throw;
use crate::World;
use crate::arcade::Arcade;
use crate::components::*;
use crate::layout::{DESK_SIZE, STAGE};
use crate::physics::{MAX_SPEED, Physical, STEPS_PER_TICK};
use crate::render::{Look, Pen, View, ink, with_commas};
use crate::resources::{Game, TICK_RATE, Tick};

const COLLIDER: Color = rgb(0x50ff80);
const SENSOR: Color = rgb(0xffe040);
const BODY: Color = rgb(0x60d0ff);
const CONTACT: Color = rgb(0xff4040);
const WIRE: Color = rgb(0xff9a3c);
const SELECTED: Color = rgb(0xff70ff);
const PLAIN: Color = rgb(0xdde3f0);

const TRAIL_TICKS: usize = 2 * TICK_RATE as usize;

/// `aim` is the throw that letting go of the pointer would make.
pub(super) fn draw(
    canvas: &mut Canvas,
    arcade: &Arcade,
    inspector: &Inspector<World>,
    aim: Option<Throw>,
    last_throw: Option<Throw>,
) {
    let world = &arcade.world;
    canvas.fill_rect(0.0, 0.0, STAGE.x, STAGE.y, ink(rgba(0x000000, 190), 1.0));
    let mut sketch = Sketch { canvas, world, view: View::of(world) };
    let selected = inspector.selected();
    for entity in world.query_filtered::<Entity, (Physical, Without<Down>)>() {
        let color = match () {
            () if world.has::<RigidBody>(entity) => BODY,
            () if world.has::<Collider>(entity) => COLLIDER,
            () => SENSOR,
        };
        sketch.outline(entity, if world.has::<Asleep>(entity) { dim(color) } else { color }, 1.2);
    }
    sketch.wires(selected);
    selected.into_iter().for_each(|entity| sketch.outline(entity, SELECTED, 2.5));

    let past: Vec<_> = inspector.past().take(TRAIL_TICKS).collect();
    for (ball, at, body) in world.query::<(Entity, &Transform, &RigidBody)>() {
        sketch.trail(ball, &past);
        sketch.contacts(world.get(ball), CONTACT);
        sketch.arrow(at.position, at.position + body.velocity * 0.05, BODY, 1.5);
    }
    match (aim, last_throw) {
        (Some(aim), _) => sketch.throw(aim, PLAIN),
        (None, Some(last)) => sketch.throw(last, dim(PLAIN)),
        (None, None) => {}
    }
    legend(canvas, arcade, aim.or(last_throw));
}

fn dim(color: Color) -> Color {
    Color { a: 90, ..color }
}

struct Sketch<'a> {
    canvas: &'a mut Canvas,
    world: &'a World,
    view: View,
}

impl Sketch<'_> {
    fn outline(&mut self, entity: Entity, color: Color, width: f32) {
        let look = Look::of(self.world, entity);
        if let Some(mut pen) = look.and_then(|look| look.pen(self.canvas, self.view)) {
            pen.stroke(color, width);
        }
    }

    fn line(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color, width: f32) {
        if let Some(mut pen) = Pen::new(self.canvas, self.view, &Shape::polyline(points)) {
            pen.stroke(color, width);
        }
    }

    fn arrow(&mut self, from: Vec2, to: Vec2, color: Color, width: f32) {
        let Some(back) = (from - to).try_normalize() else { return };
        let [left, right] = [1.0, -1.0].map(|side| to + back * 8.0 + back.perp() * 3.5 * side);
        self.line([from, to, left, to, right], color, width);
    }

    /// An arrow from each switch to each of its targets. Those of the selection stand out.
    fn wires(&mut self, selected: Option<Entity>) {
        let world = self.world;
        let middle = |entity| Look::of(world, entity).map(|look| look.bounds().center());
        for (source, switch) in world.query::<(Entity, &Switch)>() {
            let lists = [&switch.fires, &switch.lights, &switch.clears, &switch.advances];
            for &target in lists.into_iter().flatten() {
                let Some((from, to)) = middle(source).zip(middle(target)) else { continue };
                match selected == Some(source) || selected == Some(target) {
                    true => self.arrow(from, to, WIRE, 2.2),
                    false => self.arrow(from, to, dim(WIRE), 1.0),
                }
            }
        }
    }

    /// Where a ball has been and what it touched there, back to when it was last put somewhere.
    fn trail(&mut self, ball: Entity, past: &[&World]) {
        let mut points: Vec<Vec2> = Vec::new();
        for world in past {
            let Some(at) = world.get::<Transform>(ball) else { break };
            let longest_move = MAX_SPEED * Tick::SECONDS + BALL_RADIUS;
            if points.last().is_some_and(|last| last.distance(at.position) > longest_move) {
                break;
            }
            points.push(at.position);
            self.contacts(world.get(ball), dim(CONTACT));
        }
        self.line(points, Color { a: 190, ..BODY }, 1.2);
    }

    fn contacts(&mut self, touches: Option<&Touches>, color: Color) {
        let all = touches.into_iter().flat_map(|touches| &touches.0);
        for touch in all.filter(|touch| touch.age < STEPS_PER_TICK) {
            self.line([touch.point, touch.point + touch.normal * 18.0], color, 1.2);
            self.line([touch.point, touch.point + touch.normal], color, 5.0);
        }
    }

    fn throw(&mut self, throw: Throw, color: Color) {
        let ring = (0..=24).map(|step| Vec2::from_angle(step as f32 * 15f32.to_radians()));
        self.line(ring.map(|unit| throw.from + unit * BALL_RADIUS), color, 1.5);
        self.arrow(throw.from, throw.from + throw.offset(), color, 1.5);
    }
}

fn legend(canvas: &mut Canvas, arcade: &Arcade, throw: Option<Throw>) {
    let world = &arcade.world;
    canvas.fill_rect(STAGE.x, 0.0, DESK_SIZE.0 as f32 - STAGE.x, STAGE.y, ink(rgb(0x0a0c14), 1.0));
    let mut top = 20.0;
    let mut write = |line: &str, color| {
        canvas.text(line, STAGE.x + 20.0, top, Text::mono(16.0).color(ink(color, 1.0)));
        top += 22.0;
    };
    let asleep = world.query::<&Asleep>().count();
    let awake = world.query_filtered::<Entity, (Physical, Without<Asleep>)>().count();
    let assisted = if arcade.assisted { ", assisted" } else { "" };
    write(&format!("{} points{assisted}", with_commas(world.resource::<Game>().score)), PLAIN);
    write(&format!("{awake} awake, {asleep} asleep"), PLAIN);
    write("", PLAIN);
    let colors = [
        ("collider", COLLIDER),
        ("sensor or field", SENSOR),
        ("asleep, if dim", dim(COLLIDER)),
        ("ball, velocity and trail", BODY),
        ("contact and normal", CONTACT),
        ("switch to its target", WIRE),
        ("selected", SELECTED),
    ];
    colors.into_iter().for_each(|(what, color)| write(&format!("── {what}"), color));
    let keys = [
        "",
        "Click  select; again for the",
        "       one beneath",
        "Drag   place and throw a ball",
        "B      throw it again",
        "P      pause or run",
        "N      step one tick",
        "F1     close",
        "",
    ];
    keys.into_iter().for_each(|line| write(line, PLAIN));
    if let Some(Throw { from, velocity }) = throw {
        write(&format!("Throw from {:.0}, {:.0}", from.x, from.y), PLAIN);
        write(&format!("at {:.0} pixels a second", velocity.length()), PLAIN);
    }
}
