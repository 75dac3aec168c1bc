//! Copies pictures into a window's pixels.

use crate::window::{Layer, Viewport};
use tiny_skia::Pixmap;

/// Fills a window's `0x00RRGGBB` pixels: each picture stretched with hard edges, and black bars.
pub fn compose(layers: &[Layer<'_>], window: &mut [u32], window_width: usize) {
    window.fill(0);
    for &(place, picture) in layers {
        stretch(picture, place, window, window_width);
    }
}

fn stretch(picture: &Pixmap, place: Viewport, window: &mut [u32], window_width: usize) {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let (pixels, _) = picture.data().as_chunks::<4>();
    let convert = |pixel: [u8; 4]| u32::from_be_bytes(pixel) >> 8;
    let columns: Vec<usize> = (0..place.width).map(|x| x * width / place.width).collect();

    let mut last_row = None;
    for y in 0..place.height {
        let start = (place.top + y) * window_width + place.left;
        let row = y * height / place.height;
        if last_row.replace(row) == Some(row) {
            let above = start - window_width;
            window.copy_within(above..above + place.width, start);
            continue;
        }
        let source = &pixels[row * width..][..width];
        let target = window[start..][..place.width].iter_mut();
        if width == place.width {
            target.zip(source).for_each(|(out, &pixel)| *out = convert(pixel));
        } else {
            target.zip(&columns).for_each(|(out, &x)| *out = convert(source[x]));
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
        compose(&[(Viewport::fit((2, 1), (6, 2)), canvas.pixmap())], &mut window, 6);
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
            compose(&[(viewport, canvas.pixmap())], &mut window, width as usize);
            assert_eq!(window.iter().sum::<u32>() as usize, viewport.width * viewport.height);
        }
    }
}
