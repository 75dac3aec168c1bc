//! Reading part of a value from a format.
//!
//! The type's shape drives the format, as its `Deserialize` would, because RON cannot be read
//! without types. Unlike `Deserialize`, this lets a struct give only some of its fields.

use super::error::path_text;
use super::number::Number;
use super::probe::Found;
use super::untyped::Untyped;
use super::{Spelling, Step, TypeInfo, TypeName, TypeShape, Value, ValueError};
use crate::Entity;
use crate::save::suggest::unknown_name;
use crate::save::{FieldName, REPEATED};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

impl TypeInfo {
    /// Reads a value of this type from a self-describing format. A struct in it may give only some of
    /// its fields, which suits [`set_value`](crate::ByName::set_value).
    ///
    /// Fails on a wrong type, and on a field or variant that the type does not have.
    pub fn read<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<Value, ValueError> {
        let mut reader = Reader::new(self);
        let value = reader.deserialize(deserializer);
        value.map_err(|error| ValueError::new(error).within(&reader.place()))
    }

    /// The true name of a field of the struct at `path`. `None` if serde writes the field but never
    /// reads it, so that a value can be given back as it was written.
    fn field_named(
        &self,
        path: &[Step],
        fields: &[Spelling],
        given: &str,
    ) -> Result<Option<&'static str>, String> {
        if let Some(field) = fields.iter().find(|field| field.answers_to(given)) {
            return Ok(Some(field.name));
        }
        match self.written(path) {
            Some(Value::Struct(written)) if written.iter().any(|it| it.0 == given) => Ok(None),
            _ => Err(unknown_name("field", given, fields.iter().map(|field| field.name))),
        }
    }
}

/// An error leaves `path` where it was, so the format's own error, with its line, stays untouched.
pub(crate) struct Reader<'t> {
    ty: &'t TypeInfo,
    path: Vec<Step>,
    /// The name that was refused.
    stray: Option<String>,
    /// How to read the parts of a type that hides them.
    hidden: Untyped,
}

impl<'t> Reader<'t> {
    pub(crate) fn new(ty: &'t TypeInfo) -> Self {
        Self { ty, path: Vec::new(), stray: None, hidden: Untyped::Direct }
    }

    /// For text that the type itself has written.
    pub(crate) fn as_the_type_would(ty: &'t TypeInfo) -> Self {
        Self { hidden: Untyped::Buffered, ..Self::new(ty) }
    }

    /// Where the read failed.
    pub(crate) fn place(&self) -> String {
        path_text(&self.path, self.stray.as_deref())
    }

    fn part<T, E>(
        &mut self,
        step: Step,
        read: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        self.path.push(step);
        let part = read(self)?;
        self.path.pop();
        Ok(part)
    }

    fn refuse<E: de::Error>(&mut self, name: String, cause: impl fmt::Display) -> E {
        self.stray = Some(name);
        E::custom(cause)
    }

    fn node(&mut self) -> Node<'_, 't> {
        let answer = self.ty.ask(&self.path);
        Node { reader: self, newtypes: answer.newtypes.take(), found: answer.found.take() }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.node().read(deserializer)
    }
}

/// What the type expects at the reader's path.
struct Node<'r, 't> {
    reader: &'r mut Reader<'t>,
    /// Those that the format has yet to open.
    newtypes: Vec<&'static str>,
    found: Option<Found>,
}

impl Node<'_, '_> {
    fn read<'de, D: Deserializer<'de>>(mut self, from: D) -> Result<Value, D::Error> {
        if !self.newtypes.is_empty() {
            return from.deserialize_newtype_struct(self.newtypes.remove(0), self);
        }
        // A key is text in most formats, and is parsed only if its type is asked for.
        let is_key = matches!(self.reader.path.last(), Some(Step::Key(_)));
        match self.found {
            Some(Found::Plain(TypeShape::Unit)) => from.deserialize_any(Nothing),
            Some(Found::Plain(TypeShape::Bool)) => bool::deserialize(from).map(Value::Bool),
            Some(Found::Plain(TypeShape::Int(integer))) => match integer.name {
                "u128" => from.deserialize_u128(Number::Whole(integer)),
                "i128" => from.deserialize_i128(Number::Whole(integer)),
                "u64" if is_key => from.deserialize_u64(Number::Whole(integer)),
                _ if is_key => from.deserialize_i64(Number::Whole(integer)),
                _ => from.deserialize_any(Number::Whole(integer)),
            },
            Some(Found::Plain(TypeShape::F32)) if is_key => from.deserialize_f64(Number::F32),
            Some(Found::Plain(TypeShape::F64)) if is_key => from.deserialize_f64(Number::F64),
            Some(Found::Plain(TypeShape::F32)) => from.deserialize_any(Number::F32),
            Some(Found::Plain(TypeShape::F64)) => from.deserialize_any(Number::F64),
            Some(Found::Plain(TypeShape::Char)) => {
                char::deserialize(from).map(|letter| Value::Text(letter.into()))
            }
            Some(Found::Plain(TypeShape::String | TypeShape::Path) | Found::Identifier) => {
                String::deserialize(from).map(Value::Text)
            }
            Some(Found::Plain(TypeShape::Bytes)) => from.deserialize_byte_buf(Untyped::Direct),
            Some(Found::Plain(TypeShape::Entity)) => Entity::deserialize(from).map(Value::Entity),
            Some(Found::Plain(TypeShape::Option)) => from.deserialize_option(self),
            Some(Found::Plain(TypeShape::List)) => from.deserialize_seq(self),
            Some(Found::Plain(TypeShape::Tuple(TypeName::Named(name), len))) => {
                from.deserialize_tuple_struct(name, len, self)
            }
            Some(Found::Plain(TypeShape::Tuple(_, len))) => from.deserialize_tuple(len, self),
            Some(Found::Map) => from.deserialize_map(self),
            Some(Found::Struct(TypeName::Named(name), fields)) => {
                from.deserialize_struct(name, fields, self)
            }
            Some(Found::Enum(TypeName::Named(name), variants)) => {
                from.deserialize_enum(name, variants, self)
            }
            _ if self.is_untagged() => self.reader.hidden.deserialize(from),
            _ => from.deserialize_any(self.reader.hidden),
        }
    }

