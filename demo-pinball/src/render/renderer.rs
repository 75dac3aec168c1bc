//! Puts a frame together.

use demo_shell::Canvas;
use ecs_core::prelude::*;
use glam::Vec2;

use super::display::Display;
use super::layer::Layer;
use super::playfield::{Moment, Playfield};
use super::poses::Poses;
use super::prompts::Prompts;
use super::scene::Scene;
use super::{compact, overlay, panel};
use crate::World;
use crate::components::Table;
use crate::layout::Layout;

#[derive(Default)]
pub(crate) struct Renderer {
    /// The edition and the scale that the caches were painted for.
    painted: (u32, f32),
    playfield: Option<Playfield>,
    surround: Option<Surround>,
    poses: Poses,
    /// The edition that the poses are from.
    posed: u32,
}

/// What stands around the table.
struct Surround {
    layout: Layout,
    prompts: Prompts,
    backdrops: Vec<Layer>,
    display: Display,
}

impl Renderer {
    /// Notes where things are before a tick, for the frames that fall between it and the next.
    pub fn before_tick(&mut self, world: &World, edition: u32) {
        self.poses.remember(world);
        self.posed = edition;
    }

    /// Has the table painted afresh, after an edit.
    pub fn repaint(&mut self) {
        (self.playfield, self.surround) = (None, None);
    }

    /// Draws the table alone.
    pub fn draw_table(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let &Scene { world, gallery, mode, edition, .. } = scene;
        let scale = canvas.scale();
        if std::mem::replace(&mut self.painted, (edition, scale)) != (edition, scale) {
            self.repaint();
        }
        if self.posed != edition {
            self.poses.forget();
        }
        let playfield = self.playfield.get_or_insert_with(|| Playfield::new(world, gallery, scale));
        // What was painted once can only be copied to a whole pixel.
        let corner = (scene.layout.stage().min * scale).round() / scale;
        playfield.draw(canvas, corner, &Moment { world, gallery, mode, poses: &self.poses });
    }

    /// Draws the table, the words over it and all that stands around it.
    pub fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let &Scene { world, layout, prompts, .. } = scene;
        let Some(table) = world.query::<&Table>().next() else { return };
        self.draw_table(canvas, scene);
        overlay::draw(canvas, scene, table);

        self.surround.take_if(|it| (it.layout, it.prompts) != (layout, prompts));
        let scale = canvas.scale();
        let surround = self.surround.get_or_insert_with(|| {
            let backdrop = |area| match layout {
                Layout::Desk => panel::backdrop(area, table, prompts, scale),
                _ => compact::backdrop(area, layout, table, scale),
            };
            let backdrops = layout.surround().into_iter().map(backdrop).collect();
            Surround { layout, prompts, backdrops, display: Display::new(layout, scale) }
        });
        surround.backdrops.iter().for_each(|layer| layer.copy_to(canvas, Vec2::ZERO));
        surround.display.draw(canvas, scene, table);
        match layout {
            Layout::Desk => panel::draw(canvas, scene, table),
            _ => compact::draw(canvas, scene, table),
        }
    }
}
