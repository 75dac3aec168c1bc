//! The custom types of a `.tiled-project`, and the defaults that they fill in.

use super::json;
use super::typed::{Given, Typed};
use crate::limits::{Budget, DEPTH, Exceeded};
use crate::paths::Origin;
use crate::problem::{Fault, quote};
use crate::value::{Class, Property};
use crate::{Color, ProblemKind, Properties, Value};
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::Arc;

/// What a class may be used as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Usage {
    Property,
    Object,
    Layer,
    Map,
    Tile,
    Tileset,
}

impl Usage {
    const NAMES: [(Self, &str); 6] = [
        (Self::Property, "property"),
        (Self::Object, "object"),
        (Self::Layer, "layer"),
        (Self::Map, "map"),
        (Self::Tile, "tile"),
        (Self::Tileset, "tileset"),
    ];
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a project")]
struct File {
    property_types: Vec<Type>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a custom type")]
struct Type {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    use_as: Option<Vec<String>>,
    members: Given,
    storage_type: String,
    values: Vec<String>,
    values_as_flags: bool,
}

/// With no project, this is empty and fills in nothing.
#[derive(Default)]
pub(crate) struct Project {
    /// The file's text, for comparing it with the game's types.
    pub text: Option<String>,
    classes: [HashMap<String, Arc<Properties>>; Usage::NAMES.len()],
    enums: HashMap<String, Type>,
}

impl Project {
    pub(super) fn parse(text: String, origin: &Arc<Origin>) -> Result<Self, Fault> {
        let file: File = json::parse(&text)?;
        let mut project = Self { text: Some(text), ..Self::default() };
        for mut custom in file.property_types {
            if matches!(custom.kind.as_str(), "enum" | "") {
                project.enums.entry(custom.name.clone()).or_insert(custom);
                continue;
            }
            if custom.kind != "class" {
                let message =
                    format!("the type {} is neither a class nor an enum", quote(&custom.name));
                return Err(Fault::error(ProblemKind::Syntax, message));
            }
            if let Some(fault) = custom.members.faults.into_iter().find(|fault| !fault.is_warning) {
                return Err(fault.within(&custom.name));
            }
            custom.members.values.set_origin(origin);
            let members = Arc::new(custom.members.values);
            // Before Tiled 1.9 a class could only be the type of a property.
            let use_as = custom.use_as.unwrap_or_else(|| vec!["property".to_owned()]);
            for (usage, name) in Usage::NAMES {
                if use_as.iter().any(|used| used == name) {
                    let classes = &mut project.classes[usage as usize];
                    classes.entry(custom.name.clone()).or_insert_with(|| members.clone());
                }
            }
        }
        Ok(project)
    }

    pub fn class(&self, name: &str, usage: Usage) -> Option<&Properties> {
        self.classes[usage as usize].get(name).map(Arc::as_ref)
    }

    /// Adds the members of the holder's class, then the defaults of every class value.
    pub fn complete(
        &self,
        properties: &mut Properties,
        class: &str,
        usage: Usage,
        budget: &mut Budget,
    ) -> Result<(), Exceeded> {
        self.inherit(properties, class, usage, budget)?;
        self.fill(properties, budget)
    }

    /// Adds the members of the holder's class, which rank below everything else.
    pub fn inherit(
        &self,
        properties: &mut Properties,
        class: &str,
        usage: Usage,
        budget: &mut Budget,
    ) -> Result<(), Exceeded> {
        if let Some(members) = self.class(class, usage) {
            budget.spend(members.weight())?;
            properties.inherit(members);
        }
        Ok(())
    }

    /// Gives every class value the members that it does not set.
    pub fn fill(&self, properties: &mut Properties, budget: &mut Budget) -> Result<(), Exceeded> {
        self.fill_all(properties, budget, 0)
    }

