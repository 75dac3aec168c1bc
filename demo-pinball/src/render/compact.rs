//! What stands around the table on a phone: a few gauges, and the menu's button.

use demo_shell::{Canvas, Text};
use ecs_tiled::Color;
use glam::Vec2;

use super::card::{card, sheet};
use super::color::{FAINT, ink};
use super::layer::Layer;
use super::panel::{GAUGES, gauges};
use super::scene::Scene;
use super::words::fit;
use crate::components::{Bounds, Table, rgba};
use crate::layout::{Layout, rect};

/// A sideways phone shows about 0.4 points to a unit, so its letters are this large.
const WING_TEXT: f32 = 36.0;
const GAUGES_TOP: f32 = 190.0;
const METERS_TOP: f32 = 280.0;
const ROW: f32 = 76.0;
const MARGIN: f32 = 20.0;

/// The part of `area` that stays the same throughout a game.
pub(super) fn backdrop(area: Bounds, layout: Layout, table: &Table, scale: f32) -> Layer {
    let mut layer = sheet(area, table.accent, scale);
    let origin = layer.origin();
    let canvas = &mut layer.canvas;
    let target = layout.menu_target();
    let (button, size) = match layout {
        Layout::Sideways => (rect(target.min.x + 70.0, 110.0, 300.0, 110.0), 48.0),
        _ => (rect(target.min.x + 4.0, 46.0, target.size().x - 10.0, 58.0), 28.0),
    };
    let edge = Color { a: 160, ..table.accent };
    card(canvas, button.min - origin, button.size(), rgba(0xffffff, 20), edge);
    let Vec2 { x, y } = button.center() - origin;
    canvas.text("MENU", x, y - size / 2.0, Text::bold(size).centered());

    if layout == Layout::Sideways {
        let title = table.name.to_uppercase();
        let size = fit(canvas, &title, Text::bold, 64.0, target.size().x - 2.0 * MARGIN);
        let text = Text::bold(size).centered().color(ink(table.accent, 1.0));
        canvas.text(&title, x, 56.0 - size / 2.0, text);
        let label = Text::bold(WING_TEXT).color(ink(FAINT, 1.0));
        for (row, (gauge, name)) in (0u8..).zip(GAUGES) {
            canvas.text(gauge, MARGIN - origin.x, GAUGES_TOP + ROW * f32::from(row), label);
            let bar = meter(layout, row);
            canvas.text(name, bar.min.x - origin.x, bar.min.y - WING_TEXT - 2.0, label);
            let Vec2 { x: width, y: height } = bar.size();
            let unlit = ink(rgba(0xffffff, 24), 1.0);
            canvas.fill_rect(bar.min.x - origin.x, bar.min.y, width, height, unlit);
        }
    }
    layer
}

/// The numbers that change.
pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, table: &Table) {
    let (layout, gauges) = (scene.layout, gauges(scene, table));
    if layout == Layout::Upright {
        let [(ball, ..), (multiplier, ..), _] = gauges;
        let (line, target) = (format!("{ball}  {multiplier}"), layout.menu_target());
        let size = fit(canvas, &line, Text::bold, 28.0, target.size().x - 12.0);
        return canvas.text(
            &line,
            target.center().x,
            24.0 - size / 2.0,
            Text::bold(size).centered(),
        );
    }
    for (row, (gauge, level, color)) in (0u8..).zip(gauges) {
        let size = fit(canvas, &gauge, Text::bold, 48.0, 240.0);
        let top = GAUGES_TOP + ROW * f32::from(row) + (WING_TEXT - size) / 2.0;
        let right = layout.stage().min.x - MARGIN;
        canvas.text(&gauge, right, top, Text::bold(size).align(demo_shell::Align::Right));
        let bar = meter(layout, row);
        let filled = bar.size().x * level.clamp(0.0, 1.0);
        canvas.fill_rect(bar.min.x, bar.min.y, filled, bar.size().y, ink(color, 1.0));
    }
}

fn meter(layout: Layout, row: u8) -> Bounds {
    let wing = layout.menu_target();
    let top = METERS_TOP + WING_TEXT + ROW * f32::from(row);
    rect(wing.min.x + MARGIN, top, wing.size().x - 2.0 * MARGIN, 14.0)
}
