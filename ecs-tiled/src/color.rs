//! Colours as Tiled spells them.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A colour that the editor shows with a colour picker. The default is transparent.
///
/// Any struct of exactly these four `u8` fields is treated the same way, so a game can use its own.
///
/// ```
/// use ecs_tiled::Color;
///
/// assert_eq!("#ff8800".parse(), Ok(Color::rgb(255, 136, 0)));
/// assert_eq!(Color::rgba(1, 2, 3, 128).to_string(), "#80010203");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity, not premultiplied: 255 is opaque.
    pub a: u8,
}

impl Color {
    pub(crate) const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Multiplies channel by channel, as tints combine.
    pub(crate) fn times(self, other: Self) -> Self {
        let mix = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
        let Self { r, g, b, a } = self;
        Self::rgba(mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a))
    }

    /// Reads a colour property, which is empty while unset.
    pub(crate) fn parse_optional(text: &str) -> Result<Option<Self>, ParseColorError> {
        if text.is_empty() { Ok(None) } else { text.parse().map(Some) }
    }
}

/// Writes `#aarrggbb`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes([self.a, self.r, self.g, self.b]))
    }
}

/// Reads `#AARRGGBB` or `#RRGGBB`. The `#` is optional.
impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, ParseColorError> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        if !matches!(digits.len(), 6 | 8) || !digits.bytes().all(|c| c.is_ascii_hexdigit()) {
            return Err(ParseColorError);
        }
        let bits = u32::from_str_radix(digits, 16).map_err(|_| ParseColorError)?;
        let [a, r, g, b] = bits.to_be_bytes();
        Ok(Self { r, g, b, a: if digits.len() == 6 { 255 } else { a } })
    }
}

/// The text is neither `#AARRGGBB` nor `#RRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseColorError;

impl fmt::Display for ParseColorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a colour as #AARRGGBB or #RRGGBB")
    }
}

impl std::error::Error for ParseColorError {}
