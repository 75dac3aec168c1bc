//! Where the picture sits in the window.

use tiny_skia::Pixmap;

/// The largest centred rectangle of a window that has the game's aspect, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Pixels per logical unit.
    pub scale: f32,
    left: usize,
    top: usize,
    width: usize,
    height: usize,
    window_width: usize,
}

impl Viewport {
    /// Every length must be at least 1.
    pub fn fit(game: (u32, u32), window: (u32, u32)) -> Self {
        let scale = f32::min(window.0 as f32 / game.0 as f32, window.1 as f32 / game.1 as f32);
        let pixels = |units: u32, most| ((units as f32 * scale).round() as u32).clamp(1, most);
        let (width, height) = (pixels(game.0, window.0), pixels(game.1, window.1));
        Self {
            scale,
            left: (window.0 - width) as usize / 2,
            top: (window.1 - height) as usize / 2,
            width: width as usize,
            height: height as usize,
            window_width: window.0 as usize,
        }
    }

    /// A point of the window in logical units, unless it is off the picture.
    pub fn to_logical(self, x: f32, y: f32) -> Option<(f32, f32)> {
        let (x, y) = (x - self.left as f32, y - self.top as f32);
        let inside =
            (0.0..self.width as f32).contains(&x) && (0.0..self.height as f32).contains(&y);
        inside.then(|| (x / self.scale, y / self.scale))
    }

    /// Fills a window's `0x00RRGGBB` pixels: `picture` stretched with hard edges, and black bars.
    pub fn present(self, picture: &Pixmap, window: &mut [u32]) {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let (pixels, _) = picture.data().as_chunks::<4>();
        let convert = |pixel: [u8; 4]| u32::from_be_bytes(pixel) >> 8;
        let columns: Vec<usize> = (0..self.width).map(|x| x * width / self.width).collect();

        window.fill(0);
        let mut last_row = None;
        for y in 0..self.height {
            let start = (self.top + y) * self.window_width + self.left;
            let row = y * height / self.height;
            if last_row.replace(row) == Some(row) {
                let above = start - self.window_width;
                window.copy_within(above..above + self.width, start);
                continue;
            }
            let source = &pixels[row * width..][..width];
            let target = window[start..][..self.width].iter_mut();
            if width == self.width {
                target.zip(source).for_each(|(out, &pixel)| *out = convert(pixel));
            } else {
                target.zip(&columns).for_each(|(out, &x)| *out = convert(source[x]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Canvas, rgb};

    #[test]
    fn a_wide_window_gets_bars_at_the_sides() {
        let mut canvas = Canvas::new((2, 1), 1.0);
        canvas.clear(rgb(0x123456));
        canvas.fill_rect(1.0, 0.0, 1.0, 1.0, rgb(0xabcdef));
        let mut window = [7; 12];
        Viewport::fit((2, 1), (6, 2)).present(canvas.pixmap(), &mut window);
        let row = [0, 0x123456, 0x123456, 0xabcdef, 0xabcdef, 0];
        assert_eq!(window[..], [row, row].concat());
    }

    #[test]
    fn any_window_shows_the_picture() {
        let mut canvas = Canvas::new((32, 24), 1.0);
        canvas.clear(rgb(0x000001));
        for (width, height) in [(1, 1), (1, 90), (90, 1), (33, 24), (31, 200), (101, 77)] {
            let viewport = Viewport::fit((32, 24), (width, height));
            let mut window = vec![9; (width * height) as usize];
            viewport.present(canvas.pixmap(), &mut window);
            assert_eq!(window.iter().sum::<u32>() as usize, viewport.width * viewport.height);
        }
    }

    #[test]
    fn clicks_land_in_logical_units() {
        let viewport = Viewport::fit((320, 240), (640, 680));
        assert_eq!(viewport.to_logical(64.0, 120.0), Some((32.0, 10.0)));
        assert_eq!(viewport.to_logical(64.0, 99.0), None);
    }
}
