//! A [`Value`] to and from a format, with no type to go by.

use super::Value;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, SerializeStruct, Serializer};

/// For showing a value. In JSON it looks as the Rust value does, and
/// [`TypeInfo::read`](super::TypeInfo::read) takes it back. A format that marks newtypes and tuples,
/// as RON does, gets neither.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unit | Self::Absent => to.serialize_unit(),
            Self::Bool(value) => to.serialize_bool(*value),
            Self::Int(value) => match (u64::try_from(*value), i64::try_from(*value)) {
                (_, Ok(value)) => to.serialize_i64(value),
                (Ok(value), _) => to.serialize_u64(value),
                _ => to.serialize_i128(*value),
            },
            Self::Huge(value) => to.serialize_u128(*value),
            Self::F32(value) => to.serialize_f32(*value),
            Self::F64(value) => to.serialize_f64(*value),
            Self::Text(text) => to.serialize_str(text),
            Self::Bytes(bytes) => to.serialize_bytes(bytes),
            Self::Entity(entity) => entity.serialize(to),
            Self::None => to.serialize_none(),
            Self::Some(content) => to.serialize_some(content),
            Self::Seq(items) => to.collect_seq(items),
            Self::Map(entries) => to.collect_map(entries.iter().map(|(key, value)| (key, value))),
            Self::Struct(fields) => {
                let mut given = fields.iter().filter(|field| field.1 != Self::Absent);
                let mut record = to.serialize_struct("Value", given.clone().count())?;
                given.try_for_each(|(name, value)| record.serialize_field(name, value))?;
                record.end()
            }
            Self::Variant(name, data) if **data == Self::Unit => {
                to.serialize_unit_variant("Value", 0, name)
            }
            Self::Variant(name, data) => to.serialize_newtype_variant("Value", 0, name, data),
            Self::Unset(cause) => Err(ser::Error::custom(cause)),
        }
    }
}

/// Reads whatever the format finds. A struct comes out as a map with text for keys.
#[derive(Clone, Copy)]
pub(super) enum Untyped {
    /// RON takes a name before a bracket for a struct's, and drops it.
    Direct,
    /// Through the buffer of serde's own enums, for which RON takes such a name for a variant's.
    Buffered,
}

#[derive(serde::Deserialize)]
#[serde(untagged)]
enum Buffer {
    Holding(#[serde(deserialize_with = "direct")] Value),
}

fn direct<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    deserializer.deserialize_any(Untyped::Direct)
}

impl<'de> DeserializeSeed<'de> for Untyped {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        match self {
            Self::Direct => direct(deserializer),
            Self::Buffered => Buffer::deserialize(deserializer).map(|Buffer::Holding(it)| it),
        }
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty),)*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Value, E> {
            Value::of(&value).map_err(E::custom)
        }
    )*};
}

impl<'de> Visitor<'de> for Untyped {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a plain value")
    }

    scalars! {
        visit_bool(bool),
        visit_i64(i64),
        visit_i128(i128),
        visit_u64(u64),
        visit_u128(u128),
        visit_f32(f32),
        visit_f64(f64),
        visit_str(&str),
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Value, E> {
        Ok(Value::Bytes(bytes.into()))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Unit)
    }

    fn visit_none<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_some<D: Deserializer<'de>>(self, content: D) -> Result<Value, D::Error> {
        Ok(Value::Some(Box::new(self.deserialize(content)?)))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, content: D) -> Result<Value, D::Error> {
        self.deserialize(content)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let items = core::iter::from_fn(|| seq.next_element_seed(self).transpose());
        items.collect::<Result<Vec<_>, _>>().map(Value::Seq)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let entries = core::iter::from_fn(|| map.next_entry_seed(Self::Direct, self).transpose());
        entries.collect::<Result<Vec<_>, _>>().map(Value::Map)
    }
}
