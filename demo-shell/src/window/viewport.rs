//! Where the picture sits in the window.

/// A rectangle of a window, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Pixels per logical unit.
    pub scale: f32,
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Viewport {
    /// The largest centred rectangle that has the game's aspect. Every length must be at least 1.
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
        }
    }

    /// All of the window from `left` on.
    pub fn beside(left: u32, window: (u32, u32)) -> Self {
        let (width, height) = ((window.0 - left) as usize, window.1 as usize);
        Self { scale: 1.0, left: left as usize, top: 0, width, height }
    }

    pub fn contains(self, (x, y): (f32, f32)) -> bool {
        let (x, y) = (x - self.left as f32, y - self.top as f32);
        (0.0..self.width as f32).contains(&x) && (0.0..self.height as f32).contains(&y)
    }

    /// A point of the window in logical units.
    pub fn to_logical(self, (x, y): (f32, f32)) -> (f32, f32) {
        ((x - self.left as f32) / self.scale, (y - self.top as f32) / self.scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clicks_land_in_logical_units() {
        let viewport = Viewport::fit((320, 240), (640, 680));
        assert_eq!(viewport.to_logical((64.0, 120.0)), (32.0, 10.0));
        assert!(viewport.contains((64.0, 100.0)) && !viewport.contains((64.0, 99.0)));
    }
}
