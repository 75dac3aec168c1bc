//! From a Rust value to [`Value`].

use super::{Value, ValueError};
use crate::Entity;
use crate::save::handle::is_entity;
use alloc::boxed::Box;
use alloc::vec::Vec;
use serde::Serialize;
use serde::ser;

type Result<T = Value> = core::result::Result<T, ValueError>;

pub(super) fn encode<T: Serialize + ?Sized>(value: &T) -> Result {
    value.serialize(Encoder)
}

struct Encoder;

macro_rules! scalars {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $type) -> Result {
            Ok(Value::$variant(value.into()))
        }
    )*};
}

impl ser::Serializer for Encoder {
    type Ok = Value;
    type Error = ValueError;
    type SerializeSeq = Unfinished<Value>;
    type SerializeTuple = Unfinished<Value>;
    type SerializeTupleStruct = Unfinished<Value>;
    type SerializeTupleVariant = Unfinished<Value>;
    type SerializeMap = Unfinished<(Value, Value)>;
    type SerializeStruct = Unfinished<(&'static str, Value)>;
    type SerializeStructVariant = Unfinished<(&'static str, Value)>;

    scalars! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => Int,
        serialize_i16(i16) => Int,
        serialize_i32(i32) => Int,
        serialize_i64(i64) => Int,
        serialize_i128(i128) => Int,
        serialize_u8(u8) => Int,
        serialize_u16(u16) => Int,
        serialize_u32(u32) => Int,
        serialize_u64(u64) => Int,
        serialize_f32(f32) => F32,
        serialize_f64(f64) => F64,
        serialize_char(char) => Text,
        serialize_str(&str) => Text,
        serialize_bytes(&[u8]) => Bytes,
    }

    fn serialize_u128(self, value: u128) -> Result {
        Ok(value.try_into().map_or(Value::Huge(value), Value::Int))
    }

    fn serialize_none(self) -> Result {
        Ok(Value::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        Ok(Value::Some(Box::new(encode(value)?)))
    }

    fn serialize_unit(self) -> Result {
        Ok(Value::Unit)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result {
        Ok(Value::Unit)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result {
        Ok(Value::variant(variant, Value::Unit))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result {
        let content = encode(value)?;
        let handle = match content {
            Value::Int(bits) if is_entity(name) => bits.try_into().ok().and_then(Entity::from_bits),
            _ => None,
        };
        Ok(handle.map_or(content, Value::Entity))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result {
        Ok(Value::variant(variant, encode(value)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq> {
        Unfinished::of(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeTuple> {
        Unfinished::of(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self::SerializeTuple> {
        Unfinished::of(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTuple> {
        Unfinished::of(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap> {
        Unfinished::of(None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self::SerializeStruct> {
        Unfinished::of(None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStruct> {
        Unfinished::of(Some(variant))
    }
}

/// The parts of a value so far.
struct Unfinished<T> {
    variant: Option<&'static str>,
    parts: Vec<T>,
}

impl<T> Unfinished<T> {
    fn of(variant: Option<&'static str>) -> Result<Self> {
        Ok(Self { variant, parts: Vec::new() })
    }

    fn push(&mut self, part: T) -> Result<()> {
        self.parts.push(part);
        Ok(())
    }

    fn finish(self, whole: fn(Vec<T>) -> Value) -> Result {
        let data = whole(self.parts);
        Ok(match self.variant {
            Some(name) => Value::variant(name, data),
            None => data,
        })
    }
}

macro_rules! sequences {
    ($($trait:ident::$method:ident),*) => {$(
        impl ser::$trait for Unfinished<Value> {
            type Ok = Value;
            type Error = ValueError;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.push(encode(value)?)
            }

            fn end(self) -> Result {
                self.finish(Value::Seq)
            }
        }
    )*};
}

sequences!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

macro_rules! structs {
    ($($trait:ident),*) => {$(
        impl ser::$trait for Unfinished<(&'static str, Value)> {
            type Ok = Value;
            type Error = ValueError;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
                self.push((name, encode(value)?))
            }

            fn skip_field(&mut self, name: &'static str) -> Result<()> {
                self.push((name, Value::Absent))
            }

            fn end(self) -> Result {
                self.finish(Value::Struct)
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Unfinished<(Value, Value)> {
    type Ok = Value;
    type Error = ValueError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.push((encode(key)?, Value::Unit))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.parts.last_mut().ok_or_else(|| ValueError::new("a value before its key"))?.1 =
            encode(value)?;
        Ok(())
    }

    fn end(self) -> Result {
        self.finish(Value::Map)
    }
}
