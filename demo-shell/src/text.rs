//! Text, drawn from a cache of glyphs.

use crate::faces::FACES;
use ab_glyph::{Font as _, FontRef, ScaleFont};
use font8x8::UnicodeFonts;
use std::collections::HashMap;
use tiny_skia::{Color, ColorU8, Pixmap};

/// The cache starts again at this size, which only text of ever-changing size reaches.
const MOST_GLYPHS: usize = 4096;
/// Sizes are rounded to this many steps per pixel, so that animated text reuses glyphs.
const SIZE_STEPS: f32 = 2.0;
const LARGEST_SIZE: f32 = 1024.0;

/// A typeface that is built into the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    /// An 8 by 8 bitmap face, drawn at whole multiples of that size.
    Pixel,
    /// DejaVu Sans.
    Sans,
    /// DejaVu Sans Bold.
    Bold,
    /// DejaVu Sans Mono.
    Mono,
}

/// Which part of a line of text sits at its x coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// How to draw a line of text. It starts out white and aligned left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text {
    pub(crate) font: Font,
    pub(crate) size: f32,
    pub(crate) color: Color,
    pub(crate) align: Align,
}

impl Text {
    /// Text whose lines are `size` logical units high.
    pub const fn new(font: Font, size: f32) -> Self {
        Self { font, size, color: Color::WHITE, align: Align::Left }
    }

    /// [`Font::Pixel`], enlarged `zoom` times.
    pub const fn pixel(zoom: u8) -> Self {
        Self::new(Font::Pixel, 8.0 * zoom as f32)
    }

    /// [`Font::Sans`].
    pub const fn sans(size: f32) -> Self {
        Self::new(Font::Sans, size)
    }

    /// [`Font::Bold`].
    pub const fn bold(size: f32) -> Self {
        Self::new(Font::Bold, size)
    }

    /// [`Font::Mono`].
    pub const fn mono(size: f32) -> Self {
        Self::new(Font::Mono, size)
    }

    /// The same in another colour, which may be translucent.
    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The same with another alignment.
    #[must_use]
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The same, centred on its x coordinate.
    #[must_use]
    pub const fn centered(self) -> Self {
        self.align(Align::Center)
    }
}

/// How much of each pixel a character covers, placed relative to the top left of its cell.
#[derive(Default)]
struct Glyph {
    left: i64,
    top: i64,
    width: usize,
    coverage: Vec<u8>,
    advance: f32,
}

impl Glyph {
    fn new(font: Font, character: char, size: f32) -> Self {
        match font {
            Font::Pixel => Self::from_bitmap(character, size),
            Font::Sans => Self::from_outline(FACES.sans, character, size),
            Font::Bold => Self::from_outline(FACES.bold, character, size),
            Font::Mono => Self::from_outline(FACES.mono, character, size),
        }
    }

    fn from_bitmap(character: char, size: f32) -> Self {
        let rows = (font8x8::BASIC_FONTS.get(character))
            .or_else(|| font8x8::LATIN_FONTS.get(character))
            .or_else(|| font8x8::BASIC_FONTS.get('?'))
            .unwrap_or_default();
        let zoom = ((size / 8.0).round() as usize).max(1);
        let width = 8 * zoom;
        let cover = |i: usize| (rows[i / width / zoom] >> (i % width / zoom) & 1) * 255;
        let coverage = (0..width * width).map(cover).collect();
        Self { left: 0, top: 0, width, coverage, advance: width as f32 }
    }

    fn from_outline(file: &[u8], character: char, size: f32) -> Self {
        let font = FontRef::try_from_slice(file).expect("the built-in fonts are valid");
        let font = font.as_scaled(size);
        let mut glyph = font.scaled_glyph(character);
        glyph.position.y = font.ascent().round();
        let advance = font.h_advance(glyph.id);
        let Some(outline) = font.outline_glyph(glyph) else {
            return Self { advance, ..Self::default() };
        };
        let bounds = outline.px_bounds();
        let width = bounds.width() as usize;
        let mut coverage = vec![0; width * bounds.height() as usize];
        outline.draw(|x, y, part| coverage[y as usize * width + x as usize] = (part * 255.0) as u8);
        Self { left: bounds.min.x as i64, top: bounds.min.y as i64, width, coverage, advance }
    }

    fn blend(&self, pixmap: &mut Pixmap, x: i32, y: i32, color: ColorU8) {
        let (width, height) = (i64::from(pixmap.width()), i64::from(pixmap.height()));
        let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
        let ink = [color.red(), color.green(), color.blue(), 255];
        for (y, row) in (i64::from(y) + self.top..).zip(self.coverage.chunks(self.width.max(1))) {
            for (x, &coverage) in (i64::from(x) + self.left..).zip(row) {
                if coverage == 0 || x < 0 || x >= width || y < 0 || y >= height {
                    continue;
                }
                let alpha = u32::from(coverage) * u32::from(color.alpha()) / 255;
                for (under, over) in pixels[(y * width + x) as usize].iter_mut().zip(ink) {
                    let mixed = u32::from(over) * alpha + u32::from(*under) * (255 - alpha);
                    *under = ((mixed + 127) / 255) as u8;
                }
            }
        }
    }
}

/// The glyphs drawn so far. Every length here is in pixels.
#[derive(Default)]
pub struct Glyphs(HashMap<(Font, char, u16), Glyph>);

impl Glyphs {
    pub fn width(&mut self, line: &str, text: Text) -> f32 {
        line.chars().map(|character| self.get(character, text).advance).sum()
    }

    pub fn draw(&mut self, pixmap: &mut Pixmap, line: &str, x: f32, y: f32, text: Text) {
        let mut pen = match text.align {
            Align::Left => x,
            Align::Center => x - self.width(line, text) / 2.0,
            Align::Right => x - self.width(line, text),
        };
        let color = text.color.to_color_u8();
        for character in line.chars() {
            let glyph = self.get(character, text);
            glyph.blend(pixmap, pen.round() as i32, y.round() as i32, color);
            pen += glyph.advance;
        }
    }

    fn get(&mut self, character: char, text: Text) -> &Glyph {
        if self.0.len() >= MOST_GLYPHS {
            self.0.clear();
        }
        let steps = ((text.size.clamp(0.0, LARGEST_SIZE) * SIZE_STEPS).round() as u16).max(1);
        let new = || Glyph::new(text.font, character, f32::from(steps) / SIZE_STEPS);
        self.0.entry((text.font, character, steps)).or_insert_with(new)
    }
}