    /// An untagged enum first reads the whole value into a type of serde's own.
    fn is_untagged(&self) -> bool {
        self.reader
            .ty
            .rust_types(&self.reader.path)
            .last()
            .is_some_and(|it| it.starts_with("serde"))
    }

    fn shape(&self) -> TypeShape {
        self.reader.ty.shape_of(self.found.clone(), &self.reader.path)
    }

    fn variant_data<'de, A: VariantAccess<'de>>(self, data: A) -> Result<Value, A::Error> {
        match self.found {
            Some(Found::UnitVariant) => data.unit_variant().map(|()| Value::Unit),
            Some(Found::Plain(TypeShape::Tuple(TypeName::Variant, len))) => {
                data.tuple_variant(len, self)
            }
            Some(Found::Struct(TypeName::Variant, fields)) => data.struct_variant(fields, self),
            _ => data.newtype_variant_seed(self.reader),
        }
    }
}

impl<'de> Visitor<'de> for Node<'_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shape() {
            TypeShape::List => f.write_str("a list"),
            TypeShape::Tuple(_, len) => write!(f, "a list of {len}"),
            TypeShape::Map | TypeShape::Flattened => f.write_str("a map"),
            TypeShape::Struct(_, parts) | TypeShape::Enum(_, parts) => {
                let is_enum = matches!(self.found, Some(Found::Enum(..)));
                let names: Vec<_> = parts.iter().map(|part| part.name).collect();
                let some = if is_enum { "one of" } else { "some of the fields" };
                write!(f, "{some} `{}`", names.join("`, `"))
            }
            _ => f.write_str("a value"),
        }
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, content: D) -> Result<Value, D::Error> {
        self.read(content)
    }

    fn visit_none<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_some<D: Deserializer<'de>>(self, content: D) -> Result<Value, D::Error> {
        let content = self.reader.part(Step::Some, |reader| reader.deserialize(content))?;
        Ok(Value::Some(Box::new(content)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let (shape, mut items) = (self.shape(), Vec::new());
        let step = |index: usize| match &shape {
            TypeShape::Struct(_, fields) if index < fields.len() => Step::Field(fields[index].name),
            _ => Step::Index(index),
        };
        while let Some(item) =
            self.reader.part(step(items.len()), |it| seq.next_element_seed(it))?
        {
            items.push(item);
        }
        match shape {
            TypeShape::Struct(_, fields) if fields.len() == items.len() => {
                Ok(Value::Struct(fields.iter().map(|field| field.name).zip(items).collect()))
            }
            TypeShape::Tuple(_, len) if len == items.len() => Ok(Value::Seq(items)),
            TypeShape::List => Ok(Value::Seq(items)),
            _ => Err(de::Error::invalid_length(items.len(), &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        match self.shape() {
            TypeShape::Struct(_, known) => {
                let (reader, mut fields) = (self.reader, Vec::new());
                while let Some(FieldName(given)) = map.next_key()? {
                    match reader.ty.field_named(&reader.path, &known, &given) {
                        Ok(Some(name)) if fields.iter().any(|(other, _)| *other == name) => {
                            return Err(reader.refuse(given, REPEATED));
                        }
                        Ok(Some(name)) => {
                            let value =
                                reader.part(Step::Field(name), |it| map.next_value_seed(it));
                            fields.push((name, value?));
                        }
                        Ok(None) => _ = map.next_value::<IgnoredAny>()?,
                        Err(cause) => return Err(reader.refuse(given, cause)),
                    }
                }
                Ok(Value::Struct(fields))
            }
            TypeShape::Map => {
                let (reader, mut entries) = (self.reader, Vec::new());
                while let Some(key) =
                    reader.part(Step::Key(entries.len()), |it| map.next_key_seed(it))?
                {
                    let value =
                        reader.part(Step::Entry(entries.len()), |it| map.next_value_seed(it));
                    entries.push((key, value?));
                }
                Ok(Value::Map(entries))
            }
            TypeShape::Flattened => self.reader.hidden.visit_map(map),
            _ => Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
        }
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Value, A::Error> {
        let TypeShape::Enum(_, known) = self.shape() else {
            return Err(de::Error::invalid_type(de::Unexpected::Enum, &self));
        };
        let (FieldName(given), data) = access.variant()?;
        let Some(name) = known.iter().find(|it| it.answers_to(&given)).map(|it| it.name) else {
            let cause = unknown_name("variant", &given, known.iter().map(|it| it.name));
            return Err(self.reader.refuse(given, cause));
        };
        let data = self.reader.part(Step::Variant(name), |it| it.node().variant_data(data))?;
        Ok(Value::variant(name, data))
    }
}

/// Reads a value that holds nothing. TOML has no `null`, so an empty map or list will do.
struct Nothing;

impl<'de> Visitor<'de> for Nothing {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`{}`, since it holds nothing")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Unit)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let more = |IgnoredAny| Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        seq.next_element()?.map_or(Ok(Value::Unit), more)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let more = |IgnoredAny| Err(de::Error::invalid_type(de::Unexpected::Map, &self));
        map.next_key()?.map_or(Ok(Value::Unit), more)
    }
}
