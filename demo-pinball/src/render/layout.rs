//! Where the parts of the picture are, in logical units.

use std::ops::Range;

use glam::Vec2;

/// The whole picture: the table on the left, and the panel beside it.
pub(crate) const SIZE: (u32, u32) = (820, 800);
/// The part of the picture that the table is fitted into.
pub(crate) const STAGE: Vec2 = Vec2::new(460.0, 800.0);
/// The left edge of the panel's contents.
pub(super) const PANEL_LEFT: f32 = STAGE.x + 24.0;
/// The top and bottom of the dot-matrix display, which has the title above it.
pub(crate) const DISPLAY_ROWS: Range<f32> = 84.0..186.0;
