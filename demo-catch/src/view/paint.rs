//! The palette, and brushes that work in whole pixels.

use demo_shell::{Align, Canvas, Text, rgb};

/// A colour of the palette, as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub struct Ink(pub u32);

pub const BLACK: Ink = Ink(0x140c20);
pub const NIGHT: Ink = Ink(0x262450);
pub const SLATE: Ink = Ink(0x4a4868);
pub const SILVER: Ink = Ink(0xb4b4d0);
pub const WHITE: Ink = Ink(0xfff6e4);
pub const WINE: Ink = Ink(0x9c1c3c);
pub const RED: Ink = Ink(0xf03c40);
pub const ORANGE: Ink = Ink(0xff9038);
pub const YELLOW: Ink = Ink(0xffdc58);
pub const SKIN: Ink = Ink(0xffc098);
pub const BLUE: Ink = Ink(0x3c80e0);
pub const PINE: Ink = Ink(0x123830);
pub const MOSS: Ink = Ink(0x1e5c3c);
pub const GREEN: Ink = Ink(0x38904c);
pub const LIME: Ink = Ink(0x84d05c);
pub const SOIL: Ink = Ink(0x382028);
pub const BARK: Ink = Ink(0x60382c);
pub const WICKER: Ink = Ink(0xa86838);
pub const STRAW: Ink = Ink(0xe4ac60);

/// Rows of letters, each a colour or a transparent dot.
pub type Picture = [&'static str];

fn ink_of(letter: u8) -> Option<Ink> {
    Some(match letter {
        b'#' => BLACK,
        b'n' => NIGHT,
        b's' => SLATE,
        b'v' => SILVER,
        b'w' => WHITE,
        b'd' => WINE,
        b'r' => RED,
        b'o' => ORANGE,
        b'y' => YELLOW,
        b'f' => SKIN,
        b'b' => BLUE,
        b'g' => GREEN,
        b'l' => LIME,
        b'k' => BARK,
        b'c' => WICKER,
        b't' => STRAW,
        _ => return None,
    })
}

pub trait Paint {
    fn dot(&mut self, x: i32, y: i32, ink: Ink);

    /// Text with a dark outline, so that it reads on any background.
    fn label(&mut self, line: &str, x: i32, y: i32, ink: Ink, text: Text);

    fn block(&mut self, x: i32, y: i32, width: i32, height: i32, ink: Ink) {
        for y in y..y + height {
            (x..x + width).for_each(|x| self.dot(x, y, ink));
        }
    }

    fn disc(&mut self, x: i32, y: i32, radius: i32, ink: Ink) {
        for dy in -radius..=radius {
            let half = (radius * radius + radius / 2 - dy * dy).isqrt();
            self.block(x - half, y + dy, 2 * half + 1, 1, ink);
        }
    }

    /// Draws `picture` centred on a point.
    fn picture(&mut self, picture: &Picture, x: i32, y: i32) {
        for (y, row) in (y - picture.len() as i32 / 2..).zip(picture) {
            for (x, letter) in (x - row.len() as i32 / 2..).zip(row.bytes()) {
                if let Some(ink) = ink_of(letter) {
                    self.dot(x, y, ink);
                }
            }
        }
    }
}

pub const SMALL: Text = Text::pixel(1);
pub const CENTERED: Text = SMALL.centered();
pub const FLUSH_RIGHT: Text = SMALL.align(Align::Right);

impl Paint for Canvas {
    fn dot(&mut self, x: i32, y: i32, ink: Ink) {
        let pixmap = self.pixmap_mut();
        let (width, height) = (pixmap.width() as i32, pixmap.height() as i32);
        if x >= 0 && x < width && y >= 0 && y < height {
            let start = 4 * (y * width + x) as usize;
            pixmap.data_mut()[start..start + 4].copy_from_slice(&(ink.0 << 8 | 255).to_be_bytes());
        }
    }

    fn label(&mut self, line: &str, x: i32, y: i32, ink: Ink, text: Text) {
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1), (1, 1)] {
            self.text(line, (x + dx) as f32, (y + dy) as f32, text.color(rgb(BLACK.0)));
        }
        self.text(line, x as f32, y as f32, text.color(rgb(ink.0)));
    }
}
