//! Writing part of a value to a format, so that `read.rs` gives it back.

use super::number::word_for;
use super::probe::Found;
use super::{Step, TypeInfo, TypeName, TypeShape, Value};
use alloc::vec::Vec;
use serde::ser::{
    Serialize, SerializeMap, SerializeStruct, SerializeStructVariant, SerializeTuple,
    SerializeTupleStruct, SerializeTupleVariant, Serializer,
};

/// A value with its type, which knows the newtypes and tuples that a format such as RON marks.
pub(crate) struct Writer<'a> {
    ty: &'a TypeInfo,
    value: &'a Value,
    path: Vec<Step>,
    /// How many of the newtypes at `path` have been written.
    opened: usize,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(ty: &'a TypeInfo, value: &'a Value) -> Self {
        Self { ty, value, path: Vec::new(), opened: 0 }
    }

    fn part(&self, step: Step, value: &'a Value) -> Self {
        Self { path: [&self.path[..], &[step]].concat(), ..Self::new(self.ty, value) }
    }

    fn items(&self, items: &'a [Value]) -> impl ExactSizeIterator<Item = Self> {
        items.iter().enumerate().map(|(at, item)| self.part(Step::Index(at), item))
    }

    fn fields(
        &self,
        fields: &'a [(&'static str, Value)],
    ) -> impl Iterator<Item = (&'static str, Self)> {
        fields.iter().map(|(name, value)| (*name, self.part(Step::Field(name), value)))
    }

    /// Writes this value as the data of a variant. A self-describing format ignores the index.
    fn variant<S: Serializer>(
        &self,
        to: S,
        of: &'static str,
        name: &'static str,
    ) -> Result<S::Ok, S::Error> {
        match (self.ty.ask(&self.path).found.take(), self.value) {
            (Some(Found::UnitVariant), _) => to.serialize_unit_variant(of, 0, name),
            (Some(Found::Plain(TypeShape::Tuple(TypeName::Variant, _))), Value::Seq(items)) => {
                let mut tuple = to.serialize_tuple_variant(of, 0, name, items.len())?;
                self.items(items).try_for_each(|item| tuple.serialize_field(&item))?;
                tuple.end()
            }
            (Some(Found::Struct(TypeName::Variant, _)), Value::Struct(fields)) => {
                let mut record = to.serialize_struct_variant(of, 0, name, fields.len())?;
                self.fields(fields).try_for_each(|it| record.serialize_field(it.0, &it.1))?;
                record.end()
            }
            _ => to.serialize_newtype_variant(of, 0, name, self),
        }
    }
}

impl Serialize for Writer<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let answer = self.ty.ask(&self.path);
        if let Some(name) = answer.newtypes.take().get(self.opened) {
            let content = Self { path: self.path.clone(), opened: self.opened + 1, ..*self };
            return to.serialize_newtype_struct(name, &content);
        }
        let word = match *self.value {
            Value::F32(number) => word_for(number.into()),
            Value::F64(number) => word_for(number),
            _ => None,
        };
        match (answer.found.take(), self.value) {
            (Some(Found::Plain(TypeShape::F32 | TypeShape::F64)), _) => match word {
                Some(word) => to.serialize_str(word),
                None => self.value.serialize(to),
            },
            (Some(Found::Plain(TypeShape::Unit)), Value::Unit) => to.serialize_map(Some(0))?.end(),
            (Some(Found::Plain(TypeShape::Char)), Value::Text(text))
                if text.chars().count() == 1 =>
            {
                to.serialize_char(text.chars().next().unwrap_or_default())
            }
            (Some(Found::Plain(TypeShape::Option)), Value::Some(content)) => {
                to.serialize_some(&self.part(Step::Some, content))
            }
            (Some(Found::Plain(TypeShape::List)), Value::Seq(items)) => {
                to.collect_seq(self.items(items))
            }
            (Some(Found::Plain(TypeShape::Tuple(TypeName::Named(name), _))), Value::Seq(items)) => {
                let mut tuple = to.serialize_tuple_struct(name, items.len())?;
                self.items(items).try_for_each(|item| tuple.serialize_field(&item))?;
                tuple.end()
            }
            (Some(Found::Plain(TypeShape::Tuple(..))), Value::Seq(items)) => {
                let mut tuple = to.serialize_tuple(items.len())?;
                self.items(items).try_for_each(|item| tuple.serialize_element(&item))?;
                tuple.end()
            }
            (Some(Found::Struct(TypeName::Named(name), _)), Value::Struct(fields)) => {
                let mut record = to.serialize_struct(name, fields.len())?;
                self.fields(fields).try_for_each(|it| record.serialize_field(it.0, &it.1))?;
                record.end()
            }
            (Some(Found::Enum(TypeName::Named(of), _)), Value::Variant(name, data)) => {
                self.part(Step::Variant(name), data).variant(to, of, name)
            }
            (Some(Found::Map), Value::Map(entries)) if !self.ty.hides(&self.path) => to
                .collect_map(entries.iter().map(|(key, value)| {
                    (self.part(Step::Key(0), key), self.part(Step::Entry(0), value))
                })),
            _ => self.value.serialize(to),
        }
    }
}
