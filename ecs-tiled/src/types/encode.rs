//! From a Rust value to [`Data`].

use super::{Data, DataError};
use serde::Serialize;
use serde::ser;

type Result<T = Data> = std::result::Result<T, DataError>;

pub(crate) fn encode<T: Serialize + ?Sized>(value: &T) -> Result {
    value.serialize(Encoder)
}

struct Encoder;

macro_rules! scalars {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $type) -> Result {
            Ok(Data::$variant(value.into()))
        }
    )*};
}

impl ser::Serializer for Encoder {
    type Ok = Data;
    type Error = DataError;
    type SerializeSeq = Parts<Data>;
    type SerializeTuple = Parts<Data>;
    type SerializeTupleStruct = Parts<Data>;
    type SerializeTupleVariant = Parts<Data>;
    type SerializeMap = Parts<(Data, Data)>;
    type SerializeStruct = Parts<(&'static str, Data)>;
    type SerializeStructVariant = Parts<(&'static str, Data)>;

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
        Ok(value.try_into().map_or(Data::Huge(value), Data::Int))
    }

    fn serialize_none(self) -> Result {
        Ok(Data::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        Ok(Data::Some(Box::new(encode(value)?)))
    }

    fn serialize_unit(self) -> Result {
        Ok(Data::Unit)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result {
        Ok(Data::Unit)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result {
        Ok(Data::variant(variant, Data::Unit))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result {
        Ok(match (name, encode(value)?) {
            ("Entity", Data::Int(bits)) => bits.try_into().map_or(Data::Int(bits), Data::Entity),
            (_, inner) => inner,
        })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result {
        Ok(Data::variant(variant, encode(value)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq> {
        Parts::of(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeTuple> {
        Parts::of(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self::SerializeTuple> {
        Parts::of(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTuple> {
        Parts::of(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap> {
        Parts::of(None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self::SerializeStruct> {
        Parts::of(None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStruct> {
        Parts::of(Some(variant))
    }
}

/// The parts of a value so far.
struct Parts<T> {
    variant: Option<&'static str>,
    parts: Vec<T>,
}

impl<T> Parts<T> {
    fn of(variant: Option<&'static str>) -> Result<Self> {
        Ok(Self { variant, parts: Vec::new() })
    }

    fn push(&mut self, part: T) -> Result<()> {
        self.parts.push(part);
        Ok(())
    }

    fn finish(self, whole: fn(Vec<T>) -> Data) -> Result {
        let data = whole(self.parts);
        Ok(match self.variant {
            Some(name) => Data::variant(name, data),
            None => data,
        })
    }
}

macro_rules! sequences {
    ($($trait:ident::$method:ident),*) => {$(
        impl ser::$trait for Parts<Data> {
            type Ok = Data;
            type Error = DataError;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.push(encode(value)?)
            }

            fn end(self) -> Result {
                self.finish(Data::Seq)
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
        impl ser::$trait for Parts<(&'static str, Data)> {
            type Ok = Data;
            type Error = DataError;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
                self.push((name, encode(value)?))
            }

            fn skip_field(&mut self, name: &'static str) -> Result<()> {
                self.push((name, Data::Absent))
            }

            fn end(self) -> Result {
                self.finish(Data::Struct)
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Parts<(Data, Data)> {
    type Ok = Data;
    type Error = DataError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.push((encode(key)?, Data::Unit))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.parts.last_mut().ok_or_else(|| DataError::new("a value before its key"))?.1 =
            encode(value)?;
        Ok(())
    }

    fn end(self) -> Result {
        self.finish(Data::Map)
    }
}
