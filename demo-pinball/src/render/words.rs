//! Setting numbers and lines of text.

use demo_shell::{Canvas, Text};

/// A number with commas between its thousands.
pub(crate) fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// The largest size, up to `size`, at which a line in `font` is no wider than `width`.
pub(super) fn fit(
    canvas: &mut Canvas,
    line: &str,
    font: fn(f32) -> Text,
    size: f32,
    width: f32,
) -> f32 {
    let natural = canvas.text_width(line, font(size));
    if natural > width { (size * width / natural).floor() } else { size }
}

/// Breaks text into lines that are no wider than `width`, at spaces where it can. It gives up after
/// `most` lines.
pub(super) fn wrap<'a>(
    canvas: &mut Canvas,
    words: &'a str,
    text: Text,
    width: f32,
    most: usize,
) -> Vec<&'a str> {
    let mut lines = Vec::new();
    for mut rest in words.lines() {
        while lines.len() < most {
            let mut used = 0.0;
            let overflow = rest.char_indices().find(|&(at, letter)| {
                used += canvas.text_width(&rest[at..at + letter.len_utf8()], text);
                at > 0 && used > width && letter != ' '
            });
            let Some((limit, _)) = overflow else {
                lines.push(rest);
                break;
            };
            let (line, after) = rest.split_at(rest[..limit].rfind(' ').map_or(limit, |i| i + 1));
            lines.push(line);
            rest = after;
        }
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
        let canvas = &mut Canvas::new((1, 1), 1.0);
        let lines = wrap(canvas, "one two\nжжжжжжж\nleft out", Text::pixel(1), 40.0, 4);
        assert_eq!(lines, ["one ", "two", "жжжжж", "жж"]);
    }
}
