#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod catalog;
mod color;
mod export;
mod limits;
mod load;
mod map;
mod problem;
mod read;
mod shape;
mod source;
mod types;
mod value;

pub use color::{Color, ParseColorError};
pub use export::{Exported, Exporter, Omitted, export_types};
pub use load::{Draft, Level, Loaded, Loader};
pub use map::{Layer, Map, Object, Orientation};
pub use problem::{Error, ObjectLabel, Problem, ProblemKind};
pub use shape::{Align, Collision, Shape, Text, Tile};
pub use source::Source;
pub use value::{Class, Properties, Value};
