//! The picture that a game draws on.

use crate::text::Glyphs;
use crate::{Game, Text};
use tiny_skia::{Color, Paint, Pixmap, Rect, Transform};

/// An opaque colour from `0xRRGGBB`.
pub fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::from_rgba8(red, green, blue, 255)
}

/// A pixmap that is addressed in a game's logical units, with y pointing down.
///
/// ```
/// use demo_shell::{Canvas, Text, rgb};
///
/// let mut canvas = Canvas::new((100, 50), 2.0);
/// canvas.fill_rect(10.0, 10.0, 5.0, 5.0, rgb(0xff0000));
/// canvas.text("Hello", 50.0, 30.0, Text::bold(12.0).centered());
/// assert_eq!(canvas.pixmap().pixel(20, 20).unwrap().red(), 255);
/// ```
pub struct Canvas {
    pixmap: Pixmap,
    size: (u32, u32),
    scale: f32,
    glyphs: Glyphs,
    pub(crate) tick_fraction: f32,
}

impl Canvas {
    /// A transparent canvas of `size` logical units, with `scale` pixels to each.
    ///
    /// # Panics
    /// If that is more pixels than a pixmap can hold.
    pub fn new(size: (u32, u32), scale: f32) -> Self {
        let pixels = |units: u32| ((units as f32 * scale).round() as u32).max(1);
        let pixmap = Pixmap::new(pixels(size.0), pixels(size.1)).expect("the canvas is too large");
        Self { pixmap, size, scale, glyphs: Glyphs::default(), tick_fraction: 1.0 }
    }

    /// What `game` looks like now, at one pixel per logical unit.
    pub fn screenshot<G: Game>(game: &mut G) -> Pixmap {
        let mut canvas = Self::new(G::SIZE, 1.0);
        game.draw(&mut canvas);
        canvas.pixmap
    }

    /// The width and height in logical units.
    pub fn size(&self) -> (f32, f32) {
        (self.size.0 as f32, self.size.1 as f32)
    }

    /// Pixels per logical unit. A cached layer is stale once this changes.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Where to draw what moves: 0 is where it was before the last tick, and 1 where it is now.
    /// Following this keeps motion smooth on any screen. It is 1 in a pause and in a screenshot.
    pub fn tick_fraction(&self) -> f32 {
        self.tick_fraction
    }

    /// From logical units to pixels: pass it to tiny-skia's drawing methods.
    pub fn transform(&self) -> Transform {
        Transform::from_scale(self.scale, self.scale)
    }

    /// The pixels.
    pub fn pixmap(&self) -> &Pixmap {
        &self.pixmap
    }

    /// The pixels, to draw on with tiny-skia.
    pub fn pixmap_mut(&mut self) -> &mut Pixmap {
        &mut self.pixmap
    }

    /// Sets every pixel to `color`.
    pub fn clear(&mut self, color: Color) {
        self.pixmap.fill(color);
    }

    /// Sets every pixel from `layer`: the fast way to draw a background that seldom changes.
    ///
    /// # Panics
    /// If `layer` has another size or scale.
    pub fn copy_from(&mut self, layer: &Canvas) {
        assert_eq!((self.size, self.scale), (layer.size, layer.scale), "the layer does not fit");
        self.pixmap.data_mut().copy_from_slice(layer.pixmap.data());
    }

    /// Blends in a rectangle with hard edges.
    pub fn fill_rect(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        let snap = |units: f32| (units * self.scale).round();
        let (left, top, right, bottom) = (snap(x), snap(y), snap(x + width), snap(y + height));
        let rect = Rect::from_ltrb(left, top, right, bottom);
        if let Some(rect) = rect.filter(|_| left < right && top < bottom) {
            let mut paint = Paint { anti_alias: false, ..Paint::default() };
            paint.set_color(color);
            self.pixmap.fill_rect(rect, &paint, Transform::identity(), None);
        }
    }

    /// Draws one line of text, with its top at `y`. Each glyph is rasterised once per size.
    pub fn text(&mut self, line: &str, x: f32, y: f32, text: Text) {
        let text = Text { size: text.size * self.scale, ..text };
        self.glyphs.draw(&mut self.pixmap, line, x * self.scale, y * self.scale, text);
    }

    /// How wide [`text`](Self::text) would draw `line`, in logical units.
    pub fn text_width(&mut self, line: &str, text: Text) -> f32 {
        self.glyphs.width(line, Text { size: text.size * self.scale, ..text }) / self.scale
    }
}
