//! The menu's buttons and pages.

use demo_shell::{Canvas, Text};
use ecs_core::prelude::*;
use ecs_tiled::Color;
use glam::Vec2;

use super::card::card;
use super::color::{DARK, FAINT, INK, ink};
use super::panel::{RULE_LINES, high_scores};
use super::scene::Scene;
use super::words::{fit, wrap};
use crate::components::{Bounds, Table, rgba};
use crate::menu::{Item, Menu, Page};

/// The height of a line in points, which makes a font of 14 pixels.
const SIZE: f32 = 16.5;
const ROW: f32 = 21.0;

/// Fills the canvas. `is_enabled` says which buttons would do something now.
pub(crate) fn draw(
    canvas: &mut Canvas,
    menu: &Menu,
    scene: &Scene,
    is_enabled: impl Fn(Item) -> bool,
) {
    canvas.clear(ink(DARK, 1.0));
    let Some(table) = scene.world.query::<&Table>().next() else { return };
    for (item, place) in menu.buttons() {
        let (fill, edge, color) = match item {
            Item::Show(page) if page == menu.page => {
                (Color { a: 70, ..table.accent }, table.accent, INK)
            }
            _ if is_enabled(item) => (rgba(0xffffff, 24), rgba(0xffffff, 90), INK),
            _ => (rgba(0xffffff, 6), rgba(0xffffff, 24), Color { a: 150, ..FAINT }),
        };
        card(canvas, place.min, place.size(), fill, edge);
        let size = fit(canvas, item.label(), Text::bold, SIZE, place.size().x - 6.0);
        let Vec2 { x, y } = place.center();
        canvas.text(
            item.label(),
            x,
            y - size / 2.0,
            Text::bold(size).centered().color(ink(color, 1.0)),
        );
    }

    let mut body = menu.body();
    let size = fit(canvas, &table.name, Text::bold, 22.0, body.size().x);
    canvas.text(
        &table.name,
        body.min.x,
        body.min.y,
        Text::bold(size).color(ink(table.accent, 1.0)),
    );
    body.min.y += 28.0;
    match menu.page {
        Page::Rules => rules(canvas, table, body),
        Page::Scores => {
            body.max.y = body.max.y.min(body.min.y + 160.0);
            high_scores(canvas, scene, table, body, SIZE + 1.5);
        }
        Page::Controls => controls(canvas, scene, body),
    }
}

fn rules(canvas: &mut Canvas, table: &Table, body: Bounds) {
    let text = Text::sans(SIZE).color(ink(INK, 1.0));
    let shown = table.rules.lines().take(RULE_LINES);
    let wrapped: Vec<_> = shown.map(|rule| wrap(canvas, rule, text, body.size().x, 4)).collect();
    // The gaps between rules take up whatever room is left.
    let lines: usize = wrapped.iter().map(Vec::len).sum();
    let gap = ((body.size().y - ROW * lines as f32) / RULE_LINES as f32).clamp(0.0, 10.0);
    let mut top = body.min.y;
    for rule in wrapped {
        for line in rule {
            canvas.text(line, body.min.x, top, text);
            top += ROW;
        }
        top += gap;
    }
}

fn controls(canvas: &mut Canvas, scene: &Scene, body: Bounds) {
    let controls = scene.prompts.controls_in_full();
    let columns = if ROW * controls.len() as f32 <= body.size().y { 1 } else { 2 };
    let rows = controls.len().div_ceil(columns);
    let pitch = (body.size().y / rows as f32).min(ROW + 10.0);
    let widths = controls.iter().map(|(key, _)| canvas.text_width(key, Text::bold(SIZE)));
    let indent = widths.fold(0.0, f32::max) + 14.0;
    for (index, (key, action)) in controls.into_iter().enumerate() {
        let left = body.min.x + body.size().x * (index / rows) as f32 / columns as f32;
        let top = body.min.y + pitch * (index % rows) as f32;
        canvas.text(key, left, top, Text::bold(SIZE));
        canvas.text(action, left + indent, top, Text::sans(SIZE).color(ink(INK, 1.0)));
    }
}
