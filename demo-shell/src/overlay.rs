//! What the shell draws over a game's picture: the pause screen, questions, labels and messages.

use crate::{Align, Canvas, Game, Host, Pilot, Style, Text, rgb};
use tiny_skia::{Color, Rect};

/// No message may cover more of the picture than this many lines.
const MOST_LINES: usize = 8;
/// The height of a smooth line of text, in points, below which it is hard to read.
const LEGIBLE: f32 = 15.0;

/// What only the window knows.
pub struct Status {
    /// What to say at the top of the picture.
    pub label: Option<&'static str>,
    pub muted: bool,
    /// How many points one logical unit takes up on the screen.
    pub points_per_unit: f32,
}

pub fn draw<G: Game>(canvas: &mut Canvas, host: &Host, status: Status) {
    let Status { label, muted, points_per_unit } = status;
    let (width, height) = canvas.size();
    let side = width.min(height);
    let text = match G::STYLE {
        Style::Pixels => Text::pixel(1),
        Style::Smooth => Text::bold((LEGIBLE / points_per_unit).clamp(side / 45.0, side / 20.0)),
    };
    let text = text.align(Align::Center);

    if let Some(question) = host.question() {
        question_screen(canvas, question, host.has_touch(), text);
    } else if host.shows_pause() {
        pause_screen::<G>(canvas, host, muted, text);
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

/// Where yes and no are, on a picture of this size.
fn answers((width, height): (f32, f32)) -> impl Iterator<Item = (bool, Rect)> {
    let side = width.min(height);
    [(true, -0.46), (false, 0.02)].into_iter().filter_map(move |(yes, offset)| {
        let left = width / 2.0 + offset * side;
        Some((yes, Rect::from_xywh(left, height / 2.0, 0.44 * side, 0.16 * side)?))
    })
}

/// The answer whose button is at this point of a picture of `size`.
pub fn answer_at(size: (f32, f32), (x, y): (f32, f32)) -> Option<bool> {
    let is_hit = |place: &Rect| {
        (place.left()..place.right()).contains(&x) && (place.top()..place.bottom()).contains(&y)
    };
    answers(size).find(|(_, place)| is_hit(place)).map(|(yes, _)| yes)
}

fn question_screen(canvas: &mut Canvas, question: &str, by_touch: bool, text: Text) {
    let (width, height) = canvas.size();
    canvas.fill_rect(0.0, 0.0, width, height, shade(0x000000, 0.8));
    banner(canvas, question, height / 2.0 - text.size, rgb(0x000000), text);
    for (yes, place) in answers((width, height)) {
        let (word, key, color) =
            if yes { ("Yes", "Enter", 0xb01030) } else { ("No", "Esc", 0x3a3f58) };
        let line = if by_touch { word.to_owned() } else { format!("{word} ({key})") };
        canvas.fill_rect(place.x(), place.y(), place.width(), place.height(), rgb(color));
        let top = place.y() + (place.height() - text.size) / 2.0;
        canvas.text(&line, place.x() + place.width() / 2.0, top, text);
    }
}

fn pause_screen<G: Game>(canvas: &mut Canvas, host: &Host, muted: bool, text: Text) {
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
        let in_replay = host.pilot() == Pilot::Replay;
        let sound = if muted { "M unmutes" } else { "M mutes" };
        vec![
            row(&[("P resumes", true), ("Esc quits", host.can_quit() && !in_replay)]),
            row(&[(sound, true), ("F full screen", host.can_fill_screen())]),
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
