//! Draws the world. Nothing here changes it.

mod art;
mod entities;
mod paint;
mod scenery;
mod screens;

use crate::world::World;
use demo_shell::Canvas;

#[derive(Default)]
pub struct View {
    /// Painted on the first frame, so that a headless run never pays for it.
    backdrop: Option<Canvas>,
    /// Ticks so far, for whatever blinks or drifts.
    clock: u32,
}

impl View {
    pub fn tick(&mut self) {
        self.clock = self.clock.wrapping_add(1);
    }

    pub fn draw(&mut self, world: &World, canvas: &mut Canvas) {
        canvas.copy_from(self.backdrop.get_or_insert_with(scenery::backdrop));
        scenery::fireflies(canvas, self.clock);
        entities::draw(world, canvas, self.clock);
        screens::draw(world, canvas, self.clock);
    }
}
