//! From files to a [`Map`](crate::Map). Nothing here knows about worlds or Rust types.
//!
//! `xml` and `json` turn one file into the types of `raw`. `library` reads the templates and tilesets
//! that a map names, and `reader` puts the map together.

mod cells;
mod files;
mod holder;
mod json;
mod json_old;
mod json_properties;
mod json_size;
mod layers;
mod library;
mod list_or_map;
mod project;
mod raw;
mod reader;
mod scalar;
mod tile_layers;
mod tiles;
mod tileset;
mod traits;
mod typed;
mod xml;
mod xml_size;
mod xml_tree;

pub(crate) use files::{Files, decode, file_fault, read_at_most};
pub(crate) use json::parse as parse_json;
pub(crate) use project::{Project, Usage};
pub(crate) use reader::{Reading, read};
pub(crate) use scalar::whole;
pub(crate) use tiles::cell_object;
