//! From a [`Schema`] and [`Data`] to the JSON of a project's custom types.

use super::Data;
use super::schema::{Class, ClassId, Member, Schema, Type};
use serde_json::{Map, Value as Json, json};
use std::collections::BTreeSet;

pub(crate) struct ToTiled<'a> {
    schema: &'a Schema,
    /// What could not be expressed: its name, and why.
    pub omitted: BTreeSet<(String, String)>,
}

/// A value with its type, as in a class's member or a list's item.
#[derive(PartialEq)]
pub(super) struct Spelled<'a> {
    kind: &'static str,
    custom_type: Option<&'a str>,
    value: Json,
}

impl Spelled<'_> {
    pub fn into_json(self) -> Json {
        let mut json = json!({ "type": self.kind, "value": self.value });
        if let Some(name) = self.custom_type {
            json["propertyType"] = name.into();
        }
        json
    }

    fn into_member(self, name: &str) -> Json {
        let mut json = self.into_json();
        json["name"] = name.into();
        json
    }
}

/// Whether a number fits the editor's `int` or `float`. Any other is spelled as a string.
pub(super) fn is_spelled_as_number(number: &Data) -> bool {
    match *number {
        Data::Int(number) => i32::try_from(number).is_ok(),
        Data::Huge(_) => false,
        Data::F32(number) => number.is_finite(),
        Data::F64(number) => number.is_finite(),
        _ => true,
    }
}

impl<'a> ToTiled<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        Self { schema, omitted: BTreeSet::new() }
    }

    /// The types that the members of these classes use, without ids.
    pub fn supporting_types(&mut self, classes: impl IntoIterator<Item = ClassId>) -> Vec<Json> {
        let mut seen = vec![false; self.schema.classes.len()];
        let (mut nested, mut enums) = (BTreeSet::new(), BTreeSet::new());
        for class in classes {
            self.schema.reach(class, &mut seen, &mut |ty| match ty {
                Type::Class(id) => drop(nested.insert(*id)),
                Type::Enum(id) => drop(enums.insert(*id)),
                _ => {}
            });
        }
        let enums = enums.into_iter().map(|id| &self.schema.enums[id]).map(|custom| {
            Self::enumeration(&custom.name, custom.variants.iter().map(|variant| variant.name))
        });
        let enums: Vec<_> = enums.collect();
        nested.into_iter().map(|id| self.class(id)).chain(enums).collect()
    }

    pub fn enumeration(name: &str, values: impl IntoIterator<Item = impl Into<Json>>) -> Json {
        json!({
            "name": name,
            "type": "enum",
            "storageType": "string",
            "values": Json::from_iter(values),
            "valuesAsFlags": false,
        })
    }

    pub fn class(&mut self, id: ClassId) -> Json {
        let class = &self.schema.classes[id];
        let mut members = Vec::new();
        for member in &class.members {
            let place = Self::place(&class.name, class, member);
            if let Type::Hidden { reason, .. } = member.ty {
                self.omitted.insert((place, reason.to_owned()));
            } else if member.is_shown() {
                let default = self.spell(&place, &member.ty, &self.schema.default_of(member));
                members.push(default.into_member(&member.name));
            }
        }
        Self::class_of(&class.name, &["property"], members)
    }

    pub fn class_of(name: &str, use_as: &[&str], mut members: Vec<Json>) -> Json {
        members.sort_by(|a, b| a["name"].as_str().cmp(&b["name"].as_str()));
        json!({ "name": name, "type": "class", "useAs": use_as, "members": members })
    }

    /// One component of an archetype.
    pub fn member(&mut self, archetype: &str, class: ClassId, data: &Data) -> Json {
        let name = &self.schema.classes[class].name;
        self.spell(&format!("{archetype}.{name}"), &Type::Class(class), data).into_member(name)
    }

    fn place(outer: &str, class: &Class, member: &Member) -> String {
        match (member.step, class.members.len()) {
            (None, 1) => outer.to_owned(),
            _ => format!("{outer}.{}", member.name),
        }
    }

    pub(super) fn spell(&mut self, place: &str, ty: &Type, data: &Data) -> Spelled<'a> {
        let plain = |kind, value| Spelled { kind, custom_type: None, value };
        match (ty, data) {
            (Type::Bool, _) => plain("bool", json!(*data == Data::Bool(true))),
            (Type::Int(_), &Data::Int(number)) => match i32::try_from(number) {
                Ok(number) => plain("int", json!(number)),
                Err(_) => plain("string", json!(number.to_string())),
            },
            (Type::Int(_), Data::Huge(number)) => plain("string", json!(number.to_string())),
            (Type::Int(_), _) => plain("int", json!(0)),
            (Type::F32 | Type::F64, _) => {
                let number = match *data {
                    // By way of its shortest digits, so that 0.1 does not show as 0.100000001.
                    Data::F32(number) => number.to_string().parse().unwrap_or(f64::from(number)),
                    Data::F64(number) => number,
                    _ => 0.0,
                };
                if is_spelled_as_number(data) {
                    plain("float", json!(number))
                } else {
                    plain("string", json!(number.to_string()))
                }
            }
            (Type::Char | Type::String | Type::Path | Type::Unit | Type::Hidden { .. }, _) => {
                let text = if let Data::Text(text) = data { text.as_str() } else { "" };
                plain(if *ty == Type::Path { "file" } else { "string" }, json!(text))
            }
            (Type::Color { optional }, _) => {
                let given = if let Data::Some(inner) = data { inner } else { data };
                let color = given.to::<crate::Color>().ok();
                let color = color.filter(|&color| *optional || color != crate::Color::default());
                plain("color", json!(color.map_or(String::new(), |color| color.to_string())))
            }
            (Type::Entity { .. }, _) => plain("object", json!(0)),
            (Type::List(item), _) => {
                let items = if let Data::Seq(items) = data { items.as_slice() } else { &[] };
                plain(
                    "list",
                    items.iter().map(|data| self.spell(place, item, data).into_json()).collect(),
                )
            }
            (Type::Enum(id), _) => {
                let custom = &self.schema.enums[*id];
                let name =
                    if let Data::Variant(name, _) = data { name } else { custom.variants[0].name };
                Spelled { kind: "string", custom_type: Some(&custom.name), value: json!(name) }
            }
            (Type::Class(id), _) => {
                let class = &self.schema.classes[*id];
                let value = Json::Object(self.differences(place, class, data));
                Spelled { kind: "class", custom_type: Some(&class.name), value }
            }
        }
    }

    /// The members that differ from the class's defaults. The editor copies these into the map.
    fn differences(&mut self, place: &str, class: &Class, whole: &Data) -> Map<String, Json> {
        let mut members = Map::new();
        for member in class.members.iter().filter(|member| member.is_shown()) {
            let Some(part) = class.part_of(member, whole) else { continue };
            let default = self.schema.default_of(member);
            if *part == default {
                continue;
            }
            let place = Self::place(place, class, member);
            let own = self.spell(&place, &member.ty, &part);
            let default = Self::new(self.schema).spell("", &member.ty, &default);
            if own.kind == default.kind && own != default {
                members.insert(member.name.to_string(), own.value);
            } else if own.kind != default.kind && default.kind == "string" {
                members.insert(member.name.to_string(), own.value.to_string().into());
            } else if own.kind != default.kind {
                let reason =
                    format!("its value, {}, does not fit Tiled's {}", own.value, default.kind);
                self.omitted.insert((place, reason.replace('"', "")));
            }
        }
        members
    }
}
