//! Messages laid over the table.

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use glam::Vec2;

use super::card::card;
use super::color::ink;
use super::scene::{Notice, Scene};
use super::words::{fit, with_commas, wrap};
use crate::arcade::Mode;
use crate::components::{Table, rgb, rgba};
use crate::layout::STAGE;
use crate::resources::{Banner, Game, Phase, Tick, Tilt};

/// How long a message stays over the table. The display keeps it for longer.
const BANNER_SECONDS: f32 = 1.2;
const WIDEST_SIGN: f32 = STAGE.x - 12.0;

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, table: &Table) {
    let Scene { world, prompts, layout, .. } = *scene;
    let (game, banner) = (world.resource::<Game>(), world.resource::<Banner>());
    let mut stage = Stage { canvas, corner: layout.stage().min, zoom: layout.sign_zoom(), table };
    if let Some(Notice { heading, text }) = scene.notice {
        let size = Text::sans(18.0 * stage.zoom);
        let lines = wrap(stage.canvas, text, size, WIDEST_SIGN - 24.0, 16);
        return stage.sign(heading, &Vec::from_iter(lines.into_iter().map(Some)));
    }
    match (scene.mode, game.phase) {
        (Mode::Attract, _) => stage.sign(prompts.start(), &[prompts.next_table(false)]),
        (Mode::GameOver(_), _) => {
            let is_lost = scene.rank.is_some() && scene.has_unwritten;
            let heading =
                if scene.rank == Some(0) && !is_lost { "HIGH SCORE!" } else { "GAME OVER" };
            let score = with_commas(game.score);
            let lost = is_lost.then_some("This score is not saved");
            let (again, next_table) = (Some(prompts.again()), prompts.next_table(true));
            stage.sign(heading, &[Some(&score), lost, again, prompts.rewind(), next_table]);
        }
        (Mode::Rewinding, _) => {
            stage.tint(rgba(0x3050a0, 50));
            stage.shout("◀◀ REWIND", 1.0);
        }
        _ if world.resource::<Tilt>().tilted => {
            stage.tint(rgba(0x300000, 110));
            stage.shout("TILT", 1.0);
        }
        (_, Phase::Bonus { .. }) => {
            let sum = format!("{} × {}", with_commas(game.bonus), game.multiplier);
            let heading = format!("BONUS {}", with_commas(game.bonus_due()));
            stage.sign(&heading, &[Some(&sum), prompts.rewind()]);
        }
        _ => {
            let left = BANNER_SECONDS - world.resource::<Tick>().since(banner.since);
            stage.shout(&banner.text, (left * 4.0).clamp(0.0, 1.0));
        }
    }
}

/// The table's part of the canvas.
struct Stage<'a> {
    canvas: &'a mut Canvas,
    corner: Vec2,
    /// How much to enlarge a sign.
    zoom: f32,
    table: &'a Table,
}

impl Stage<'_> {
    fn tint(&mut self, color: ecs_tiled::Color) {
        self.canvas.fill_rect(self.corner.x, self.corner.y, STAGE.x, STAGE.y, ink(color, 1.0));
    }

    /// Large outlined words, high enough to leave the flippers clear.
    fn shout(&mut self, words: &str, opacity: f32) {
        if opacity == 0.0 {
            return;
        }
        let canvas = &mut *self.canvas;
        let text = Text::bold(fit(canvas, words, Text::bold, 38.0, STAGE.x - 60.0)).centered();
        let Vec2 { x, y } = self.corner + STAGE * Vec2::new(0.5, 0.165);
        for (dx, dy) in [(-2.0, -2.0), (2.0, -2.0), (-2.0, 2.0), (2.0, 2.0), (0.0, 4.0)] {
            canvas.text(words, x + dx, y + dy, text.color(ink(rgb(0x000000), 0.7 * opacity)));
        }
        canvas.text(words, x, y, text.color(ink(rgb(0xffffff), opacity)));
    }

    /// A card with a heading, and those of the lines that are there.
    fn sign(&mut self, heading: &str, lines: &[Option<&str>]) {
        let Self { zoom, table, .. } = *self;
        let (canvas, lines) = (&mut *self.canvas, lines.iter().flatten());
        let widths = lines.clone().map(|line| canvas.text_width(line, Text::sans(18.0 * zoom)));
        let width = (widths.fold(0.0, f32::max) + 24.0).max(300.0 * zoom).min(WIDEST_SIGN);
        let size = Vec2::new(width, (66.0 + 24.0 * lines.clone().count() as f32) * zoom);
        let middle = self.corner + STAGE * Vec2::new(0.5, 0.4);
        let corner = middle - size / 2.0;
        card(canvas, corner, size, rgba(0x05060c, 225), table.accent);
        let text = Text::bold(fit(canvas, heading, Text::bold, 34.0 * zoom, width - 24.0));
        let text = text.centered().color(ink(table.accent, 1.0));
        canvas.text(heading, middle.x, corner.y + 16.0 * zoom, text);
        for (row, line) in lines.enumerate() {
            let text = Text::sans(fit(canvas, line, Text::sans, 18.0 * zoom, width - 12.0));
            let top = corner.y + (56.0 + 24.0 * row as f32) * zoom;
            canvas.text(line, middle.x, top, text.centered());
        }
    }
}

/// Why an edit of the table was refused, across the top of the picture.
pub(crate) fn error(canvas: &mut Canvas, message: &str) {
    const MOST_LINES: usize = 12;
    const HEADING: &str = "The table did not reload. The old one stays in play.";
    let (width, text) = (canvas.size().0 - 20.0, Text::mono(14.0));
    let mut lines = wrap(canvas, message, text, width - 24.0, MOST_LINES + 1);
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES - 1);
        lines.push("The terminal has the rest.");
    }
    let size = Vec2::new(width, 46.0 + 17.0 * lines.len() as f32);
    card(canvas, Vec2::splat(10.0), size, rgba(0x38080c, 240), rgb(0xff5050));
    let size = fit(canvas, HEADING, Text::bold, 17.0, width - 24.0);
    canvas.text(HEADING, 22.0, 20.0, Text::bold(size));
    for (row, line) in lines.iter().enumerate() {
        canvas.text(line, 22.0, 46.0 + 17.0 * row as f32, text);
    }
}
