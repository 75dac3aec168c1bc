//! From a Rust value to [`Value`].

use super::marks::Mark;
use super::{Value, ValueError};
use crate::save::handle::is_entity;
use crate::{Cursor, Entity};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::type_name;
use serde::Serialize;
use serde::ser;

type Result<T = Value> = core::result::Result<T, ValueError>;

/// How much a [`Value`] says of the Rust value. This is the serializer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    Plain,
    /// With [`Mark`]s.
    Marked,
    /// Only to compare. It also has the name of each type, which tells most untagged variants apart,
    /// and a flattened struct is in order of name, since it may hold a hash map.
    Typed,
}

impl Detail {
    pub(crate) fn encode<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn mark(self, mark: Option<Mark>, value: Value) -> Value {
        match mark {
            Some(mark) if self != Self::Plain => value.with_mark(mark),
            _ => value,
        }
    }

    fn name(self, name: &'static str, value: Value) -> Result {
        Ok(if self == Self::Typed { Value::variant(name, value) } else { value })
    }

    /// A derived `Serialize` gives a field as the field's own type, so only a tag is a bare `str`.
    fn field<T: Serialize + ?Sized>(self, value: &T) -> Result {
        let mark = match type_name::<T>() {
            "str" => Some(Mark::Tag),
            name => name.ends_with("::AdjacentlyTaggedEnumVariant").then_some(Mark::AdjacentTag),
        };
        Ok(self.mark(mark, self.encode(value)?))
    }

    fn begin<T>(self, owner: Owner, mark: Option<Mark>) -> Result<Unfinished<T>> {
        Ok(Unfinished { detail: self, owner, mark, parts: Vec::new() })
    }
}

/// The name of a collection, without its path and its parameters.
fn collection<C>() -> &'static str {
    let path = type_name::<C>().split('<').next().unwrap_or_default();
    path.rsplit(':').next().unwrap_or_default()
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $type) -> Result {
            self.name(stringify!($type), Value::$variant(value.into()))
        }
    )*};
}

impl ser::Serializer for Detail {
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
        self.name("u128", value.try_into().map_or(Value::Huge(value), Value::Int))
    }

    fn serialize_none(self) -> Result {
        Ok(Value::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        Ok(Value::Some(Box::new(self.encode(value)?)))
    }

    fn serialize_unit(self) -> Result {
        Ok(Value::Unit)
    }

    fn serialize_unit_struct(self, name: &'static str) -> Result {
        self.name(name, Value::Unit)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result {
        Ok(Value::variant(variant, Value::Unit))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result {
        if is_entity(name)
            && let Value::Int(bits) = Self::Plain.encode(value)?
            && let Some(entity) = bits.try_into().ok().and_then(Entity::from_bits)
        {
            return Ok(Value::Entity(entity));
        }
        self.name(name, self.encode(value)?)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result {
        Ok(Value::variant(variant, self.encode(value)?))
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result {
        let mut items = items.into_iter().map(|it| self.encode(&it)).collect::<Result<Vec<_>>>()?;
        let name = collection::<I>();
        if name == "HashSet" {
            items.sort_by(Value::order);
        }
        Ok(self.mark(name.ends_with("Set").then_some(Mark::Set), Value::Seq(items)))
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Result {
        let entry = |(key, value)| Ok((self.encode(&key)?, self.encode(&value)?));
        let mut entries = entries.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
        if collection::<I>() == "HashMap" {
            entries.sort_by(|a, b| a.0.order(&b.0));
        }
        Ok(Value::Map(entries))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq> {
        self.begin(Owner::Nobody, None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeTuple> {
        self.begin(Owner::Nobody, Some(Mark::Tuple))
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Self::SerializeTuple> {
        self.begin(Owner::Struct(name), Some(Mark::Tuple))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTuple> {
        self.begin(Owner::Variant(variant), Some(Mark::Tuple))
    }

    /// A true map knows its length, or comes through `collect_map`.
    fn serialize_map(self, len: Option<usize>) -> Result<Self::SerializeMap> {
        self.begin(Owner::Nobody, len.is_none().then_some(Mark::Flattened))
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Self::SerializeStruct> {
        self.begin(Owner::Struct(name), Cursor::is_named(name).then_some(Mark::Cursor))
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStruct> {
        self.begin(Owner::Variant(variant), None)
    }
}

enum Owner {
    Nobody,
    Struct(&'static str),
    Variant(&'static str),
}

/// The parts of a value so far.
pub(crate) struct Unfinished<T> {
    detail: Detail,
    owner: Owner,
    mark: Option<Mark>,
    parts: Vec<T>,
}

impl<T> Unfinished<T> {
    fn push(&mut self, part: T) -> Result<()> {
        self.parts.push(part);
        Ok(())
    }

    fn finish(self, whole: fn(Vec<T>) -> Value) -> Result {
        let data = self.detail.mark(self.mark, whole(self.parts));
        match self.owner {
            Owner::Nobody => Ok(data),
            Owner::Struct(name) => self.detail.name(name, data),
            Owner::Variant(name) => Ok(Value::variant(name, data)),
        }
    }
}

macro_rules! sequences {
    ($($trait:ident::$method:ident),*) => {$(
        impl ser::$trait for Unfinished<Value> {
            type Ok = Value;
            type Error = ValueError;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.push(self.detail.encode(value)?)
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
                self.push((name, self.detail.field(value)?))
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
        self.push((self.detail.encode(key)?, Value::Unit))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.parts.last_mut().ok_or_else(|| ValueError::new("a value before its key"))?.1 =
            self.detail.field(value)?;
        Ok(())
    }

    fn end(mut self) -> Result {
        if self.detail == Detail::Typed && self.mark == Some(Mark::Flattened) {
            self.parts.sort_by(|a, b| a.0.order(&b.0));
        }
        self.finish(Value::Map)
    }
}
