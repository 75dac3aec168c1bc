//! Levels from the Tiled editor.

#![forbid(unsafe_code)]

mod color;
mod limits;
mod map;
mod problem;
mod read;
mod shape;
mod source;
mod value;

pub use color::{Color, ParseColorError};
pub use map::{Layer, Map, Object, Orientation};
pub use problem::{Error, ObjectLabel, Problem, ProblemKind};
pub use shape::{Align, Collision, Shape, Text, Tile};
pub use source::Source;
pub use value::{Class, Properties, Value};
