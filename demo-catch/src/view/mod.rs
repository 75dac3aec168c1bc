//! Draws the world. Nothing here changes it.

mod art;
mod entities;
mod paint;
mod scenery;
mod screens;

use crate::components::Position;
use crate::world::World;
use demo_shell::Canvas;
use ecs_core::prelude::*;

/// What becomes of a best score.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Standing {
    /// It counts.
    #[default]
    Counts,
    /// It does not count, since a file or the inspector has changed the game.
    Tuned,
    /// It counts, but cannot be stored.
    NotKept,
}

#[derive(Default)]
pub struct View {
    /// Painted on the first frame, so that a headless run never pays for it.
    backdrop: Option<Canvas>,
    /// Ticks so far, for whatever blinks or drifts.
    clock: u32,
    /// Where things were before the last tick, for the frames that fall between two.
    before: Vec<(Entity, Position)>,
    /// The best score of earlier runs. It is outside the world, so that no checksum depends on it.
    pub record: u32,
    pub standing: Standing,
    /// Whether prompts speak of taps, not keys.
    pub by_touch: bool,
}

impl View {
    pub fn before_tick(&mut self, world: &World) {
        self.before.clear();
        self.before.extend(world.query::<(Entity, &Position)>().map(|(entity, at)| (entity, *at)));
        self.clock = self.clock.wrapping_add(1);
    }

    pub fn draw(&mut self, world: &World, canvas: &mut Canvas) {
        canvas.copy_from(self.backdrop.get_or_insert_with(scenery::backdrop));
        scenery::fireflies(canvas, self.clock);
        entities::draw(world, canvas, self);
        screens::draw(world, canvas, self);
    }

    /// The pixel at which to draw an entity that is `now` here, `fraction` of the way through a tick.
    fn place(&self, entity: Entity, now: &Position, fraction: f32) -> (i32, i32) {
        let before = self.before.iter().find(|(seen, _)| *seen == entity).map_or(now, |it| &it.1);
        let between = |from: f32, to: f32| (to + (from - to) * (1.0 - fraction)).round();
        // Far off the field is as good as anywhere, and leaves room for offsets.
        let pixel = |place: f32| place.clamp(-10_000.0, 10_000.0) as i32;
        (pixel(between(before.x, now.x)), pixel(between(before.y, now.y)))
    }
}
