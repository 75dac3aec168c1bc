//! Pictures that are drawn once and then copied every frame.

use demo_shell::Canvas;
use glam::{IVec2, Vec2};

use crate::components::Bounds;

/// A part of the picture, aligned with the screen's pixels.
pub(super) struct Layer {
    pub canvas: Canvas,
    /// Its top left corner on the screen, in pixels.
    corner: IVec2,
}

impl Layer {
    /// A transparent layer over `area`, which is in logical units.
    pub fn new(area: Bounds, scale: f32) -> Self {
        let size = (area.size() + 1.0).ceil().as_uvec2();
        Self {
            canvas: Canvas::new(size.into(), scale),
            corner: (area.min * scale).round().as_ivec2(),
        }
    }

    /// Its top left corner in logical units.
    pub fn origin(&self) -> Vec2 {
        self.corner.as_vec2() / self.canvas.scale()
    }

    /// Replaces what is under the layer.
    pub fn copy_to(&self, screen: &mut Canvas, shift: Vec2) {
        self.for_each_row(screen, shift, |under, over| under.copy_from_slice(over));
    }

    /// Lays the layer over the screen. The rasteriser's own way is several times slower, since it
    /// cannot skip the transparent pixels that most of a layer consists of.
    pub fn blend_to(&self, screen: &mut Canvas, shift: Vec2, opacity: f32) {
        let opacity = (opacity.clamp(0.0, 1.0) * 256.0) as u32;
        self.for_each_row(screen, shift, |under, over| {
            for (under, over) in under.chunks_mut(16).zip(over.chunks(16)) {
                if over.iter().fold(0, |any, &pixel| any | u32::from_ne_bytes(pixel)) == 0 {
                    continue;
                }
                for (under, over) in under.iter_mut().zip(over) {
                    let over = dim(u32::from_le_bytes(*over), opacity);
                    let kept = dim(u32::from_le_bytes(*under), 256 - (over >> 24));
                    *under = over.wrapping_add(kept).to_le_bytes();
                }
            }
        });
    }

    fn for_each_row(
        &self,
        screen: &mut Canvas,
        shift: Vec2,
        mut combine: impl FnMut(&mut [[u8; 4]], &[[u8; 4]]),
    ) {
        let size_of =
            |it: &Canvas| IVec2::new(it.pixmap().width() as i32, it.pixmap().height() as i32);
        let (size, screen_size) = (size_of(&self.canvas), size_of(screen));
        let corner = self.corner + (shift * screen.scale()).round().as_ivec2();
        let (start, end) = (corner.max(IVec2::ZERO), (corner + size).min(screen_size));
        let Ok(length @ 1..) = usize::try_from(end.x - start.x) else { return };
        let (source, _) = self.canvas.pixmap().data().as_chunks();
        let (target, _) = screen.pixmap_mut().data_mut().as_chunks_mut();
        for y in start.y..end.y {
            let from = ((y - corner.y) * size.x + start.x - corner.x) as usize;
            let to = (y * screen_size.x + start.x) as usize;
            combine(&mut target[to..][..length], &source[from..][..length]);
        }
    }
}

/// Multiplies a pixel by `level` / 256, two channels at a time. A loop over the channels is as fast
/// only when it is vectorised, which the small build for browsers does not do.
fn dim(pixel: u32, level: u32) -> u32 {
    const ALTERNATE: u32 = 0x00ff_00ff;
    let (low, high) = ((pixel & ALTERNATE) * level, ((pixel >> 8) & ALTERNATE) * level);
    ((low >> 8) & ALTERNATE) | (high & !ALTERNATE)
}
