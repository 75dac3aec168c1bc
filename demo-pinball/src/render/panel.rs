//! The panel beside the table: title, gauges, rule card, high scores and controls.

use demo_shell::{Align, Canvas, Text};
use ecs_core::prelude::*;
use ecs_tiled::Color;
use glam::Vec2;

use super::card::{card, sheet};
use super::color::{DARK, FAINT, INK, ink, mix};
use super::layer::Layer;
use super::prompts::Prompts;
use super::scene::Scene;
use super::words::{fit, with_commas};
use crate::components::{Bounds, Table, rgb, rgba};
use crate::layout::{Layout, STAGE, rect};
use crate::resources::{Game, Tilt};
use crate::rules::WARNING_SWING;
use crate::storage::ScoreFile;

const LEFT: f32 = STAGE.x + 24.0;
const WIDTH: f32 = 312.0;
const GAUGES_TOP: f32 = 206.0;
const METERS_TOP: f32 = 268.0;
const RULES_TOP: f32 = 308.0;
pub(super) const RULE_LINES: usize = 8;
/// The size of a rule's letters, and the least that a long rule can shrink to and be read.
const RULE_SIZE: f32 = 14.0;
const LEGIBLE_SIZE: f32 = 11.0;
const SCORES_TOP: f32 = 490.0;
const CONTROLS_TOP: f32 = 626.0;
const ROW: f32 = 18.0;
/// The distance between the three columns of gauges and meters, and the width of each.
const COLUMN: f32 = 107.0;
const CELL: f32 = WIDTH - 2.0 * COLUMN;

/// The part of the panel that stays the same throughout a game.
pub(super) fn backdrop(area: Bounds, table: &Table, prompts: Prompts, scale: f32) -> Layer {
    let mut layer = sheet(area, table.accent, scale);
    let origin = layer.origin();
    let canvas = &mut layer.canvas;
    let left = LEFT - origin.x;
    let (accent, edge) = (table.accent, Color { a: 70, ..table.accent });

    canvas.fill_rect(0.0, 0.0, 2.0, STAGE.y, ink(edge, 1.0));

    let title = table.name.to_uppercase();
    let size = fit(canvas, &title, Text::bold, 42.0, WIDTH);
    let (middle, top) = (left + WIDTH / 2.0, 42.0 - size / 2.0);
    for depth in [4.0, 3.0, 2.0, 1.0] {
        let shade = ink(mix(accent, DARK, 0.17 * depth), 1.0);
        canvas.text(&title, middle, top + depth, Text::bold(size).centered().color(shade));
    }
    canvas.text(&title, middle, top, Text::bold(size).centered());

    let display = Layout::Desk.display();
    card(canvas, display.min - origin - 6.0, display.size() + 11.0, rgb(0x000000), edge);

    let label = Text::bold(11.0).color(ink(FAINT, 1.0));
    for (column, (gauge, meter)) in (0u8..).zip(GAUGES) {
        let x = left + COLUMN * f32::from(column);
        card(
            canvas,
            Vec2::new(x, GAUGES_TOP),
            Vec2::new(CELL, 52.0),
            rgba(0xffffff, 12),
            rgba(0xffffff, 24),
        );
        canvas.text(gauge, x + CELL / 2.0, GAUGES_TOP + 6.0, label.centered());
        canvas.text(meter, x, METERS_TOP, label);
        canvas.fill_rect(x, METERS_TOP + 15.0, CELL, 6.0, ink(rgba(0xffffff, 24), 1.0));
    }

    for (heading, top) in
        [("RULES", RULES_TOP), ("HIGH SCORES", SCORES_TOP), ("CONTROLS", CONTROLS_TOP)]
    {
        canvas.text(heading, left, top, Text::bold(13.0).color(ink(accent, 1.0)));
        canvas.fill_rect(left, top + 17.0, WIDTH, 1.0, ink(edge, 1.0));
    }
    for (row, rule) in table.rules.lines().take(RULE_LINES).enumerate() {
        let size = fit(canvas, rule, Text::sans, RULE_SIZE, WIDTH);
        let top = RULES_TOP + 25.0 + ROW * row as f32;
        canvas.text(rule, left, top, Text::sans(size).color(ink(INK, 1.0)));
    }
    for (index, (key, action)) in (0u8..).zip(prompts.controls()) {
        let corner = Vec2::new(
            left + 162.0 * f32::from(index % 2),
            CONTROLS_TOP + 24.0 + 20.5 * f32::from(index / 2),
        );
        card(canvas, corner, Vec2::new(56.0, 17.0), rgba(0xffffff, 20), rgba(0xffffff, 56));
        canvas.text(key, corner.x + 28.0, corner.y + 2.5, Text::bold(12.0).centered());
        canvas.text(action, corner.x + 64.0, corner.y + 1.5, Text::sans(14.0).color(ink(INK, 1.0)));
    }
    layer
}

