//! Drawing. It only reads the world, and keeps nothing but caches.

mod debugger;
mod display;
mod layer;
mod layout;
mod overlay;
mod panel;
mod picture;
mod playfield;
mod poses;
mod prompts;
mod scenery;
mod sprite;

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use glam::Vec2;

pub(crate) use debugger::{table_point, table_point_beyond};
pub(crate) use layout::{DISPLAY_ROWS, SIZE, STAGE};
pub(crate) use panel::misfit_rules;
pub(crate) use prompts::Prompts;

use crate::World;
use crate::arcade::Arcade;
use crate::components::{Bounds, Table};
use crate::debugger::Debugger;
use crate::storage::HighScore;
use crate::table::Gallery;
use layer::Layer;
use playfield::{Moment, Playfield};
use poses::Poses;

/// All that a frame shows.
pub(crate) struct Scene<'a> {
    pub arcade: &'a Arcade,
    pub gallery: &'a Gallery,
    pub prompts: &'static Prompts,
    pub high_scores: &'a [HighScore],
    /// Which of them was just set.
    pub rank: Option<usize>,
    pub debugger: Option<&'a Debugger>,
    /// Why an edit of the table was refused.
    pub error: Option<&'a str>,
}

#[derive(Default)]
pub(crate) struct Renderer {
    cache: Option<Cache>,
    display: display::Display,
    poses: Poses,
    /// The [`Arcade::edition`] that the poses are from.
    posed: u32,
}

/// The parts of the picture that change only with the table or the window's size.
struct Cache {
    edition: u32,
    scale: f32,
    prompts: &'static Prompts,
    playfield: Playfield,
    panel: Layer,
}

impl Renderer {
    /// Notes where things are before a tick, for the frames that fall between it and the next.
    pub fn before_tick(&mut self, arcade: &Arcade) {
        self.poses.remember(&arcade.world);
        self.posed = arcade.edition;
    }

    /// Has the table painted afresh, after an edit.
    pub fn repaint(&mut self) {
        self.cache = None;
    }

    pub fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let Arcade { world, edition, mode, .. } = scene.arcade;
        let Some(table) = world.query::<&Table>().next() else { return };
        let (scale, gallery, prompts) = (canvas.scale(), scene.gallery, scene.prompts);
        self.cache.take_if(|cache| {
            (cache.edition, cache.scale, cache.prompts) != (*edition, scale, prompts)
        });
        let cache = self.cache.get_or_insert_with(|| Cache {
            edition: *edition,
            scale,
            prompts,
            playfield: Playfield::new(world, gallery, scale),
            panel: panel::backdrop(table, prompts, scale),
        });

        if self.posed != *edition {
            self.poses.forget();
        }
        cache.playfield.draw(canvas, &Moment { world, gallery, mode: *mode, poses: &self.poses });
        if let Some(debugger) = scene.debugger {
            debugger::draw(canvas, scene.arcade, debugger);
        } else {
            overlay::draw(canvas, scene, table);
            cache.panel.copy_to(canvas, Vec2::ZERO);
            self.display.draw(canvas, scene, table);
            panel::draw(canvas, scene, table);
        }
        if let Some(error) = scene.error {
            overlay::error(canvas, error);
        }
    }
}

/// Carries the table's frame to a canvas's logical units.
#[derive(Clone, Copy)]
struct View {
    offset: Vec2,
    zoom: f32,
}

impl View {
    /// For shapes that are already in logical units.
    const PLAIN: Self = Self { offset: Vec2::ZERO, zoom: 1.0 };

    /// Fits the playfield into the stage.
    fn of(world: &World) -> Self {
        let playfield = world.query_filtered::<&Bounds, With<Table>>().next();
        let playfield = playfield.copied().unwrap_or(Bounds { min: Vec2::ZERO, max: STAGE });
        let zoom = (STAGE / playfield.size()).min_element();
        Self { offset: STAGE / 2.0 - playfield.center() * zoom, zoom }
    }

    fn shifted(self, by: Vec2) -> Self {
        Self { offset: self.offset + by, ..self }
    }

    fn to_canvas(self, point: Vec2) -> Vec2 {
        point * self.zoom + self.offset
    }

    /// The part of the stage that shows `area` of the table.
    fn on_stage(self, area: Bounds) -> Bounds {
        let [min, max] = [area.min, area.max].map(|it| self.to_canvas(it).clamp(Vec2::ZERO, STAGE));
        Bounds { min, max }
    }

    fn to_table(self, point: Vec2) -> Vec2 {
        (point - self.offset) / self.zoom
    }

    /// From the table's frame to the pixels of `canvas`.
    fn matrix(self, canvas: &Canvas) -> tiny_skia::Transform {
        canvas
            .transform()
            .pre_translate(self.offset.x, self.offset.y)
            .pre_scale(self.zoom, self.zoom)
    }
}

/// A table's colour as the rasteriser takes it, with its opacity scaled.
fn ink(color: ecs_tiled::Color, opacity: f32) -> tiny_skia::Color {
    let mut ink = tiny_skia::Color::from_rgba8(color.r, color.g, color.b, color.a);
    ink.apply_opacity(opacity);
    ink
}

/// The colour that lies `share` of the way from `from` to `to`.
fn mix(from: ecs_tiled::Color, to: ecs_tiled::Color, share: f32) -> ecs_tiled::Color {
    let blend = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share) as u8;
    let (r, g, b) = (blend(from.r, to.r), blend(from.g, to.g), blend(from.b, to.b));
    ecs_tiled::Color { r, g, b, a: blend(from.a, to.a) }
}

/// A number with commas between its thousands.
fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// The largest size, up to `size`, at which a line in `font` is no wider than `width`.
fn fit(canvas: &mut Canvas, line: &str, font: fn(f32) -> Text, size: f32, width: f32) -> f32 {
    let natural = canvas.text_width(line, font(size));
    if natural > width { (size * width / natural).floor() } else { size }
}

/// Breaks text into lines of at most `columns` characters, at spaces where it can.
fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while let Some((limit, _)) = rest.char_indices().nth(columns) {
            let (line, after) = rest.split_at(rest[..limit].rfind(' ').map_or(limit, |i| i + 1));
            lines.push(line);
            rest = after;
        }
        lines.push(rest);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_have_commas() {
        assert_eq!([0, 999, 1_002_030].map(with_commas), ["0", "999", "1,002,030"]);
    }

    #[test]
    fn wrapping_prefers_spaces_and_splits_long_words() {
        assert_eq!(wrap("one two\nжжжжжжж", 5), ["one ", "two", "жжжжж", "жж"]);
    }
}
