//! A map as the editor shows it.

use crate::problem::{Place, Report};
use crate::read::{self, Usage};
use crate::shape::rotate;
use crate::{Color, Error, Properties, Shape, Source};
use std::path::PathBuf;
use std::sync::Arc;

/// A map's objects and properties, after inheritance. Tile and image layers are not read.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Every object, hidden ones too: the lowest layer first, and in file order within a layer.
    pub objects: Vec<Object>,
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
    /// The background colour, if one is set.
    pub background: Option<Color>,
    /// Every file that was read, the map first. Watch these to reload on save.
    pub files: Vec<PathBuf>,
}

/// How a map's grid is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds. Map coordinates run along the grid, and are not pixels: see [`Map::to_screen`].
    Isometric,
    /// Diamonds in staggered rows.
    Staggered,
    /// Hexagons.
    Hexagonal,
    /// Skewed rectangles. Map coordinates are those before the skew.
    Oblique,
}

impl Map {
    /// Reads a map without a world. Components are then properties like any other.
    ///
    /// No input makes this panic. Warnings are reported only by a load into a world.
    pub fn read(source: &Source) -> Result<Self, Error> {
        let mut report = Report::default();
        let mut level = read::read(source, &mut report);
        let read::Reading { map, project, budget, .. } = &mut level;
        let completed =
            project.complete(&mut map.properties, &map.class, Usage::Map, budget).and_then(|()| {
                map.objects.iter_mut().try_for_each(|object| {
                    project.complete(&mut object.properties, &object.class, Usage::Object, budget)
                })
            });
        if let Err(exceeded) = completed {
            report.add(Place::file(&source.map), exceeded.into());
        }
        if report.has_errors() { Err(report.into_error(level.map.files)) } else { Ok(level.map) }
    }

    /// The number of tiles times the size of one. That is the size in pixels of an orthogonal map.
    pub fn pixel_size(&self) -> [f64; 2] {
        [(self.width, self.tile_width), (self.height, self.tile_height)]
            .map(|(tiles, pixels)| f64::from(tiles) * f64::from(pixels))
    }

    /// Where the editor draws a point of an isometric map. Other maps give the point back.
    pub fn to_screen(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self.isometric_aspect() {
            Some(aspect) => {
                let top = f64::from(self.height) * f64::from(self.tile_width) / 2.0;
                [top + (x - y) * aspect / 2.0, (x + y) / 2.0]
            }
            None => [x, y],
        }
    }

    /// A distance on screen, such as a layer's offset, in map coordinates.
    pub(crate) fn offset_from_screen(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        self.isometric_aspect().map_or([x, y], |aspect| [y + x / aspect, y - x / aspect])
    }

    fn isometric_aspect(&self) -> Option<f64> {
        (self.orientation == Orientation::Isometric && self.tile_width > 0 && self.tile_height > 0)
            .then(|| f64::from(self.tile_width) / f64::from(self.tile_height))
    }
}

/// An object layer.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// False if it or a group around it is hidden.
    pub visible: bool,
    /// The layer's own properties. Objects do not inherit them.
    pub properties: Properties,
}

/// An object, with whatever it inherits from its template, its tile and its class.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The id that references use.
    pub id: u32,
    /// The name, or an empty string.
    pub name: String,
    /// The class, or an empty string.
    pub class: String,
    /// The layer that holds it.
    pub layer: Arc<Layer>,
    /// The object's origin in map coordinates: y points down, and layer offsets are added.
    pub position: [f64; 2],
    /// Degrees clockwise about `position`.
    pub rotation: f64,
    /// The outline, relative to `position` and before rotation.
    pub shape: Shape,
    /// The object's own visibility. See also [`Layer::visible`].
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f64,
    /// The properties. In a load, those that became components are left out.
    pub properties: Properties,
}

impl Object {
    /// Turns a point of the shape into map coordinates, with the same result on every platform.
    ///
    /// On an isometric map the editor rotates on screen, which this does not follow.
    pub fn to_map(&self, local: [f64; 2]) -> [f64; 2] {
        let [x, y] = rotate(local, self.rotation);
        [self.position[0] + x, self.position[1] + y]
    }

    /// The middle of the shape's bounding box, in map coordinates.
    pub fn center(&self) -> [f64; 2] {
        let [low, high] = self.shape.bounds();
        self.to_map([0, 1].map(|axis| (low[axis] + high[axis]) / 2.0))
    }
}
