//! The dot-matrix display: two lines of text drawn very small, then shown a dot to a pixel.

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use glam::Vec2;

use super::layout::{DISPLAY_ROWS, PANEL_LEFT};
use super::{Scene, fit, ink, mix, with_commas};
use crate::arcade::Mode;
use crate::components::{Table, rgb};
use crate::resources::{Banner, Game, Phase, Tick, Tilt};
use crate::rules::BONUS_SECONDS;

const DOTS: (u32, u32) = (104, 34);
const PITCH: f32 = 3.0;
/// How long a message replaces the score.
const BANNER_SECONDS: f32 = 1.8;

/// Where the display's top left dot is, and its size.
pub(super) const CORNER: Vec2 = Vec2::new(PANEL_LEFT, DISPLAY_ROWS.start);
pub(super) const SIZE: Vec2 = Vec2::new(DOTS.0 as f32 * PITCH, DOTS.1 as f32 * PITCH);

pub(super) struct Display {
    dots: Canvas,
}

impl Default for Display {
    fn default() -> Self {
        Self { dots: Canvas::new(DOTS, 1.0) }
    }
}

impl Display {
    pub fn draw(&mut self, canvas: &mut Canvas, scene: &Scene, table: &Table) {
        let (headline, footnote) = lines(scene);
        let width = DOTS.0 as f32;
        self.dots.clear(tiny_skia::Color::TRANSPARENT);
        let size = fit(&mut self.dots, &headline, Text::bold, 22.0, width - 4.0);
        self.dots.text(&headline, width / 2.0, 12.0 - size / 2.0, Text::bold(size).centered());
        let small = if footnote.len() <= 13 { Text::pixel(1) } else { Text::sans(9.0) };
        self.dots.text(&footnote, width / 2.0, 25.0, small.centered());

        for (index, dot) in (0..).zip(self.dots.pixmap().pixels()) {
            if dot.alpha() > 40 {
                let spot =
                    CORNER + Vec2::new((index % DOTS.0) as f32, (index / DOTS.0) as f32) * PITCH;
                let color =
                    mix(rgb(0x000000), table.accent, (f32::from(dot.alpha()) / 200.0).min(1.0));
                canvas.fill_rect(
                    spot.x,
                    spot.y,
                    PITCH,
                    PITCH,
                    ink(mix(color, rgb(0x000000), 0.55), 1.0),
                );
                canvas.fill_rect(spot.x, spot.y, PITCH - 1.0, PITCH - 1.0, ink(color, 1.0));
            }
        }
    }

    /// Paints every dot unlit, on a canvas whose corner is at `origin`.
    pub fn paint_unlit(canvas: &mut Canvas, origin: Vec2, table: &Table) {
        let corner = CORNER - origin;
        let black = tiny_skia::Color::BLACK;
        canvas.fill_rect(
            corner.x,
            corner.y,
            SIZE.x,
            SIZE.y,
            ink(mix(rgb(0x000000), table.accent, 0.12), 1.0),
        );
        for column in 1..=DOTS.0 {
            canvas.fill_rect(corner.x + column as f32 * PITCH - 1.0, corner.y, 1.0, SIZE.y, black);
        }
        for row in 1..=DOTS.1 {
            canvas.fill_rect(corner.x, corner.y + row as f32 * PITCH - 1.0, SIZE.x, 1.0, black);
        }
    }
}

/// The large line and the small one under it.
fn lines(scene: &Scene) -> (String, String) {
    let world = &scene.arcade.world;
    let (game, banner) = (world.resource::<Game>(), world.resource::<Banner>());
    let now = *world.resource::<Tick>();
    let score = with_commas(game.score);
    match (scene.arcade.mode, game.phase) {
        (Mode::Attract, _) => ("FREE PLAY".into(), scene.prompts.start.into()),
        (Mode::GameOver(_), _) => (score, "GAME OVER".into()),
        _ if world.resource::<Tilt>().tilted => ("TILT".into(), score),
        (_, Phase::Bonus { since }) => {
            let counted = (1.6 * now.since(since) / BONUS_SECONDS).min(1.0);
            let shown = (game.bonus_due() as f64 * f64::from(counted)) as u64;
            (with_commas(shown), format!("BONUS X{}", game.multiplier))
        }
        _ if !banner.text.is_empty() && now.since(banner.since) < BANNER_SECONDS => {
            (banner.text.clone(), score)
        }
        (_, Phase::Ready) => (score, scene.prompts.launch.into()),
        _ if game.in_play > 1 => (score, "MULTIBALL".into()),
        _ => (score, format!("BALL {}", game.ball)),
    }
}
