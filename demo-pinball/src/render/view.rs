//! From the table's frame to the picture's.

use demo_shell::Canvas;
use ecs_core::prelude::*;
use glam::Vec2;

use crate::World;
use crate::components::{Bounds, Table};
use crate::layout::STAGE;

/// Carries the table's frame to a canvas's logical units.
#[derive(Clone, Copy)]
pub(crate) struct View {
    offset: Vec2,
    pub zoom: f32,
}

impl View {
    /// For shapes that are already in logical units.
    pub const PLAIN: Self = Self { offset: Vec2::ZERO, zoom: 1.0 };

    /// Fits the playfield into the stage.
    pub fn of(world: &World) -> Self {
        let playfield = world.query_filtered::<&Bounds, With<Table>>().next();
        let playfield = playfield.copied().unwrap_or(Bounds { min: Vec2::ZERO, max: STAGE });
        let zoom = (STAGE / playfield.size()).min_element();
        Self { offset: STAGE / 2.0 - playfield.center() * zoom, zoom }
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { offset: self.offset + by, ..self }
    }

    pub fn to_canvas(self, point: Vec2) -> Vec2 {
        point * self.zoom + self.offset
    }

    /// The part of the stage that shows `area` of the table.
    pub fn on_stage(self, area: Bounds) -> Bounds {
        let [min, max] = [area.min, area.max].map(|it| self.to_canvas(it).clamp(Vec2::ZERO, STAGE));
        Bounds { min, max }
    }

    pub fn to_table(self, point: Vec2) -> Vec2 {
        (point - self.offset) / self.zoom
    }

    /// From the table's frame to the pixels of `canvas`.
    pub fn matrix(self, canvas: &Canvas) -> tiny_skia::Transform {
        canvas
            .transform()
            .pre_translate(self.offset.x, self.offset.y)
            .pre_scale(self.zoom, self.zoom)
    }
}
