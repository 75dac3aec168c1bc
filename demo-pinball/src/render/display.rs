//! The dot-matrix display: two lines of text drawn very small, then shown a dot to a pixel.

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use glam::Vec2;

use super::color::{ink, mix};
use super::layer::Layer;
use super::prompts::Hands;
use super::scene::Scene;
use super::words::{fit, with_commas};
use crate::arcade::Mode;
use crate::components::{Bounds, Table, rgb};
use crate::layout::{DOTS, Layout};
use crate::resources::{Banner, Game, Phase, Tick, Tilt};
use crate::rules::BONUS_SECONDS;

/// How long a message replaces the score.
const BANNER_SECONDS: f32 = 1.8;

/// It is painted only when its words change.
pub(super) struct Display {
    area: Bounds,
    dots: Canvas,
    layer: Layer,
    shown: Option<(String, String)>,
}

impl Display {
    pub fn new(layout: Layout, scale: f32) -> Self {
        let area = layout.display();
        Self { area, dots: Canvas::new(DOTS, 1.0), layer: Layer::new(area, scale), shown: None }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, scene: &Scene, table: &Table) {
        let lines = lines(scene, table);
        if self.shown.as_ref() != Some(&lines) {
            self.paint(&lines.0, &lines.1, table);
            self.shown = Some(lines);
        }
        self.layer.copy_to(canvas, Vec2::ZERO);
    }

    fn paint(&mut self, headline: &str, footnote: &str, table: &Table) {
        let width = DOTS.0 as f32;
        self.dots.clear(tiny_skia::Color::TRANSPARENT);
        let size = fit(&mut self.dots, headline, Text::bold, 22.0, width - 4.0);
        self.dots.text(headline, width / 2.0, 12.0 - size / 2.0, Text::bold(size).centered());
        let small = if footnote.len() <= 13 { Text::pixel(1) } else { Text::sans(9.0) };
        self.dots.text(footnote, width / 2.0, 25.0, small.centered());

        let (canvas, black) = (&mut self.layer.canvas, rgb(0x000000));
        let (size, pitch) = (self.area.size(), self.area.size().x / width);
        canvas.clear(ink(mix(black, table.accent, 0.12), 1.0));
        for column in 1..=DOTS.0 {
            canvas.fill_rect(column as f32 * pitch - 1.0, 0.0, 1.0, size.y, ink(black, 1.0));
        }
        for row in 1..=DOTS.1 {
            canvas.fill_rect(0.0, row as f32 * pitch - 1.0, size.x, 1.0, ink(black, 1.0));
        }
        canvas.fill_rect(size.x, 0.0, 2.0, size.y + 2.0, ink(black, 1.0));
        canvas.fill_rect(0.0, size.y, size.x, 2.0, ink(black, 1.0));
        let lit = (0..).zip(self.dots.pixmap().pixels()).filter(|(_, dot)| dot.alpha() > 40);
        for (index, dot) in lit {
            let Vec2 { x, y } = Vec2::new((index % DOTS.0) as f32, (index / DOTS.0) as f32) * pitch;
            let color = mix(black, table.accent, (f32::from(dot.alpha()) / 200.0).min(1.0));
            canvas.fill_rect(x, y, pitch, pitch, ink(mix(color, black, 0.55), 1.0));
            canvas.fill_rect(x, y, pitch - 1.0, pitch - 1.0, ink(color, 1.0));
        }
    }
}

/// The large line and the small one under it.
fn lines(scene: &Scene, table: &Table) -> (String, String) {
    let world = scene.world;
    let (game, banner) = (world.resource::<Game>(), world.resource::<Banner>());
    let now = *world.resource::<Tick>();
    let score = with_commas(game.score);
    match (scene.mode, game.phase) {
        (Mode::Attract, _) if scene.notice.is_some() => ("FOR TWO".into(), "WAITING".into()),
        // A finger changes the table here, and an upright screen has no other title.
        (Mode::Attract, _)
            if scene.prompts.hands == Hands::Fingers || scene.layout == Layout::Upright =>
        {
            (table.name.to_uppercase(), scene.prompts.start().into())
        }
        (Mode::Attract, _) => ("FREE PLAY".into(), scene.prompts.start().into()),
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
        (_, Phase::Ready) => (score, scene.prompts.launch().into()),
        _ if game.in_play > 1 => (score, "MULTIBALL".into()),
        _ => (score, format!("BALL {}", game.ball)),
    }
}
