//! What the shell draws over a game's picture: the pause screen, labels and messages.

use crate::{Align, Canvas, Game, Host, Pilot, Style, Text, rgb};
use tiny_skia::Color;

/// No message may cover more of the picture than this many lines.
const MOST_LINES: usize = 8;

pub fn draw<G: Game>(canvas: &mut Canvas, host: &Host, label: Option<&str>) {
    let (width, height) = canvas.size();
    let text = match G::STYLE {
        Style::Pixels => Text::pixel(1),
        Style::Smooth => Text::bold(height / 45.0),
    };
    let text = text.align(Align::Center);

    if host.shows_pause() {
        pause_screen::<G>(canvas, host, text);
    }
    if let Some(label) = label.or((host.pilot() == Pilot::Replay).then_some("REPLAY")) {
        let wide = canvas.text_width(label, text) + text.size;
        canvas.fill_rect((width - wide) / 2.0, 0.0, wide, text.size * 1.75, shade(0xb01030, 0.9));
        canvas.text(label, width / 2.0, text.size * 0.375, text);
    }

    let mut bottom = height;
    if let Some(problem) = host.problem() {
        bottom = banner(canvas, problem, bottom, shade(0x600818, 0.92), text);
    }
    for notice in host.notices().rev().take(4) {
        bottom = banner(canvas, notice, bottom, shade(0x000000, 0.7), text);
    }
}

fn shade(hex: u32, alpha: f32) -> Color {
    let mut color = rgb(hex);
    color.set_alpha(alpha);
    color
}

fn pause_screen<G: Game>(canvas: &mut Canvas, host: &Host, text: Text) {
    let (width, height) = canvas.size();
    let heading = Text { size: text.size * 3.0, ..text };
    canvas.fill_rect(0.0, 0.0, width, height, shade(0x000000, 0.7));
    canvas.text("PAUSED", width / 2.0, height / 2.0 - heading.size, heading);

    let row = |keys: &[(&'static str, bool)]| {
        keys.iter().filter(|(_, works)| *works).map(|(key, _)| *key).collect::<Vec<_>>().join("   ")
    };
    let rows = if host.has_touch() {
        vec!["Tap to resume".to_owned()]
    } else {
        let restarts = G::RESTART.is_some() && host.pilot() == Pilot::Human;
        vec![
            row(&[("P resumes", true), ("Esc quits", crate::platform::CAN_QUIT)]),
            row(&[("M mutes", true), ("F full screen", true)]),
            row(&[("F1 inspects", G::HAS_PANEL), ("F2 restarts", restarts)]),
        ]
    };
    for (place, row) in (0u8..).zip(rows) {
        let top = height / 2.0 + text.size * (1.0 + 1.75 * f32::from(place));
        canvas.text(&row, width / 2.0, top, text);
    }
}

/// Draws a message across the picture, above `bottom`, and returns where its top is.
fn banner(canvas: &mut Canvas, message: &str, bottom: f32, color: Color, text: Text) -> f32 {
    let (width, _) = canvas.size();
    let lines = wrap(message, |line| canvas.text_width(line, text) <= width - text.size);
    let pitch = text.size * 1.25;
    let top = bottom - pitch * lines.len() as f32 - text.size * 0.75;
    canvas.fill_rect(0.0, top, width, bottom - top, color);
    for (place, line) in (0u8..).zip(lines) {
        canvas.text(line, width / 2.0, top + text.size / 2.0 + pitch * f32::from(place), text);
    }
    top
}

/// Breaks at line ends and spaces, and inside a word that is wider than a line.
fn wrap(message: &str, mut fits: impl FnMut(&str) -> bool) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in message.lines().map(str::trim) {
        while !rest.is_empty() && lines.len() < MOST_LINES {
            let mut later = rest.char_indices().skip(1);
            let overflow = later.find(|&(at, next)| !fits(&rest[..at + next.len_utf8()]));
            let end = match overflow {
                None => rest.len(),
                Some((at, ' ')) => at,
                Some((at, _)) => rest[..at].rfind(' ').unwrap_or(at),
            };
            lines.push(&rest[..end]);
            rest = rest[end..].trim_start();
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_break_at_spaces_and_inside_long_words() {
        let lines = wrap("no such file\r\nééééééééé b", |line| line.chars().count() <= 7);
        assert_eq!(lines, ["no such", "file", "ééééééé", "éé b"]);
        assert_eq!(wrap(&"x".repeat(1000), |_| false), ["x"; MOST_LINES]);
    }
}
