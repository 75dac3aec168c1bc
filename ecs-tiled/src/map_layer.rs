//! The three sorts of layer, each with its content.

use crate::{Layer, MapImage, TileLayer};
use std::sync::Arc;

/// A layer with its content.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MapLayer {
    /// A grid of tiles.
    Tiles(TileLayer),
    /// One picture.
    Image(ImageLayer),
    /// Objects.
    Objects(ObjectLayer),
}

impl MapLayer {
    /// Its name, visibility, opacity and so on.
    pub fn layer(&self) -> &Layer {
        match self {
            Self::Tiles(TileLayer { layer, .. })
            | Self::Image(ImageLayer { layer, .. })
            | Self::Objects(ObjectLayer { layer, .. }) => layer,
        }
    }
}

/// A layer that shows one picture, with its top-left corner at [`Layer::screen_offset`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageLayer {
    /// Its name, visibility, opacity and so on.
    pub layer: Arc<Layer>,
    /// The picture, if one was chosen.
    pub image: Option<MapImage>,
    /// Whether it repeats without end across, and down.
    pub repeat: [bool; 2],
}

/// A layer of objects.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectLayer {
    /// Its name, visibility, opacity and so on.
    pub layer: Arc<Layer>,
    /// Indices into [`Map::objects`](crate::Map::objects), in the order that the editor draws them.
    pub objects: Vec<usize>,
}
