//! Draws each entity from its sprite and its state.

use super::View;
use super::art::*;
use super::paint::*;
use crate::components::{Behaviour, Position, Sprite, State, Velocity};
use crate::systems::{SPAWN_TICKS, VANISH_TICKS};
use crate::world::{FIELD, World};
use demo_shell::Canvas;
use ecs_core::prelude::*;

pub fn draw(world: &World, canvas: &mut Canvas, view: &View) {
    let clock = view.clock;
    let entities = world.query::<(Entity, &Position, &Sprite, &Behaviour, &Velocity)>();
    let mut entities: Vec<_> = entities.collect();
    // Falling items go behind the basket, and their remains in front.
    entities.sort_by_key(|(_, _, sprite, behaviour, _)| {
        (behaviour.is_spent(), **sprite == Sprite::Farmer)
    });

    for (entity, position, sprite, behaviour, velocity) in entities {
        let (x, y) = view.place(entity, position, canvas.tick_fraction());
        let age = behaviour.timer.min(VANISH_TICKS) as i32;
        match (sprite, behaviour.state) {
            (Sprite::Farmer, state) => farmer(canvas, x, y, state, velocity, clock),
            (Sprite::Apple | Sprite::Pear, State::Caught) => {
                burst(canvas, x, y, age, [YELLOW, WHITE]);
                canvas.label("+1", x, y - 14 - age / 2, YELLOW, CENTERED);
            }
            (Sprite::Apple, State::Landed) => {
                burst(canvas, x, y, age, [RED, SKIN]);
                canvas.picture(SPLAT, x, y + 3);
            }
            (Sprite::Pear, State::Landed) => burst(canvas, x, y, age, [LIME, YELLOW]),
            (Sprite::Bomb, State::Caught) => explosion(canvas, x, y, age),
            (Sprite::Bomb, State::Landed) => smoke(canvas, x, y, age),
            (Sprite::Apple, _) => {
                item(canvas, APPLE, x + wobble(behaviour), y, behaviour, velocity)
            }
            (Sprite::Pear, _) => item(canvas, PEAR, x + wobble(behaviour), y, behaviour, velocity),
            (Sprite::Bomb, _) => {
                let x = x + wobble(behaviour);
                item(canvas, BOMB, x, y, behaviour, velocity);
                canvas.picture(SPARKS[(clock / 4 % 2) as usize], x + 4, y - 9);
            }
        }
    }
}

/// An item shakes on its twig before it falls.
fn wobble(behaviour: &Behaviour) -> i32 {
    let shaking = behaviour.state == State::Spawning && behaviour.timer > SPAWN_TICKS / 3;
    if shaking { [-1, 1][(behaviour.timer / 2 % 2) as usize] } else { 0 }
}

fn item(
    canvas: &mut Canvas,
    art: &Picture,
    x: i32,
    y: i32,
    state: &Behaviour,
    velocity: &Velocity,
) {
    if state.state == State::Active {
        let fallen = state.timer as f32 * velocity.speed;
        let streak = (3.0 * (velocity.speed - 2.0)).min(fallen).min(FIELD.1 as f32) as i32;
        for (dx, gap) in [(-5, 8), (-1, 12), (4, 10)] {
            canvas.block(x + dx, y - gap - streak, 1, streak, SILVER);
        }
    }
    canvas.picture(art, x, y);
}

fn farmer(canvas: &mut Canvas, x: i32, y: i32, state: State, velocity: &Velocity, clock: u32) {
    let dip = if state == State::Bouncing { 3 } else { (clock / 24 % 2) as i32 };
    let lean = 2 * velocity.xv.clamp(-1.0, 1.0) as i32;
    canvas.picture(if lean == 0 { STANDING } else { RUNNING }, x, y + 22);
    canvas.picture(FARMER, x, y + 12 + dip);
    canvas.picture(BASKET, x - lean, y + dip);
}

/// Eight points on a circle.
fn ring(x: i32, y: i32, radius: i32) -> impl Iterator<Item = (i32, i32)> {
    let directions = [(9, 4), (4, 9), (-4, 9), (-9, 4), (-9, -4), (-4, -9), (4, -9), (9, -4)];
    directions.into_iter().map(move |(dx, dy)| (x + dx * radius / 10, y + dy * radius / 10))
}

fn burst(canvas: &mut Canvas, x: i32, y: i32, age: i32, inks: [Ink; 2]) {
    let size = 2 - age / 8;
    for ((x, y), ink) in ring(x, y, 8 + age).zip(inks.into_iter().cycle()) {
        canvas.block(x, y, size, size, ink);
    }
}

fn explosion(canvas: &mut Canvas, x: i32, y: i32, age: i32) {
    for (radius, ink) in [(9, RED), (7, ORANGE), (4, YELLOW)] {
        let radius = radius - age / 3;
        if radius > 0 {
            ring(x, y, 9 + age).for_each(|(x, y)| canvas.disc(x, y, radius, ink));
        }
    }
    if age < 8 {
        canvas.disc(x, y, 10 - age, WHITE);
    }
}

fn smoke(canvas: &mut Canvas, x: i32, y: i32, age: i32) {
    for (dx, dy, radius, ink) in [(-5, 1, 4, SLATE), (5, 1, 4, SLATE), (0, -2, 5, SILVER)] {
        let radius = radius - age / 6;
        if radius > 0 {
            canvas.disc(x + dx + dx * age / 20, y + dy - age / 2, radius, ink);
        }
    }
}