    fn fill_all(
        &self,
        all: &mut Properties,
        budget: &mut Budget,
        depth: usize,
    ) -> Result<(), Exceeded> {
        for Property { value, enum_name, .. } in &mut all.0 {
            if let Some(custom) = enum_name.as_deref().and_then(|name| self.enums.get(name)) {
                custom.restate(value, budget)?;
            }
            self.fill_value(value, budget, depth)?;
        }
        Ok(())
    }

    fn fill_value(
        &self,
        value: &mut Value,
        budget: &mut Budget,
        depth: usize,
    ) -> Result<(), Exceeded> {
        if depth > DEPTH {
            return Err(Exceeded::depth("the project's classes contain themselves, or"));
        }
        match value {
            Value::List(items) => {
                items.iter_mut().try_for_each(|item| self.fill_value(item, budget, depth + 1))
            }
            Value::Class(class) => {
                if let Some(declared) = self.class(&class.name, Usage::Property) {
                    budget.spend(declared.weight())?;
                    restore_types(class, declared);
                    class.members.inherit(declared);
                }
                self.fill_all(&mut class.members, budget, depth + 1)
            }
            _ => Ok(()),
        }
    }
}

/// Gives members the types that JSON dropped.
fn restore_types(class: &mut Class, declared: &Properties) {
    for member in &mut class.members.0 {
        let Some(declared) = declared.property(&member.name) else { continue };
        member.enum_name.clone_from(&declared.enum_name);
        if let (Value::Int(_) | Value::Object(_), Some(int)) =
            (&declared.value, member.value.whole())
        {
            member.value = Value::Int(int);
        }
        member.value = match (&mut member.value, &declared.value) {
            (Value::Int(int), Value::Int(_)) => Value::Int(i64::from(*int as i32)),
            (Value::Int(int), Value::Float(_)) => Value::Float(*int as f64),
            (Value::Int(id), Value::Object(_)) => match u32::try_from(*id) {
                Ok(id) => Value::Object(id),
                Err(_) => continue,
            },
            (Value::String(text), Value::Int(_) | Value::Float(_)) => {
                let kind = if declared.value.as_int().is_some() { "int" } else { "float" };
                let Some(number) = Typed::parse(kind, text).value else { continue };
                number
            }
            (Value::String(text), Value::Color(_)) => match Color::parse_optional(text) {
                Ok(color) => Value::Color(color),
                Err(_) => continue,
            },
            (Value::String(path), Value::File(_)) => Value::File(
                class.origin.as_ref().map_or(path.clone(), |origin| origin.rebase(path)),
            ),
            (Value::Class(inner), Value::Class(declared)) => {
                inner.name.clone_from(&declared.name);
                continue;
            }
            _ => continue,
        };
    }
}

impl Type {
    /// Spells an enum's value as the editor would save it. What the enum lacks is left alone.
    fn restate(&self, value: &mut Value, budget: &mut Budget) -> Result<(), Exceeded> {
        budget.spend(self.values.len() / 64)?;
        let flags = || self.values.iter().zip(0..32);
        let number = match &*value {
            Value::Int(number) => Some(*number),
            Value::String(names) if self.values_as_flags => names
                .split(',')
                .filter(|name| !name.is_empty())
                .try_fold(0, |bits, name| Some(bits | 1 << flags().find(|flag| flag.0 == name)?.1)),
            Value::String(name) => self.values.iter().position(|v| v == name).map(|i| i as i64),
            _ => None,
        };
        let Some(number) = number else { return Ok(()) };
        if self.storage_type == "int" {
            *value = Value::Int(number);
        } else if self.values_as_flags {
            let set = flags().filter(|(_, bit)| number >> bit & 1 == 1).map(|flag| flag.0.as_str());
            *value = Value::String(set.collect::<Vec<_>>().join(","));
        } else if let Some(name) = usize::try_from(number).ok().and_then(|i| self.values.get(i)) {
            *value = Value::String(name.clone());
        }
        budget.spend(value.weight() - 1)
    }
}
