//! From [`Data`] to a Rust value.

use super::{Data, DataError};
use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

type Result<T> = std::result::Result<T, DataError>;

pub(crate) fn decode<T: DeserializeOwned>(data: &Data) -> Result<T> {
    T::deserialize(data)
}

impl<'de> IntoDeserializer<'de, DataError> for &Data {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &Data {
    type Error = DataError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Data::Unit | Data::Absent => visitor.visit_unit(),
            Data::Bool(value) => visitor.visit_bool(*value),
            Data::Int(value) => match (u64::try_from(*value), i64::try_from(*value)) {
                (Ok(value), _) => visitor.visit_u64(value),
                (_, Ok(value)) => visitor.visit_i64(value),
                _ => visitor.visit_i128(*value),
            },
            Data::Huge(value) => visitor.visit_u128(*value),
            Data::F32(value) => visitor.visit_f32(*value),
            Data::F64(value) => visitor.visit_f64(*value),
            Data::Text(text) => visitor.visit_str(text),
            Data::Bytes(bytes) => visitor.visit_bytes(bytes),
            Data::Entity(bits) => visitor.visit_u64(*bits),
            Data::None => visitor.visit_none(),
            Data::Some(inner) => visitor.visit_some(&**inner),
            Data::Seq(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Data::Map(entries) => visitor
                .visit_map(MapDeserializer::new(entries.iter().map(|(key, value)| (key, value)))),
            Data::Struct(fields) => visitor.visit_map(Fields::new(fields.iter())),
            Data::Variant(name, payload) if **payload == Data::Unit => visitor.visit_str(name),
            Data::Variant(name, payload) => {
                visitor.visit_map(MapDeserializer::new([(*name, &**payload)].into_iter()))
            }
            Data::Unset(message) => Err(DataError::new(message)),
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
        match self {
            // A `skip_deserializing` field is written, but must not be offered back.
            Data::Struct(fields) => visitor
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
        match self {
            Data::Variant(name, payload) => visitor.visit_enum(Variant { name, payload }),
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

type Field = (&'static str, Data);

struct Fields<'a, I> {
    rest: I,
    current: Option<&'a Field>,
}

impl<I> Fields<'_, I> {
    fn new(rest: I) -> Self {
        Self { rest, current: None }
    }
}

impl<'de, 'a, I: Iterator<Item = &'a Field>> de::MapAccess<'de> for Fields<'a, I> {
    type Error = DataError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.current = self.rest.find(|field| !matches!(field.1, Data::Absent));
        self.current.map(|field| seed.deserialize(StrDeserializer::new(field.0))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (name, value) = self.current.ok_or_else(|| DataError::new("a value before its key"))?;
        seed.deserialize(value).map_err(|error| error.within(name))
    }
}

struct Variant<'a> {
    name: &'static str,
    payload: &'a Data,
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = DataError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<DataError>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = DataError;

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
