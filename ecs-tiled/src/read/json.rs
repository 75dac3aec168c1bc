//! Tiled's JSON formats.

use super::json_old::{ListOrMap, retype, update_layer, update_object, update_tileset};
use super::json_size;
use super::raw::{self, Data, Sort};
use super::typed::{Given, Typed};
use crate::limits::Exceeded;
use crate::problem::{Fault, quote, shorten};
use crate::{ProblemKind, Value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;
use serde_json::value::RawValue;

pub(super) fn map(text: &str) -> Result<raw::Map, Fault> {
    let mut map: raw::Map = parse(text)?;
    retype(&mut map.properties, map.propertytypes.as_deref());
    map.layers.iter_mut().flatten().for_each(update_layer);
    map.tilesets.iter_mut().for_each(update_tileset);
    expect(Sort::Map, &map.sort, map.layers.is_some()).map(|()| map)
}

pub(super) fn template(text: &str) -> Result<raw::Template, Fault> {
    let mut template: raw::Template = parse(text)?;
    template.object.iter_mut().for_each(update_object);
    template.tileset.iter_mut().for_each(update_tileset);
    expect(Sort::Template, &template.sort, template.object.is_some()).map(|()| template)
}

pub(super) fn tileset(text: &str) -> Result<raw::Tileset, Fault> {
    let mut tileset: raw::Tileset = parse(text)?;
    update_tileset(&mut tileset);
    expect(Sort::Tileset, &tileset.sort, tileset.tilewidth > 0.0).map(|()| tileset)
}

fn expect(sort: Sort, declared: &str, looks_right: bool) -> Result<(), Fault> {
    let message = match declared {
        "" if looks_right => return Ok(()),
        _ if declared == sort.name() => return Ok(()),
        "" => format!("this JSON is not a Tiled {}", sort.name()),
        _ => format!("expected a {}, but its type is {}", sort.name(), quote(declared)),
    };
    Err(Fault::error(ProblemKind::Syntax, message))
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    json_size::check(text)?;
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        if message.starts_with("recursion limit") {
            return Exceeded::depth("JSON values").into();
        }
        let cause = shorten(message.rsplit_once(" at line ").map_or(&message, |(cause, _)| cause));
        let message = format!("line {}, column {}: {cause}", error.line(), error.column());
        Fault::error(ProblemKind::Syntax, message)
    })
}

/// A property of a map, or a member of a project's class.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a property")]
struct Property {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(alias = "propertyType")]
    propertytype: String,
    value: Json,
}

impl<'de> Deserialize<'de> for Given {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut given = Self::default();
        match ListOrMap::<Property, String, Json>::deserialize(deserializer)? {
            ListOrMap::List(properties) => {
                for Property { name, kind, propertytype, value } in properties {
                    given.push(
                        name,
                        &propertytype,
                        typed(&kind, &propertytype, value).wrap_int(&kind),
                    );
                }
            }
            ListOrMap::Map(values) => {
                values
                    .into_iter()
                    .for_each(|(name, json)| given.push(name, "", typed("", "", json)));
            }
        }
        given.sort();
        Ok(given)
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

/// Reads a value. The members of a class have no `kind`, and keep the type that JSON gives them.
fn typed(kind: &str, custom_type: &str, json: Json) -> Typed {
    match (kind, json) {
        // What Tiled 1.11 makes of a list that it does not understand.
        ("QVariantList", json @ (Json::Array(_) | Json::Null)) => typed("list", custom_type, json),
        ("class", Json::Null) => Given::default().into_class(custom_type),
        ("list", Json::Null) => Typed::list([]),
        ("", Json::Null) => Typed::default(),
        ("class" | "", Json::Object(members)) => {
            let mut given = Given::default();
            for (name, value) in members {
                given.push(name, "", typed("", "", value));
            }
            given.into_class(custom_type)
        }
        ("list" | "", Json::Array(items)) => Typed::list(items.into_iter().map(item)),
        (_, Json::Object(_)) => Typed::mismatch(&shorten(kind), "a class"),
        (_, Json::Array(_)) => Typed::mismatch(&shorten(kind), "a list"),
        ("class" | "list", other) => Typed::mismatch(kind, &shorten(&other.to_string())),
        ("", Json::Bool(value)) => Value::Bool(value).into(),
        ("", Json::Number(number)) if number.is_f64() => Typed::parse("float", &number.to_string()),
        ("", Json::Number(number)) => match number.as_i64() {
            Some(value) => Value::Int(value).into(),
            None => Value::String(number.to_string()).into(),
        },
        (_, Json::Null) => Typed::parse(kind, ""),
        (_, Json::String(text)) => Typed::parse(kind, &text),
        (_, other) => Typed::parse(kind, &other.to_string()),
    }
}

/// An item of a list, which Tiled wraps with its type.
fn item(json: Json) -> Typed {
    match json {
        Json::Object(mut item) if item.contains_key("type") && item.contains_key("value") => {
            let value = item.remove("value").unwrap_or_default();
            let text = |key| item.get(key).and_then(Json::as_str);
            let custom_type = text("propertytype").or(text("propertyType"));
            typed(text("type").unwrap_or(""), custom_type.unwrap_or(""), value)
        }
        bare => typed("", "", bare),
    }
}
