//! The geometry of objects.

use crate::limits::text_weight;
use crate::linear::{add, bounds, corners, rotate};
use crate::tileset::SharedTile;
use crate::{Color, Gid, Properties, TileRef};

/// An object's outline, relative to its position and before its rotation.
///
/// A shape with a `size` has its top-left corner at the position, except for a tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A point.
    Point,
    /// A rectangle. An object that was placed with a single click is one of size zero.
    Rectangle {
        /// Width and height.
        size: [f64; 2],
    },
    /// An ellipse.
    Ellipse {
        /// Width and height.
        size: [f64; 2],
    },
    /// A rectangle with round ends, whose radius is half of the shorter side.
    Capsule {
        /// Width and height, ends included.
        size: [f64; 2],
    },
    /// A closed outline, which may be concave and of either winding.
    Polygon {
        /// The corners.
        points: Vec<[f64; 2]>,
    },
    /// An open line.
    Polyline {
        /// The corners.
        points: Vec<[f64; 2]>,
    },
    /// A box of text.
    Text {
        /// Width and height.
        size: [f64; 2],
        /// The words and their style.
        text: Box<Text>,
    },
    /// A tile, stretched to a size.
    Tile {
        /// Width and height.
        size: [f64; 2],
        /// Which tile, and where it lies.
        tile: Box<Tile>,
    },
}

impl Shape {
    /// The top-left and bottom-right corners of the bounding box.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        match self {
            Self::Point => [[0.0; 2]; 2],
            Self::Rectangle { size }
            | Self::Ellipse { size }
            | Self::Capsule { size }
            | Self::Text { size, .. } => [[0.0; 2], *size],
            Self::Tile { size, tile } => {
                [tile.top_left, [0, 1].map(|i| tile.top_left[i] + size[i])]
            }
            Self::Polygon { points } | Self::Polyline { points } => bounds(points),
        }
    }

    /// A rectangle, an ellipse or a capsule as a polygon. Other shapes stay as they are.
    pub(crate) fn into_points(self) -> Self {
        let (size, radius) = match self {
            Self::Rectangle { size } => {
                return Self::Polygon { points: corners([[0.0; 2], size]).into() };
            }
            Self::Ellipse { size } => (size, size.map(|side| side / 2.0)),
            Self::Capsule { size } => (size, [size[0].min(size[1]) / 2.0; 2]),
            _ => return self,
        };
        let around = (0..32).map(|step| rotate([1.0, 0.0], (f64::from(step) + 0.5) * 360.0 / 32.0));
        let point = |towards: [f64; 2]| {
            [0, 1].map(|i| {
                let half = size[i] / 2.0;
                half + (half - radius[i]) * towards[i].signum() + radius[i] * towards[i]
            })
        };
        Self::Polygon { points: around.map(point).collect() }
    }

    /// What a copy costs, in values.
    pub(crate) fn weight(&self) -> usize {
        match self {
            Self::Polygon { points } | Self::Polyline { points } => points.len() / 4,
            Self::Text { text, .. } => text_weight(&text.content) + text_weight(&text.font_family),
            Self::Tile { tile, .. } => {
                let collision: usize = tile.collision.iter().map(Collision::weight).sum();
                let image = tile.image.as_deref().unwrap_or("");
                collision + text_weight(&tile.tileset) + text_weight(image)
            }
            _ => 0,
        }
    }
}

/// The content of a text object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// The words.
    pub content: String,
    /// The font's name, or an empty string for the editor's own.
    pub font_family: String,
    /// The font's height in pixels.
    pub pixel_size: u32,
    /// The colour.
    pub color: Color,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether lines wrap at the edge of the box.
    pub wrap: bool,
    /// Where lines lie across the box.
    pub horizontal: Align,
    /// Where the text lies down the box.
    pub vertical: Align,
}

/// Where text lies in its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    /// At the left, or the top.
    Start,
    /// In the middle.
    Center,
    /// At the right, or the bottom.
    End,
    /// Stretched from side to side.
    Justify,
}

/// The tile that an object shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// The tileset's name.
    pub tileset: String,
    /// The tile's id within the tileset.
    pub id: u32,
    /// Its number in the map, with its flips. `None` if only a template names its tileset.
    pub gid: Option<Gid>,
    /// The [path](crate::MapImage::path) of the tile's own image, or else of the tileset's.
    pub image: Option<String>,
    /// Whether it is mirrored left to right.
    pub flip_x: bool,
    /// Whether it is mirrored top to bottom.
    pub flip_y: bool,
    /// Its top-left corner relative to the object's position, by the tileset's alignment and offset.
    pub top_left: [f64; 2],
    /// The tile's collision shapes, scaled and flipped as this object shows them.
    pub collision: Vec<Collision>,
    pub(crate) definition: SharedTile,
}

impl Tile {
    /// What the tileset says about it: its part of the image, its animation and so on.
    pub fn definition(&self) -> TileRef<'_> {
        self.definition.get()
    }
}

/// One collision shape of a tile. A rotated rectangle, ellipse or capsule is given as a polygon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// The shape's name, or an empty string.
    pub name: String,
    /// The shape's class, or an empty string.
    pub class: String,
    /// The shape's origin. In a [`Tile`], it is relative to the object's position and before the
    /// object's rotation.
    pub position: [f64; 2],
    /// The outline, relative to that origin.
    pub shape: Shape,
    /// The properties that are set on the shape. They do not become components.
    pub properties: Properties,
}

impl Collision {
    /// The shape with each point put through `linear`, and then moved by `origin`.
    pub(crate) fn transformed(
        mut self,
        origin: [f64; 2],
        linear: impl Fn([f64; 2]) -> [f64; 2],
    ) -> Self {
        self.position = add(origin, linear(self.position));
        if !linear([1.0, 0.0]).contains(&0.0) {
            self.shape = self.shape.into_points();
        }
        match &mut self.shape {
            Shape::Polygon { points } | Shape::Polyline { points } => {
                points.iter_mut().for_each(|point| *point = linear(*point));
            }
            Shape::Rectangle { size }
            | Shape::Ellipse { size }
            | Shape::Capsule { size }
            | Shape::Text { size, .. } => {
                let reach = linear(*size);
                self.position = add(self.position, reach.map(|side| side.min(0.0)));
                *size = reach.map(f64::abs);
            }
            Shape::Point | Shape::Tile { .. } => {}
        }
        self
    }

    fn weight(&self) -> usize {
        let names = text_weight(&self.name) + text_weight(&self.class);
        2 + names + self.shape.weight() + self.properties.weight()
    }
}
