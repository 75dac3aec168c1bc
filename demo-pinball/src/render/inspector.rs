//! The debug view: what the physics sees, and any entity's components.

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use ecs_tiled::Color;
use glam::Vec2;

use super::sprite::{Look, Pen};
use super::{SIZE, STAGE, View, ink, wrap};
use crate::World;
use crate::components::*;
use crate::physics::{STEPS_PER_TICK, contact};
use crate::resources::Tick;

const COLLIDER: Color = rgb(0x50ff80);
const SENSOR: Color = rgb(0xffe040);
const BODY: Color = rgb(0x60d0ff);
const ASLEEP: Color = rgb(0x667088);
const CONTACT: Color = rgb(0xff4040);
const SELECTED: Color = rgb(0xff70ff);
const PLAIN: Color = rgb(0xdde3f0);

/// How far from an outline a click may land, in map pixels.
const CLICK_REACH: f32 = 4.0;
/// A polygon's points would fill the panel, so a value is cut off after this many lines.
const MOST_LINES: usize = 5;

type Physical = Or<(With<Collider>, With<Sensor>, With<Field>, With<RigidBody>)>;

#[derive(Default)]
pub(crate) struct Inspector {
    pub selected: Option<Entity>,
}

impl Inspector {
    /// Selects what is under a point of the picture: physical things first, small before large.
    /// Another click there selects the next.
    pub fn click(&mut self, world: &World, point: Vec2) {
        let point = View::of(world).to_table(point);
        let physical: Vec<_> = world.query_filtered::<Entity, Physical>().collect();
        let mut under: Vec<_> = (world.query::<(Entity, &Shape, &Transform)>())
            .filter(|(_, shape, at)| contact::overlaps(shape, at, point, CLICK_REACH))
            .map(|(entity, shape, _)| (!physical.contains(&entity), shape.reach() as u32, entity))
            .collect();
        under.sort();
        let current = under.iter().position(|&(.., entity)| Some(entity) == self.selected);
        let next = current.map_or(0, |index| (index + 1) % under.len());
        self.selected = under.get(next).map(|&(.., entity)| entity);
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World) {
        let view = View::of(world);
        canvas.fill_rect(0.0, 0.0, STAGE.x, STAGE.y, ink(rgba(0x000000, 190), 1.0));
        let outline = |canvas: &mut Canvas, entity, color, width| {
            if let Some(mut pen) = Look::of(world, entity).and_then(|look| look.pen(canvas, view)) {
                pen.stroke(color, width);
            }
        };
        for entity in world.query_filtered::<Entity, (Physical, Without<Down>)>() {
            let color = match () {
                () if world.has::<Asleep>(entity) => ASLEEP,
                () if world.has::<RigidBody>(entity) => BODY,
                () if world.has::<Collider>(entity) => COLLIDER,
                () => SENSOR,
            };
            outline(canvas, entity, color, 1.0);
        }
        if let Some(entity) = self.selected {
            outline(canvas, entity, SELECTED, 2.5);
        }

        let mut line = |from: Vec2, offset: Vec2, color, width| {
            if let Some(mut pen) = Pen::new(canvas, view, &Shape::polyline([from, from + offset])) {
                pen.stroke(color, width);
            }
        };
        for (at, body, touches) in world.query::<(&Transform, &RigidBody, &Touches)>() {
            line(at.position, body.velocity * 0.05, BODY, 1.0);
            for touch in touches.0.iter().filter(|touch| touch.age < STEPS_PER_TICK) {
                line(touch.point, touch.normal * 26.0, CONTACT, 1.5);
                line(touch.point, touch.normal, CONTACT, 6.0);
            }
        }
        self.list(canvas, world);
    }

    fn list(&self, canvas: &mut Canvas, world: &World) {
        canvas.fill_rect(STAGE.x, 0.0, SIZE.0 as f32 - STAGE.x, STAGE.y, ink(rgb(0x0a0c14), 1.0));
        let mut top = 12.0;
        let mut write = |line: &str, color| {
            canvas.text(line, STAGE.x + 12.0, top, Text::mono(13.0).color(ink(color, 1.0)));
            top += 15.0;
        };
        let asleep = world.query::<&Asleep>().count();
        let awake = world.query_filtered::<Entity, (Physical, Without<Asleep>)>().count();
        write("N step one tick   P run or pause   F1 close", PLAIN);
        write("", PLAIN);
        write(&format!("tick {}, {} entities", world.resource::<Tick>().0, world.len()), PLAIN);
        write(&format!("{awake} awake, {asleep} asleep"), PLAIN);
        let legend = [
            ("collider", COLLIDER),
            ("sensor or field", SENSOR),
            ("body and velocity", BODY),
            ("contact and normal", CONTACT),
            ("asleep", ASLEEP),
        ];
        legend.into_iter().for_each(|(what, color)| write(&format!("── {what}"), color));
        write("", PLAIN);

        let Some(entity) = self.selected.filter(|&entity| world.contains(entity)) else {
            return write("Click an entity. Click again for the next.", SELECTED);
        };
        write(&format!("{entity:?}"), SELECTED);
        for (name, value) in world.inspect(entity) {
            write(name, COLLIDER);
            let value = format!("{value:?}");
            let lines = wrap(&value, 47);
            lines.iter().take(MOST_LINES).for_each(|line| write(&format!("  {line}"), PLAIN));
            if lines.len() > MOST_LINES {
                write("  …", PLAIN);
            }
        }
    }
}
