//! The one tree that XML and JSON properties are both read into.

use crate::Color;
use crate::limits::text_weight;
use crate::paths::Origin;
use crate::problem::quote;
use serde::{Serialize, Serializer};
use std::sync::Arc;

/// The value of a custom property. It serialises as plain data, without its type.
///
/// An enum is a [`String`](Self::String) or an [`Int`](Self::Int), as the project stores it.
/// JSON maps leave out the types of class members, so without a project a member's `1.0` is an
/// `Int` and its colour a `String`. The `as_` methods allow for that.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `bool` property.
    Bool(bool),
    /// An `int` property.
    Int(i64),
    /// A `float` property.
    Float(f64),
    /// A `string` property.
    String(String),
    /// A `color` property, or `None` while it is unset.
    Color(Option<Color>),
    /// A `file` property, relative to the map's folder or to [another](crate::Source::paths_from).
    File(String),
    /// An `object` property: an object's id, or 0 for none.
    Object(u32),
    /// A `list` property.
    List(Vec<Value>),
    /// A property whose type is a class.
    Class(Box<Class>),
}

/// The value of a property whose type is a class.
#[derive(Clone, Debug, Default)]
pub struct Class {
    /// The name of the class. It is empty if neither the map nor the project gives it.
    pub name: String,
    /// The members that are set, and the project's defaults for the others.
    pub members: Properties,
    /// The file that holds this value, unless that is the map and its paths stay as they are.
    pub(crate) origin: Option<Arc<Origin>>,
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.members == other.members
    }
}

impl Value {
    /// The value of a `bool`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The value of an `int`.
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    /// The value of a `float` or an `int`.
    pub fn as_float(&self) -> Option<f64> {
        match *self {
            Self::Float(value) => Some(value),
            Self::Int(value) => Some(value as f64),
            _ => None,
        }
    }

    /// The text of a `string` or a `file`.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) | Self::File(text) = self { Some(text) } else { None }
    }

    /// A colour that is set.
    pub fn as_color(&self) -> Option<Color> {
        match self {
            Self::Color(color) => *color,
            Self::String(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// The id of the object that this refers to, if it refers to one.
    pub fn as_object(&self) -> Option<u32> {
        match *self {
            Self::Object(id) => Some(id),
            _ => self.whole().and_then(|id| id.try_into().ok()),
        }
        .filter(|&id| id != 0)
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The members of a class.
    pub fn as_class(&self) -> Option<&Properties> {
        if let Self::Class(class) = self { Some(&class.members) } else { None }
    }

    /// An `int`, or a `float` that has no fraction, as scripts often write one.
    pub(crate) fn whole(&self) -> Option<i64> {
        match *self {
            Self::Float(value) if value.fract() == 0.0 && value.abs() < 9e15 => Some(value as i64),
            _ => self.as_int(),
        }
    }

    pub(crate) fn class(name: impl Into<String>, members: Properties) -> Self {
        Self::Class(Box::new(Class { name: name.into(), members, origin: None }))
    }

    /// Words for this value in a message.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Bool(value) => format!("the bool {value}"),
            Self::Int(value) => format!("the int {value}"),
            Self::Float(value) => format!("the float {value:?}"),
            Self::String(text) => format!("the string {}", quote(text)),
            Self::Color(_) => "a colour".into(),
            Self::File(path) => format!("the file {}", quote(path)),
            Self::Object(id) => format!("a reference to object {id}"),
            Self::List(_) => "a list".into(),
            Self::Class(_) => "a class".into(),
        }
    }

    /// What a copy costs, in values.
    pub(crate) fn weight(&self) -> usize {
        1 + match self {
            Self::String(text) | Self::File(text) => text_weight(text),
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Class(class) => text_weight(&class.name) + class.members.weight(),
            _ => 0,
        }
    }

    /// Marks the value with the file that it comes from, and restates its paths.
    pub(crate) fn set_origin(&mut self, origin: &Arc<Origin>) {
        match self {
            Self::File(path) => *path = origin.rebase(path),
            Self::List(items) => items.iter_mut().for_each(|item| item.set_origin(origin)),
            Self::Class(class) => {
                class.origin = Some(origin.clone());
                class.members.set_origin(origin);
            }
            _ => {}
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => value.serialize(serializer),
            Self::Int(value) => value.serialize(serializer),
            Self::Float(value) => value.serialize(serializer),
            Self::String(text) | Self::File(text) => text.serialize(serializer),
            Self::Color(Some(color)) => serializer.collect_str(color),
            Self::Color(None) => "".serialize(serializer),
            Self::Object(id) => id.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Class(class) => class.members.serialize(serializer),
        }
    }
}

/// Named values, in the order of their names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(crate) Vec<Property>);

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub name: String,
    pub value: Value,
    /// The custom enum that the value belongs to.
    pub enum_name: Option<Box<str>>,
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}

impl Property {
    pub fn weight(&self) -> usize {
        let enum_name = self.enum_name.as_deref().unwrap_or("");
        text_weight(&self.name) + text_weight(enum_name) + self.value.weight()
    }
}

impl Properties {
    /// The value with this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.property(name).map(|property| &property.value)
    }

    /// Every name and value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|property| (property.name.as_str(), &property.value))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn sorted(mut properties: Vec<Property>) -> Self {
        properties.sort_by(|a, b| a.name.cmp(&b.name));
        Self(properties)
    }

    pub(crate) fn property(&self, name: &str) -> Option<&Property> {
        let index = self.0.binary_search_by(|property| property.name.as_str().cmp(name)).ok()?;
        Some(&self.0[index])
    }

    /// Adds those of `lower` whose names are not here yet. Each value is taken whole.
    pub(crate) fn inherit(&mut self, lower: &Self) {
        let inherited: Vec<_> =
            lower.0.iter().filter(|p| self.property(&p.name).is_none()).cloned().collect();
        if !inherited.is_empty() {
            self.0.extend(inherited);
            *self = Self::sorted(std::mem::take(&mut self.0));
        }
    }

    pub(crate) fn weight(&self) -> usize {
        self.0.iter().map(Property::weight).sum()
    }

    pub(crate) fn set_origin(&mut self, origin: &Arc<Origin>) {
        self.0.iter_mut().for_each(|property| property.value.set_origin(origin));
    }
}

impl Serialize for Properties {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