/// Each way in which a rule card is too much for the panel.
pub(crate) fn misfit_rules(rules: &str) -> Vec<String> {
    let mut canvas = Canvas::new((1, 1), 1.0);
    let mut misfits = Vec::new();
    for (number, rule) in (1..).zip(rules.lines().take(RULE_LINES)) {
        if fit(&mut canvas, rule, Text::sans, RULE_SIZE, WIDTH) < LEGIBLE_SIZE {
            misfits.push(format!("line {number} is so long that it shrinks past reading"));
        }
    }
    let lines = rules.trim_end().lines().count();
    if lines > RULE_LINES {
        misfits.push(format!("it has {lines} lines, and only {RULE_LINES} are shown"));
    }
    misfits
}

/// The names of the three gauges, each with that of the meter under it.
pub(super) const GAUGES: [(&str, &str); 3] =
    [("BALL", "BALL SAVER"), ("MULTIPLIER", "TILT"), ("BONUS", "REWIND")];

/// What each of the [`GAUGES`] reads, with how full its meter is and in what colour.
pub(super) fn gauges(scene: &Scene, table: &Table) -> [(String, f32, Color); 3] {
    let (game, tilt) = (scene.world.resource::<Game>(), scene.world.resource::<Tilt>());
    let extra =
        if game.extra_balls > 0 { format!(" +{}", game.extra_balls) } else { String::new() };
    let danger =
        if tilt.tilted || tilt.swing > WARNING_SWING { rgb(0xff4848) } else { table.accent };
    [
        (
            format!("{}/{}{extra}", game.ball.max(1), table.balls),
            game.saver / table.saver_seconds.max(1.0),
            table.accent,
        ),
        (
            format!("×{}", game.multiplier.max(1)),
            if tilt.tilted { 1.0 } else { tilt.swing },
            danger,
        ),
        (with_commas(game.bonus), scene.rewindable, table.accent),
    ]
}

/// The numbers that change.
pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, table: &Table) {
    for (column, (gauge, meter, color)) in (0u8..).zip(gauges(scene, table)) {
        let x = LEFT + COLUMN * f32::from(column);
        let size = fit(canvas, &gauge, Text::bold, 24.0, CELL - 8.0);
        canvas.text(
            &gauge,
            x + CELL / 2.0,
            GAUGES_TOP + 34.0 - size / 2.0,
            Text::bold(size).centered(),
        );
        canvas.fill_rect(x, METERS_TOP + 15.0, CELL * meter.clamp(0.0, 1.0), 6.0, ink(color, 1.0));
    }

    high_scores(canvas, scene, table, rect(LEFT, SCORES_TOP + 26.0, WIDTH, 100.0), 15.0);
}

/// The list of high scores, spread over `area` in letters of this size.
pub(super) fn high_scores(
    canvas: &mut Canvas,
    scene: &Scene,
    table: &Table,
    area: Bounds,
    size: f32,
) {
    for place in 0..ScoreFile::PLACES {
        let entry = scene.high_scores.get(place);
        let color = match entry {
            Some(_) if scene.rank == Some(place) => table.accent,
            Some(_) => INK,
            None => FAINT,
        };
        let top = area.min.y + area.size().y * place as f32 / ScoreFile::PLACES as f32;
        let text = Text::bold(size).color(ink(color, 1.0));
        let score = entry.map_or_else(|| "–".to_owned(), |entry| with_commas(entry.score));
        canvas.text(&format!("{}.", place + 1), area.min.x, top, text);
        canvas.text(&score, area.max.x, top, text.align(Align::Right));
        if entry.is_some_and(|entry| entry.assisted) {
            let note = Text::sans(size - 2.0).color(ink(FAINT, 1.0));
            canvas.text("rewound or loaded", area.min.x + 28.0, top + 1.0, note);
        }
    }
}
