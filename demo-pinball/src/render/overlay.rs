//! Messages laid over the table.

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use glam::Vec2;

use super::panel::card;
use super::{SIZE, STAGE, Scene, fit, ink, with_commas, wrap};
use crate::arcade::Mode;
use crate::components::{Table, rgb, rgba};
use crate::resources::{Banner, Game, Phase, Tick, Tilt};

/// How long a message stays over the table. The display keeps it for longer.
const BANNER_SECONDS: f32 = 1.2;

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, table: &Table) {
    let (world, prompts) = (&scene.arcade.world, scene.prompts);
    let (game, banner) = (world.resource::<Game>(), world.resource::<Banner>());
    let next_table = if scene.arcade.tables().len() > 1 { prompts.next_table } else { "" };
    match (scene.arcade.mode, game.phase) {
        (Mode::Attract, _) => sign(canvas, table, prompts.start, &[next_table]),
        (Mode::GameOver(_), _) => {
            let heading = if scene.rank == Some(0) { "HIGH SCORE!" } else { "GAME OVER" };
            sign(
                canvas,
                table,
                heading,
                &[&with_commas(game.score), prompts.again, prompts.rewind, next_table],
            );
        }
        (Mode::Rewinding, _) => {
            canvas.fill_rect(0.0, 0.0, STAGE.x, STAGE.y, ink(rgba(0x3050a0, 50), 1.0));
            shout(canvas, "◀◀ REWIND", 1.0);
        }
        _ if world.resource::<Tilt>().tilted => {
            canvas.fill_rect(0.0, 0.0, STAGE.x, STAGE.y, ink(rgba(0x300000, 110), 1.0));
            shout(canvas, "TILT", 1.0);
        }
        (_, Phase::Bonus { .. }) => {
            let sum = format!("{} × {}", with_commas(game.bonus), game.multiplier);
            sign(
                canvas,
                table,
                &format!("BONUS {}", with_commas(game.bonus_due())),
                &[&sum, prompts.rewind],
            );
        }
        _ => {
            let left = BANNER_SECONDS - world.resource::<Tick>().since(banner.since);
            shout(canvas, &banner.text, (left * 4.0).clamp(0.0, 1.0));
        }
    }
}

/// Large outlined words, high enough to leave the flippers clear.
fn shout(canvas: &mut Canvas, words: &str, opacity: f32) {
    if opacity == 0.0 {
        return;
    }
    let text = Text::bold(fit(canvas, words, Text::bold, 38.0, STAGE.x - 60.0)).centered();
    let (x, y) = (STAGE.x / 2.0, 0.165 * STAGE.y);
    for (dx, dy) in [(-2.0, -2.0), (2.0, -2.0), (-2.0, 2.0), (2.0, 2.0), (0.0, 4.0)] {
        canvas.text(words, x + dx, y + dy, text.color(ink(rgb(0x000000), 0.7 * opacity)));
    }
    canvas.text(words, x, y, text.color(ink(rgb(0xffffff), opacity)));
}

/// A card with a heading and some lines, of which empty ones are left out.
fn sign(canvas: &mut Canvas, table: &Table, heading: &str, lines: &[&str]) {
    let lines = lines.iter().filter(|line| !line.is_empty());
    let size = Vec2::new(300.0, 66.0 + 24.0 * lines.clone().count() as f32);
    let corner = Vec2::new(STAGE.x / 2.0, 0.4 * STAGE.y) - size / 2.0;
    card(canvas, corner, size, rgba(0x05060c, 225), table.accent);
    let text = Text::bold(fit(canvas, heading, Text::bold, 34.0, size.x - 24.0));
    canvas.text(
        heading,
        STAGE.x / 2.0,
        corner.y + 16.0,
        text.centered().color(ink(table.accent, 1.0)),
    );
    for (row, line) in lines.enumerate() {
        canvas.text(
            line,
            STAGE.x / 2.0,
            corner.y + 56.0 + 24.0 * row as f32,
            Text::sans(18.0).centered(),
        );
    }
}

/// Why an edit of the table was refused, across the top of the picture.
pub(super) fn error(canvas: &mut Canvas, message: &str) {
    const MOST_LINES: usize = 12;
    let mut lines = wrap(message, 106);
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES - 1);
        lines.push("The terminal has the rest.");
    }
    let size = Vec2::new(SIZE.0 as f32 - 20.0, 46.0 + 17.0 * lines.len() as f32);
    card(canvas, Vec2::splat(10.0), size, rgba(0x38080c, 240), rgb(0xff5050));
    canvas.text(
        "The table did not reload. The old one stays in play.",
        22.0,
        20.0,
        Text::bold(17.0),
    );
    for (row, line) in lines.iter().enumerate() {
        canvas.text(line, 22.0, 46.0 + 17.0 * row as f32, Text::mono(14.0));
    }
}
