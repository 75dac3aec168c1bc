#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod catalog;
mod cells;
mod color;
mod export;
mod grid;
mod layer;
mod limits;
mod linear;
mod load;
mod map;
mod map_layer;
mod object;
mod overhang;
mod paths;
mod problem;
mod quad;
mod read;
mod shape;
mod source;
mod tile_layer;
mod tileset;
mod types;
mod value;
mod world_file;

pub use color::{Color, ParseColorError};
pub use export::{Exported, Exporter, Omitted, export_types};
pub use grid::Orientation;
pub use layer::Layer;
pub use load::{Draft, Level, Loaded, Loader};
pub use map::Map;
pub use map_layer::{ImageLayer, MapLayer, ObjectLayer};
pub use object::Object;
pub use problem::{Error, ObjectLabel, Problem, ProblemKind};
pub use quad::TileQuad;
pub use shape::{Align, Collision, Shape, Text, Tile};
pub use source::Source;
pub use tile_layer::{CellBlock, TileCell, TileLayer};
pub use tileset::{Gid, MapImage, TileFrame, TileRef, Tileset};
pub use value::{Class, Properties, Value};
pub use world_file::{PlacedMap, WorldFile};
