//! How an entity is drawn. No system that plays the game reads these.

use std::sync::Arc;

use ecs_tiled::Color;
use serde::{Deserialize, Serialize};

/// An opaque colour from `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color {
    rgba(hex, 255)
}

/// A colour from `0xRRGGBB` and an opacity.
pub const fn rgba(hex: u32, a: u8) -> Color {
    let [_, r, g, b] = hex.to_be_bytes();
    Color { r, g, b, a }
}

/// How a sprite's two fill colours are blended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gradient {
    /// Only the first is used.
    #[default]
    Solid,
    /// From top to bottom.
    Vertical,
    /// From the middle outward.
    Radial,
    /// From a highlight at the upper left, as on a sphere.
    Sphere,
}

/// What a sprite seems to be made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    /// Paint on the playfield.
    #[default]
    Flat,
    /// A solid part that casts a shadow.
    Raised,
    /// An outline that glows.
    Neon,
    /// Two rails along the outline, as far apart as the stroke is wide.
    Rails,
}

/// Draws the entity's shape. With a light and no fill, it is a dark shade of the light. With
/// nothing set, it is drawn in plain steel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    /// The inside. An open polyline has none.
    pub fill: Color,
    /// The colour that a gradient ends in.
    pub fill_to: Color,
    /// How the two are blended.
    pub gradient: Gradient,
    /// The outline's colour.
    pub stroke: Color,
    /// The outline's width.
    pub width: f32,
    /// Shadows and glow.
    pub finish: Finish,
    /// Whether balls roll underneath it.
    pub overhead: bool,
}

/// Where lines of text sit between the sides of their entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alignment {
    /// Against the left side.
    Left,
    /// In the middle.
    #[default]
    Center,
    /// Against the right side.
    Right,
}

/// Lettering halfway up the entity. A Tiled text object gets one by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caption {
    /// One line or several.
    pub text: String,
    /// The height of a line.
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// Where each line sits.
    pub align: Alignment,
}

impl Default for Caption {
    fn default() -> Self {
        Self { text: String::new(), size: 10.0, color: rgb(0xffffff), align: Alignment::Center }
    }
}

/// Scatters dots over the entity: stars, sand or bubbles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speckles {
    /// How many.
    pub count: u32,
    /// The radius of the largest.
    pub size: f32,
    /// The colour of the brightest.
    pub color: Color,
    /// Whether they are rings.
    pub hollow: bool,
}

impl Default for Speckles {
    fn default() -> Self {
        Self { count: 100, size: 1.2, color: rgb(0xffffff), hollow: false }
    }
}

/// The object's place in Tiled's drawing order. Higher is drawn later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Depth(pub u32);

/// Which Tiled object the entity came from, for error messages and the debug view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Name {
    /// The object's id.
    pub id: u32,
    /// The object's name, which may be empty.
    pub text: Arc<str>,
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &*self.text {
            "" => write!(f, "object {}", self.id),
            text => write!(f, "object {} \"{text}\"", self.id),
        }
    }
}
