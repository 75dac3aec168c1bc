//! What one file says, before inheritance. The field names are those of Tiled's JSON.

use super::xml_cursor::Attribute;
use crate::problem::{Fault, quote};
use crate::value::Property;
use crate::{Color, ProblemKind, Properties, Value};
use serde::{Deserialize, Deserializer, de};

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
    #[serde(deserialize_with = "whole")]
    pub width: u32,
    #[serde(deserialize_with = "whole")]
    pub height: u32,
    #[serde(deserialize_with = "whole")]
    pub tilewidth: u32,
    #[serde(deserialize_with = "whole")]
    pub tileheight: u32,
    pub backgroundcolor: String,
    pub tilesets: Vec<Tileset>,
    pub layers: Option<Vec<Layer>>,
    pub properties: Given,
}

/// An object layer or a group. Other layers have neither objects nor layers.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub visible: Option<bool>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    pub properties: Given,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct Object {
    #[serde(deserialize_with = "whole")]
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
    #[serde(deserialize_with = "whole")]
    pub gid: u32,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<Box<Text>>,
    pub properties: Given,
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
    #[serde(deserialize_with = "whole")]
    pub firstgid: u32,
    pub source: String,
    pub name: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub objectalignment: String,
    pub tileoffset: Point,
    pub image: String,
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub(super) struct Tile {
    #[serde(deserialize_with = "whole")]
    pub id: u32,
    pub class: String,
    #[serde(rename = "type")]
    pub old_class: String,
    pub image: String,
    pub imagewidth: f64,
    pub imageheight: f64,
    pub width: f64,
    pub height: f64,
    pub objectgroup: Option<Layer>,
    pub properties: Given,
}

/// Scripts that write maps often spell `10` as `10.0`.
fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let number = f64::deserialize(deserializer)?;
    if f64::from(number as u32) != number {
        return Err(de::Error::custom(format!("expected {}, found {number}", u32::EXPECTED)));
    }
    Ok(number as u32)
}

/// Tiled 1.9 wrote `class` where every other version writes `type`.
pub(super) fn class_name(class: String, old_class: String) -> String {
    if class.is_empty() { old_class } else { class }
}

/// The properties of one thing, and what was wrong with them or with its attributes.
#[derive(Clone, Default)]
pub(super) struct Given {
    pub values: Properties,
    pub faults: Vec<Fault>,
}

impl Given {
    /// Adds a property, or only its faults if it has no usable value. Call `sort` after the last.
    pub fn push(&mut self, name: String, custom_type: String, typed: Typed) {
        self.faults.extend(typed.faults.into_iter().map(|fault| fault.within(&name)));
        if let Some(value) = typed.value {
            let is_enum = !custom_type.is_empty() && !matches!(value, Value::Class(_));
            let enum_name = is_enum.then(|| custom_type.into());
            self.values.0.push(Property { name, value, enum_name });
        }
    }

    pub fn sort(&mut self) {
        self.values = Properties::sorted(std::mem::take(&mut self.values.0));
        self.values.0.dedup_by(|later, earlier| {
            let repeated = later.name == earlier.name;
            if repeated {
                let fault = Fault::error(ProblemKind::Duplicate, "this property is given twice");
                self.faults.push(fault.within(&later.name));
            }
            repeated
        });
    }

    pub fn into_class(mut self, name: &str) -> Typed {
        self.sort();
        Typed { value: Some(Value::class(name, self.values)), faults: self.faults }
    }
}

/// A value that was read by its declared type.
#[derive(Default)]
pub(super) struct Typed {
    pub value: Option<Value>,
    pub faults: Vec<Fault>,
}

impl From<Value> for Typed {
    fn from(value: Value) -> Self {
        Self { value: Some(value), faults: Vec::new() }
    }
}

impl Typed {
    pub fn mismatch(kind: &str, found: &str) -> Self {
        let message = format!("its type is {kind}, but its value is {found}");
        Self { value: None, faults: vec![Fault::error(ProblemKind::WrongType, message)] }
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let (mut values, mut faults) = (Vec::new(), Vec::new());
        for (index, item) in items.into_iter().enumerate() {
            faults.extend(item.faults.into_iter().map(|fault| fault.within(&format!("[{index}]"))));
            values.extend(item.value);
        }
        Self { value: Some(Value::List(values)), faults }
    }

    /// Reads text as one of Tiled's simple types.
    pub fn parse(kind: &str, text: &str) -> Self {
        let word = Some(text.trim()).filter(|word| !word.is_empty());
        let number = word.unwrap_or("0");
        let value = match kind {
            "int" | "qlonglong" => whole_number(number),
            "float" | "double" => number.parse().ok().map(Value::Float),
            "object" => number.parse().ok().map(Value::Object),
            "bool" => parse_bool(number).map(Value::Bool),
            "color" => Color::parse_optional(text.trim()).ok().map(Value::Color),
            "file" => Some(Value::File(text.to_owned())),
            _ => Some(Value::String(text.to_owned())),
        };
        value.map_or_else(|| Self::mismatch(kind, &quote(text)), Self::from)
    }

    /// Cuts an `int` property to 32 bits, as the editor does. Members are left to their Rust type.
    pub fn wrap_int(mut self, kind: &str) -> Self {
        if let ("int", Some(Value::Int(value))) = (kind, &mut self.value) {
            let shown = i64::from(*value as i32);
            if shown != *value {
                let message = format!("{value} does not fit Tiled's int, and reads as {shown}");
                self.faults.push(Fault::warning(ProblemKind::OutOfRange, message));
                *value = shown;
            }
        }
        self
    }
}

/// A number too large for `i64` stays a float, so that it is reported as out of range.
fn whole_number(text: &str) -> Option<Value> {
    text.parse().ok().map(Value::Int).or_else(|| {
        let float = text.parse::<f64>().ok().filter(|float| float.fract() == 0.0)?;
        Some(if float.abs() < 9e15 { Value::Int(float as i64) } else { Value::Float(float) })
    })
}

pub(super) fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "true" | "True" | "TRUE" => Some(true),
        "0" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}
