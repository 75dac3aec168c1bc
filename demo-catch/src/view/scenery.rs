//! The orchard at dusk.

use super::art::FLOWERS;
use super::paint::*;
use crate::resources::Dice;
use crate::world::{FIELD, LANES};
use demo_shell::Canvas;

const WIDTH: i32 = FIELD.0 as i32;
const HEIGHT: i32 = FIELD.1 as i32;
const GRASS: i32 = 208;
const SKY: [Ink; 7] = [
    NIGHT,
    Ink(0x343064),
    Ink(0x483c78),
    Ink(0x684888),
    Ink(0x985890),
    Ink(0xd07488),
    Ink(0xf4a080),
];

/// Scatters details the same way every time.
struct Scatter(Dice);

impl Scatter {
    fn within(&mut self, range: std::ops::Range<i32>) -> i32 {
        range.start + self.0.roll(range.len() as u32) as i32
    }
}

pub fn backdrop() -> Canvas {
    let mut canvas = Canvas::new(FIELD, 1.0);
    let mut scatter = Scatter(Dice(7));
    sky(&mut canvas, &mut scatter);
    hills(&mut canvas, 172.0, 0.021, Ink(0x5c4478));
    hills(&mut canvas, 188.0, 0.034, Ink(0x38345c));
    fence(&mut canvas);
    trunk(&mut canvas, 84, 1);
    trunk(&mut canvas, 236, -1);
    canopy(&mut canvas, &mut scatter);
    ground(&mut canvas, &mut scatter);
    canvas
}

fn sky(canvas: &mut Canvas, scatter: &mut Scatter) {
    for y in 0..GRASS {
        for x in 0..WIDTH {
            // A chequered strip softens the edge between two bands.
            let band = (y - 42 + (x + y) % 2 * 5).max(0) / 21;
            canvas.dot(x, y, SKY[(band as usize).min(SKY.len() - 1)]);
        }
    }
    for star in 0..70 {
        let ink = if star % 4 == 0 { WHITE } else { Ink(0x8884b8) };
        canvas.dot(scatter.within(0..WIDTH), scatter.within(20..115), ink);
    }
    canvas.disc(284, 92, 12, WHITE);
    for (x, y, radius) in [(280, 88, 3), (289, 95, 2), (282, 98, 1)] {
        canvas.disc(x, y, radius, Ink(0xe4d4c4));
    }
}

fn hills(canvas: &mut Canvas, level: f32, frequency: f32, ink: Ink) {
    for x in 0..WIDTH {
        let phase = x as f32 * frequency + level;
        let top = (level + 7.0 * phase.sin() + 3.0 * (2.7 * phase).sin()) as i32;
        canvas.block(x, top, 1, GRASS - top, ink);
    }
}

fn fence(canvas: &mut Canvas) {
    for left in [0, 244] {
        canvas.block(left, GRASS - 13, 76, 2, NIGHT);
        canvas.block(left, GRASS - 7, 76, 2, NIGHT);
        for x in (left + 5..left + 76).step_by(13) {
            canvas.block(x, GRASS - 17, 3, 17, NIGHT);
            canvas.dot(x + 1, GRASS - 18, NIGHT);
        }
    }
}

/// A tree whose bough reaches over the lanes, to the right if `inward` is 1.
fn trunk(canvas: &mut Canvas, x: i32, inward: i32) {
    for (radius, lift, ink) in [(4, 0, SOIL), (2, 1, BARK)] {
        for step in 0..52 {
            let rise = step - step * step / 200;
            canvas.disc(x + inward * step * 2 / 3, 84 - rise * 5 / 4 - lift, radius, ink);
            canvas.disc(x - inward * step * 2 / 3, 100 - rise * 3 / 2 - lift, radius - 1, ink);
        }
    }
    for y in 30..GRASS + 2 {
        let centre = x + (2.0 * (y as f32 / 23.0).sin()) as i32 * inward;
        let half = 6 + y / 80 + (y - 190).max(0).pow(2) / 45;
        canvas.block(centre - half, y, 2 * half, 1, SOIL);
        canvas.block(centre - half + 3, y, 2 * half - 4, 1, BARK);
        canvas.block(centre + half - 3, y, 1 + i32::from(y % 11 < 6), 1, WICKER);
        for (groove, offset) in [(-2, 0), (2, 9)] {
            if (y + offset) % 19 < 8 {
                canvas.dot(centre + groove, y, SOIL);
            }
        }
    }
}

fn canopy(canvas: &mut Canvas, scatter: &mut Scatter) {
    canvas.block(0, 0, WIDTH, 24, PINE);
    // The leaves hang low around the trunks, and end just above the items in between.
    let hem = |x: i32| 33 + (23 - ((x - WIDTH / 2).abs() - 96).abs() / 2).max(0);
    for row in 0..5 {
        for x in (row % 2 * 7..WIDTH + 14).step_by(15) {
            let (x, radius) = (x + scatter.within(-3..4), scatter.within(9..13));
            let y = hem(x) - row * 13 + scatter.within(-2..3);
            canvas.disc(x, y, radius, PINE);
            canvas.disc(x + 1, y - 3, radius - 2, MOSS);
            for _ in 0..4 {
                let (x, y) = (x + scatter.within(-5..6), y + scatter.within(-5..4));
                canvas.block(x, y, 3, 1, GREEN);
                canvas.block(x + 1, y - 1, 3, 1, GREEN);
            }
        }
    }
}

fn ground(canvas: &mut Canvas, scatter: &mut Scatter) {
    canvas.block(0, GRASS, WIDTH, HEIGHT - GRASS, SOIL);
    for x in 0..WIDTH {
        let (blade, roots) = (scatter.within(0..3), scatter.within(0..3));
        canvas.block(x, GRASS, 1, 12 + roots, MOSS);
        canvas.block(x, GRASS - blade, 1, 9 + blade, GREEN);
        canvas.dot(x, GRASS - blade, LIME);
    }
    for _ in 0..40 {
        canvas.block(scatter.within(0..WIDTH), scatter.within(GRASS + 16..HEIGHT), 2, 1, BARK);
    }
    for (x, flower) in [12, 33, 58, 104, 217, 262, 281, 307].into_iter().zip(FLOWERS.iter().cycle())
    {
        canvas.picture(flower, x, GRASS + scatter.within(-2..4));
    }
    // Worn patches mark the lanes.
    for x in LANES.map(|x| x as i32) {
        canvas.block(x - 9, GRASS + 2, 18, 5, WICKER);
        canvas.block(x - 12, GRASS + 3, 24, 3, WICKER);
    }
}

/// They keep to the sides, away from the lanes.
pub fn fireflies(canvas: &mut Canvas, clock: u32) {
    for (number, x) in (0u32..).zip([18.0, 44.0, 60.0, 262.0, 280.0, 304.0]) {
        let age = (clock % 100_000 + number * 137) as f32;
        let x = (x + 10.0 * (age / 53.0).sin()) as i32;
        let y = (182.0 + 16.0 * (age / 89.0).cos()) as i32;
        if (age / 25.0).sin() > -0.3 {
            canvas.block(x, y, 2, 2, YELLOW);
        }
    }
}
