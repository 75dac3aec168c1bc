//! From [`Value`] to a Rust value.

use super::{Value, ValueError};
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

type Result<T> = core::result::Result<T, ValueError>;

#[derive(Clone, Copy)]
pub(super) struct Decoder<'a>(pub(super) &'a Value);

impl<'de> IntoDeserializer<'de, ValueError> for Decoder<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Decoder<'de> {
    type Error = ValueError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0.bare() {
            Value::Unit | Value::Absent => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Int(value) => match (u64::try_from(*value), i64::try_from(*value)) {
                (Ok(value), _) => visitor.visit_u64(value),
                (_, Ok(value)) => visitor.visit_i64(value),
                _ => visitor.visit_i128(*value),
            },
            Value::Huge(value) => visitor.visit_u128(*value),
            Value::F32(value) => visitor.visit_f32(*value),
            Value::F64(value) => visitor.visit_f64(*value),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Value::Entity(entity) => visitor.visit_u64(entity.to_bits()),
            Value::None => visitor.visit_none(),
            Value::Some(inner) => visitor.visit_some(Decoder(inner)),
            Value::Seq(items) => {
                SeqDeserializer::new(items.iter().map(Decoder)).deserialize_any(visitor)
            }
            Value::Map(entries) => visitor.visit_map(MapDeserializer::new(
                entries.iter().map(|(key, value)| (Decoder(key), Decoder(value))),
            )),
            Value::Struct(fields) => visitor.visit_map(Fields::new(fields.iter())),
            Value::Variant(name, payload) if **payload == Value::Unit => {
                visitor.visit_borrowed_str(name)
            }
            Value::Variant(name, payload) => {
                visitor.visit_map(MapDeserializer::new([(*name, Decoder(payload))].into_iter()))
            }
            Value::Unset(message) => Err(ValueError::new(message)),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.0.bare() {
            // A `skip_deserializing` field is written, but must not be offered back.
            Value::Struct(fields) => visitor
                .visit_map(Fields::new(fields.iter().filter(|field| names.contains(&field.0)))),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.0.bare() {
            Value::Variant(name, payload) => {
                visitor.visit_enum(Variant { name, payload: Decoder(payload) })
            }
            // The two ways in which a format spells a variant, if it was read without its type.
            Value::Text(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Value::Map(entries) => match &entries[..] {
                [(Value::Text(name), payload)] => {
                    visitor.visit_enum(Variant { name, payload: Decoder(payload) })
                }
                _ => self.deserialize_any(visitor),
            },
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0.bare() {
            Value::None | Value::Unit | Value::Absent => visitor.visit_none(),
            Value::Some(content) => visitor.visit_some(Decoder(content)),
            _ => visitor.visit_some(self),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

type Field = (&'static str, Value);

struct Fields<'a, I> {
    rest: I,
    current: Option<&'a Field>,
}

impl<I> Fields<'_, I> {
    fn new(rest: I) -> Self {
        Self { rest, current: None }
    }
}

impl<'de, I: Iterator<Item = &'de Field>> de::MapAccess<'de> for Fields<'de, I> {
    type Error = ValueError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.current = self.rest.find(|field| !matches!(field.1, Value::Absent));
        self.current
            .map(|field| seed.deserialize(BorrowedStrDeserializer::new(field.0)))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (name, value) =
            self.current.ok_or_else(|| ValueError::new("a value before its key"))?;
        seed.deserialize(Decoder(value)).map_err(|error| error.within(name))
    }
}

struct Variant<'a> {
    name: &'a str,
    payload: Decoder<'a>,
}

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = ValueError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<ValueError>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de> {
    type Error = ValueError;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.payload).map_err(|error| error.within(self.name))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.payload.deserialize_any(visitor).map_err(|error| error.within(self.name))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.payload.deserialize_struct("", names, visitor).map_err(|error| error.within(self.name))
    }
}
