//! Properties in Tiled's JSON.

use super::list_or_map::ListOrMap;
use super::typed::{Given, Typed};
use crate::Value;
use crate::problem::shorten;
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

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
