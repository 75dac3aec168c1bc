//! SVG charts. Both kinds use logarithmic scales, so that equal ratios are equal distances.

use crate::{COMPACTABLE, Measured, OURS};

const INK: &str = "#24292f";
const GRID: &str = "#d8dee4";
const BLUE: &str = "#0072b2";
const ORANGE: &str = "#d55e00";
/// The Okabe-Ito colours, which colour-blind readers can tell apart.
const PALETTE: [&str; 6] = [ORANGE, "#e69f00", "#cc79a7", BLUE, "#009e73", "#56b4e9"];

/// An SVG document with a title, on white so that it also reads on a dark page.
struct Svg(String);

impl Svg {
    fn new(width: f64, height: f64, title: &str) -> Self {
        let mut svg = Self(format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='12' fill='{INK}'>\n\
             <rect width='{width}' height='{height}' fill='#fff'/>\n"
        ));
        svg.text((16.0, 24.0), "font-size='15' font-weight='bold'", title);
        svg
    }

    fn text(&mut self, (x, y): (f64, f64), style: &str, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('`', "");
        self.0 += &format!("<text x='{x:.1}' y='{y:.1}' {style}>{text}</text>\n");
    }

    fn line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str, width: f64) {
        self.0 += &format!(
            "<line x1='{x1:.1}' y1='{y1:.1}' x2='{x2:.1}' y2='{y2:.1}' stroke='{colour}' stroke-width='{width}'/>\n"
        );
    }

    fn dot(&mut self, (x, y): (f64, f64), colour: &str) {
        self.0 += &format!("<circle cx='{x:.1}' cy='{y:.1}' r='3.5' fill='{colour}'/>\n");
    }

    fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}

const CENTRED: &str = "text-anchor='middle'";
const RIGHT: &str = "text-anchor='end'";

/// A logarithmic axis between round values.
struct Axis {
    ticks: Vec<f64>,
    pixels: (f64, f64),
}

impl Axis {
    fn new(values: impl Iterator<Item = f64> + Clone, pixels: (f64, f64)) -> Self {
        let (low, high) =
            (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        let decade = |power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power));
        let round: Vec<f64> = (-3..9).flat_map(decade).collect();
        let first = round.iter().rposition(|&tick| tick < low).unwrap_or(0);
        let last = round.iter().position(|&tick| tick > high).unwrap_or(round.len() - 1);
        Self { ticks: round[first..=last.max(first)].to_vec(), pixels }
    }

    fn at(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        self.pixels.0 + (self.pixels.1 - self.pixels.0) * (value / low).ln() / (high / low).ln()
    }
}

fn tick_label(tick: f64) -> String {
    (tick as f32).to_string()
}

/// For each row, a bar from 1 to the ratio of a plain world, and one to that of a compactable world.
pub fn ratios(title: &str, results: &[Measured]) -> String {
    const ROW: f64 = 28.0;
    const BARS: [(&str, &str, f64); 2] = [(OURS, BLUE, -5.0), (COMPACTABLE, ORANGE, 5.0)];
    let (left, right, top) = (450.0, 790.0, 44.0);
    let bottom = top + ROW * results.len() as f64;
    let values = results.iter().flat_map(|result| BARS.map(|(name, ..)| result.ratio(name)));
    let axis = Axis::new(values.flatten().chain([1.0]), (left, right));

    let mut svg = Svg::new(960.0, bottom + 48.0, title);
    for &tick in &axis.ticks {
        svg.line((axis.at(tick), top), (axis.at(tick), bottom), GRID, 1.0);
        svg.text((axis.at(tick), bottom + 16.0), CENTRED, &tick_label(tick));
    }
    for (index, result) in results.iter().enumerate() {
        let y = top + ROW * (index as f64 + 0.5);
        svg.text((left - 10.0, y + 4.0), RIGHT, &result.row.title);
        let mut figures = Vec::new();
        for (name, colour, offset) in BARS {
            if let Some(ratio) = result.ratio(name) {
                svg.line((axis.at(1.0), y + offset), (axis.at(ratio), y + offset), colour, 9.0);
                figures.push(format!("{ratio:.2}"));
            }
        }
        let rival = result.rival().map_or("", |rival| rival.name);
        svg.text((right + 10.0, y + 4.0), "", &format!("{} of {rival}", figures.join(", ")));
    }
    svg.line((axis.at(1.0), top), (axis.at(1.0), bottom), "#8c959f", 1.0);
    let caption =
        "Left of 1 is faster. Blue, above: a plain world. Orange, below: a compactable one.";
    svg.text(((left + right) / 2.0, bottom + 36.0), CENTRED, caption);
    svg.finish()
}

/// A line for each series, over evenly spaced categories.
pub struct Lines<'a> {
    /// The heading.
    pub title: &'a str,
    /// What the categories are.
    pub x_label: &'a str,
    /// What the values are.
    pub y_label: &'a str,
    /// The labels along the bottom.
    pub categories: Vec<String>,
    /// A name and a positive value per category. At most six.
    pub series: Vec<(&'a str, Vec<f64>)>,
}

impl Lines<'_> {
    /// The SVG text.
    pub fn draw(&self) -> String {
        let (left, right, top, bottom) = (60.0, 570.0, 64.0, 320.0);
        let axis =
            Axis::new(self.series.iter().flat_map(|(_, values)| values).copied(), (bottom, top));
        let x = |index: usize| {
            left + (right - left) * (index as f64 + 0.5) / self.categories.len() as f64
        };

        let mut svg = Svg::new(780.0, 372.0, self.title);
        svg.text((16.0, 46.0), "", self.y_label);
        svg.text(((left + right) / 2.0, bottom + 40.0), CENTRED, self.x_label);
        for &tick in &axis.ticks {
            svg.line((left, axis.at(tick)), (right, axis.at(tick)), GRID, 1.0);
            svg.text((left - 8.0, axis.at(tick) + 4.0), RIGHT, &tick_label(tick));
        }
        for (index, category) in self.categories.iter().enumerate() {
            svg.text((x(index), bottom + 18.0), CENTRED, category);
        }
        for (index, ((name, values), colour)) in self.series.iter().zip(PALETTE).enumerate() {
            let points: Vec<_> =
                values.iter().enumerate().map(|(i, &value)| (x(i), axis.at(value))).collect();
            points.windows(2).for_each(|pair| svg.line(pair[0], pair[1], colour, 2.0));
            points.iter().for_each(|&point| svg.dot(point, colour));
            let y = top + 8.0 + 22.0 * index as f64;
            svg.line((right + 16.0, y), (right + 36.0, y), colour, 4.0);
            svg.text((right + 42.0, y + 4.0), "", name);
        }
        svg.finish()
    }
}
