//! Colours.

use ecs_tiled::Color;

use crate::components::rgb;

/// The text beside the table, its labels, and what they stand on.
pub(super) const INK: Color = rgb(0xdde3f0);
pub(super) const FAINT: Color = rgb(0x8791a8);
pub(super) const DARK: Color = rgb(0x06070d);

/// A table's colour as the rasteriser takes it, with its opacity scaled.
pub(crate) fn ink(color: Color, opacity: f32) -> tiny_skia::Color {
    let mut ink = tiny_skia::Color::from_rgba8(color.r, color.g, color.b, color.a);
    ink.apply_opacity(opacity);
    ink
}

/// The colour that lies `share` of the way from `from` to `to`.
pub(super) fn mix(from: Color, to: Color, share: f32) -> Color {
    let blend = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share) as u8;
    let (r, g, b) = (blend(from.r, to.r), blend(from.g, to.g), blend(from.b, to.b));
    Color { r, g, b, a: blend(from.a, to.a) }
}
