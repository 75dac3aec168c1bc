//! Layers, with what they inherit from their groups.

use crate::linear::Projection;
use crate::{Color, Properties};

/// What every sort of layer has. The groups around it are already applied.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The layer's name.
    pub name: String,
    /// The layer's class, or an empty string.
    pub class: String,
    /// The names of the groups around it, outermost first.
    pub groups: Vec<String>,
    /// Its offset and theirs together, in map coordinates. Objects' positions include it.
    pub offset: [f64; 2],
    /// The same offset on screen. Quads and the places of cells include it.
    pub screen_offset: [f64; 2],
    /// False if it or a group around it is hidden.
    pub visible: bool,
    /// Its opacity times theirs, from 0 to 1.
    pub opacity: f64,
    /// Its tint times theirs, to multiply its pictures by. White changes nothing.
    pub tint: Color,
    /// Its parallax factors times theirs: see [`Map::parallax_shift`](crate::Map::parallax_shift).
    pub parallax: [f64; 2],
    /// Its place in the drawing order, which is its index in [`Map::layers`](crate::Map::layers).
    pub index: usize,
    /// The layer's own properties. Objects do not inherit them.
    pub properties: Properties,
    pub(crate) projection: Projection,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            name: String::new(),
            class: String::new(),
            groups: Vec::new(),
            offset: [0.0; 2],
            screen_offset: [0.0; 2],
            visible: false,
            opacity: 1.0,
            tint: Color::WHITE,
            parallax: [1.0; 2],
            index: 0,
            properties: Properties::default(),
            projection: Projection::Flat,
        }
    }
}
