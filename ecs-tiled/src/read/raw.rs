//! What one file says, before inheritance. The field names are those of Tiled's JSON.

use super::list_or_map::ListOrMap;
use super::scalar::{flag, whole_or_null};
use super::typed::Given;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// The type of each property, by name, as the older JSON has it.
pub(super) type OldTypes = BTreeMap<String, String>;

/// The three sorts of file that come in both XML and JSON.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Map,
    Template,
    Tileset,
}

impl Sort {
    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Template => "template",
            Self::Tileset => "tileset",
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map")]
pub(super) struct Map {
    #[serde(rename = "type")]
    pub sort: String,
    pub class: String,
    pub orientation: String,
    #[serde(deserialize_with = "whole_or_null")]
    pub width: u32,
    #[serde(deserialize_with = "whole_or_null")]
    pub height: u32,
    #[serde(deserialize_with = "whole_or_null")]
    pub tilewidth: u32,
    #[serde(deserialize_with = "whole_or_null")]
    pub tileheight: u32,
    pub renderorder: Option<String>,
    #[serde(deserialize_with = "flag")]
    pub infinite: Option<bool>,
    pub hexsidelength: Option<f64>,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    pub skewx: Option<f64>,
    pub skewy: Option<f64>,
    pub parallaxoriginx: Option<f64>,
    pub parallaxoriginy: Option<f64>,
    pub backgroundcolor: String,
    pub tilesets: Vec<Tileset>,
    pub layers: Option<Vec<Layer>>,
    pub properties: Given,
    pub propertytypes: Option<Box<OldTypes>>,
}

/// A layer of any sort, or a group.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub sort: String,
    pub name: String,
    pub class: String,
    /// With `y`, the cell at which a tile layer begins.
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub offsetx: f64,
    pub offsety: f64,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub tintcolor: Option<String>,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub draworder: Option<String>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    pub image: Option<String>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub transparentcolor: Option<String>,
    pub repeatx: Option<bool>,
    pub repeaty: Option<bool>,
    #[serde(deserialize_with = "whole_or_null")]
    pub width: Option<u32>,
    #[serde(deserialize_with = "whole_or_null")]
    pub height: Option<u32>,
    pub encoding: Option<String>,
    pub compression: Option<String>,
    pub data: Option<Data>,
    pub chunks: Option<Vec<Chunk>>,
    pub properties: Given,
    pub propertytypes: Option<Box<OldTypes>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a chunk")]
pub(super) struct Chunk {
    #[serde(deserialize_with = "whole_or_null")]
    pub x: i32,
    #[serde(deserialize_with = "whole_or_null")]
    pub y: i32,
    #[serde(deserialize_with = "whole_or_null")]
    pub width: u32,
    #[serde(deserialize_with = "whole_or_null")]
    pub height: u32,
    pub data: Data,
}

/// Cells that are not decoded yet.
pub(super) enum Data {
    /// In the layer's encoding.
    Text(String),
    /// The inside of a JSON list.
    List(String),
    /// From XML elements.
    Gids(Vec<u32>),
}

impl Default for Data {
    fn default() -> Self {
        Self::Gids(Vec::new())
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        Ok(match text.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
            Some(inside) => Self::List(inside.to_owned()),
            // Anything but a string is reported when the layer is decoded, if it ever is.
            None => serde_json::from_str(text).map_or_else(|_| Self::List(text.into()), Self::Text),
        })
    }
}

impl Data {
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Text(text) | Self::List(text) => text.trim().is_empty(),
            Self::Gids(gids) => gids.is_empty(),
        }
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct Object {
    #[serde(deserialize_with = "whole_or_null")]
    pub id: u32,
    pub name: String,
    pub class: String,
    #[serde(rename = "type")]
    pub old_class: String,
    pub template: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: Option<f64>,
    pub opacity: Option<f64>,
    pub visible: Option<bool>,
    #[serde(deserialize_with = "whole_or_null")]
    pub gid: u32,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<Box<Text>>,
    pub properties: Given,
    pub propertytypes: Option<Box<OldTypes>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, expecting = "a point")]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a text")]
pub(super) struct Text {
    pub text: String,
    pub fontfamily: String,
    #[serde(deserialize_with = "whole_or_null")]
    pub pixelsize: Option<u32>,
    pub color: String,
    pub bold: bool,
    pub italic: bool,
    pub wrap: bool,
    pub halign: String,
    pub valign: String,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a template")]
pub(super) struct Template {
    #[serde(rename = "type")]
    pub sort: String,
    pub tileset: Option<Tileset>,
    pub object: Option<Object>,
}

/// A tileset, or a pointer to one if `source` is set.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
pub(super) struct Tileset {
    #[serde(rename = "type")]
    pub sort: String,
    #[serde(deserialize_with = "whole_or_null")]
    pub firstgid: u32,
    pub source: String,
    pub name: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub objectalignment: String,
    pub tileoffset: Point,
    pub class: Option<String>,
    #[serde(deserialize_with = "whole_or_null")]
    pub margin: u32,
    #[serde(deserialize_with = "whole_or_null")]
    pub spacing: u32,
    #[serde(deserialize_with = "whole_or_null")]
    pub columns: u32,
    #[serde(deserialize_with = "whole_or_null")]
    pub tilecount: u32,
    pub tilerendersize: Option<String>,
    pub fillmode: Option<String>,
    pub grid: Option<Grid>,
    pub image: String,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub transparentcolor: Option<String>,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    /// The older JSON keeps tiles' properties and their types apart, by id.
    pub tileproperties: Option<BTreeMap<u32, Given>>,
    pub tilepropertytypes: Option<BTreeMap<u32, OldTypes>>,
    pub properties: Given,
    pub propertytypes: Option<Box<OldTypes>>,
}

/// The grid that a tileset's collision shapes are drawn on.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a grid")]
pub(super) struct Grid {
    pub orientation: String,
    pub width: f64,
    pub height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a frame")]
pub(super) struct Frame {
    #[serde(deserialize_with = "whole_or_null")]
    pub tileid: u32,
    #[serde(deserialize_with = "whole_or_null")]
    pub duration: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub(super) struct Tile {
    #[serde(deserialize_with = "whole_or_null")]
    pub id: u32,
    pub class: String,
    #[serde(rename = "type")]
    pub old_class: String,
    pub image: String,
    pub imagewidth: f64,
    pub imageheight: f64,
    pub transparentcolor: Option<String>,
    #[serde(deserialize_with = "whole_or_null")]
    pub x: u32,
    #[serde(deserialize_with = "whole_or_null")]
    pub y: u32,
    pub width: f64,
    pub height: f64,
    pub animation: Option<Vec<Frame>>,
    pub objectgroup: Option<Box<Layer>>,
    pub properties: Given,
}

fn tiles<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Tile>, D::Error> {
    Ok(match ListOrMap::<Tile, u32, Tile>::deserialize(from)? {
        ListOrMap::List(tiles) => tiles,
        ListOrMap::Map(tiles) => tiles.into_iter().map(|(id, tile)| Tile { id, ..tile }).collect(),
    })
}

/// Tiled 1.9 wrote `class` where every other version writes `type`.
pub(super) fn class_name(class: String, old_class: String) -> String {
    if class.is_empty() { old_class } else { class }
}
