//! A map as the editor shows it.

use crate::grid::{Grid, GridOptions};
use crate::linear::{Projection, add, mul, sub};
use crate::quad::Pose;
use crate::tileset::Tilesets;
use crate::{Color, Gid, Layer, MapImage, MapLayer, Object, Orientation, Properties};
use crate::{TileLayer, TileQuad, TileRef, Tileset};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A map's objects and properties, after inheritance.
///
/// Its layers and tilesets are read on request: see [`Source::with_tiles`](crate::Source::with_tiles).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Every object, hidden ones too: the lowest layer first, and in file order within a layer.
    /// In a load, those made from cells follow.
    pub objects: Vec<Object>,
    /// Every layer but groups, hidden ones too, the lowest first.
    pub layers: Vec<MapLayer>,
    /// The map's class, or an empty string.
    pub class: String,
    /// The map's own properties.
    pub properties: Properties,
    /// The width in tiles.
    pub width: u32,
    /// The height in tiles.
    pub height: u32,
    /// The width of a tile in pixels.
    pub tile_width: u32,
    /// The height of a tile in pixels.
    pub tile_height: u32,
    /// How the grid is drawn.
    pub orientation: Orientation,
    /// Whether tile layers may reach past the width and height.
    pub infinite: bool,
    /// The background colour, if one is set.
    pub background: Option<Color>,
    /// Every file that was read, the map first. Watch these to reload on save.
    pub files: Vec<PathBuf>,
    pub(crate) tilesets: Arc<Tilesets>,
    pub(crate) grid_options: GridOptions,
    pub(crate) parallax_origin: [f64; 2],
}

impl Map {
    /// The number of tiles times the size of one. That is the size in pixels of an orthogonal map.
    pub fn pixel_size(&self) -> [f64; 2] {
        [(self.width, self.tile_width), (self.height, self.tile_height)]
            .map(|(tiles, pixels)| f64::from(tiles) * f64::from(pixels))
    }

    /// Where the editor draws a point of an isometric or oblique map. Others give the point back.
    pub fn to_screen(&self, point: [f64; 2]) -> [f64; 2] {
        self.grid().projection.point_to_screen(point)
    }

    /// The reverse of [`to_screen`](Self::to_screen).
    pub fn from_screen(&self, point: [f64; 2]) -> [f64; 2] {
        self.grid().projection.point_to_map(point)
    }

    /// How far parallax moves a layer while the middle of the view is at this point on screen.
    ///
    /// This is what the editor shows. It adds the map's parallax origin to the point, although its
    /// manual says that the origin is subtracted.
    pub fn parallax_shift(&self, layer: &Layer, view_center: [f64; 2]) -> [f64; 2] {
        mul(sub([1.0; 2], layer.parallax), add(view_center, self.parallax_origin))
    }

    /// The tile layers, the lowest first.
    pub fn tile_layers(&self) -> impl Iterator<Item = &TileLayer> {
        self.layers.iter().filter_map(|layer| match layer {
            MapLayer::Tiles(tiles) => Some(tiles),
            _ => None,
        })
    }

    /// The lowest tile layer with this name.
    pub fn tile_layer(&self, name: &str) -> Option<&TileLayer> {
        self.tile_layers().find(|tiles| tiles.layer.name == name)
    }

    /// The tilesets, each with the gid of its tile 0.
    pub fn tilesets(&self) -> impl Iterator<Item = (Gid, &Tileset)> {
        self.tilesets.0.iter().map(|(first, tileset)| (Gid(*first), &**tileset))
    }

    /// The tile with this gid, whatever its flips.
    pub fn tile(&self, gid: Gid) -> Option<TileRef<'_>> {
        self.tilesets.tile(gid)
    }

    /// What to draw to show a tile about a point on screen, at its own size and with the gid's flips.
    pub fn quad(&self, gid: Gid, center: [f64; 2], time: Duration) -> Option<TileQuad<'_>> {
        let tile = self.tile(gid)?;
        Pose::new(gid, center, tile.size(), self.orientation).quad(tile, time)
    }

    /// Every image that a tileset, a tile object or an image layer names, in order of path.
    /// Each comes once, or once for each transparent colour that it is given.
    pub fn images(&self) -> impl Iterator<Item = &MapImage> {
        let shown = self.objects.iter().filter_map(|object| match &object.shape {
            crate::Shape::Tile { tile, .. } => Some(tile.definition().tileset),
            _ => None,
        });
        let mut seen = HashSet::new();
        let tilesets = self.tilesets().map(|(_, tileset)| tileset).chain(shown);
        let of_tiles =
            tilesets.filter(|&set| seen.insert(std::ptr::from_ref(set))).flat_map(|set| {
                set.image.iter().chain(set.described.values().flat_map(|tile| &tile.image))
            });
        let of_layers = self.layers.iter().filter_map(|layer| match layer {
            MapLayer::Image(layer) => layer.image.as_ref(),
            _ => None,
        });
        let key = |image: &MapImage| Reverse(image.transparent.map(|key| [key.r, key.g, key.b]));
        BTreeMap::from_iter(
            of_tiles.chain(of_layers).map(|image| ((&image.path, key(image)), image)),
        )
        .into_values()
    }

    pub(crate) fn grid(&self) -> Grid {
        let (options, tile) =
            (self.grid_options, [self.tile_width, self.tile_height].map(f64::from));
        let projection = match self.orientation {
            Orientation::Isometric => Projection::isometric(tile, self.height),
            Orientation::Oblique if !tile.contains(&0.0) => {
                Projection::Skewed([options.skew[0] / tile[1], options.skew[1] / tile[0]])
            }
            _ => Projection::Flat,
        };
        Grid { orientation: self.orientation, tile, projection, options }
    }
}
