//! The serializer.

use super::{Form, tag};
use crate::replication::bytes::{Fault, Reader, put_bytes, put_number};
use ecs_core::Entity;
use serde::ser::{self, Serialize, Serializer};

type Outcome<T = ()> = Result<T, Fault>;
type Name = &'static str;

#[derive(Default)]
pub(super) struct Writer {
    pub(super) form: Form,
    pub(super) bytes: Vec<u8>,
    pub(super) handles: Vec<(usize, Entity)>,
}

impl Writer {
    #[inline]
    pub(super) fn write(&mut self, value: &impl Serialize, form: Form) -> Outcome {
        self.form = form;
        self.bytes.clear();
        self.handles.clear();
        value.serialize(self)
    }

    /// Writes a tag in the named form, and nothing in the other.
    #[inline]
    fn tag(&mut self, tag: u8) -> &mut Vec<u8> {
        if self.form == Form::Named {
            self.bytes.push(tag);
        }
        &mut self.bytes
    }

    #[inline]
    fn name(&mut self, name: Name) {
        if self.form == Form::Named {
            put_bytes(self.tag(tag::TEXT), name.as_bytes());
        }
    }

    /// Starts a list or a map whose length the type does not tell.
    fn open_counted(&mut self, tag: u8, len: Option<usize>) -> Outcome<Parts<'_>> {
        match (self.form, len) {
            (Form::Named, _) => {}
            (Form::Positional, Some(len)) => put_number(&mut self.bytes, len as u64),
            (Form::Positional, None) => return Err(Fault::new("its length is not known")),
        }
        self.open(tag, 1)
    }

    #[inline]
    fn open(&mut self, tag: u8, ends: usize) -> Outcome<Parts<'_>> {
        self.tag(tag);
        Ok(Parts { writer: self, ends })
    }

    /// In the named form a variant with data is a map of one entry, which the caller ends.
    fn variant(&mut self, index: u32, name: Name) -> &mut Self {
        self.tag(tag::MAP);
        self.choice(index, name);
        self
    }

    fn choice(&mut self, index: u32, name: Name) {
        match self.form {
            Form::Positional => put_number(&mut self.bytes, index.into()),
            Form::Named => self.name(name),
        }
    }

    /// `bits` is what an `Entity` holds. It is read back from the bytes, and taken out of them.
    fn handle(&mut self, bits: &(impl Serialize + ?Sized)) -> Outcome {
        let place = self.tag(tag::HANDLE).len();
        let form = std::mem::replace(&mut self.form, Form::Positional);
        bits.serialize(&mut *self)?;
        let handle = Entity::from_bits(Reader(&self.bytes[place..]).number()?);
        self.form = form;
        self.bytes.truncate(place);
        self.bytes.push(0);
        self.handles.push((place, handle.unwrap_or(Entity::DANGLING)));
        Ok(())
    }
}

macro_rules! widened {
    ($($method:ident($type:ty) => $wide:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Outcome {
            self.$wide(value.into())
        }
    )*};
}

macro_rules! fixed_width {
    ($($method:ident($type:ty) => $tag:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Outcome {
            self.tag(tag::$tag).extend_from_slice(&value.to_le_bytes());
            Ok(())
        }
    )*};
}

impl<'a> Serializer for &'a mut Writer {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Parts<'a>;
    type SerializeTuple = Parts<'a>;
    type SerializeTupleStruct = Parts<'a>;
    type SerializeTupleVariant = Parts<'a>;
    type SerializeMap = Parts<'a>;
    type SerializeStruct = Parts<'a>;
    type SerializeStructVariant = Parts<'a>;

    widened! {
        serialize_u16(u16) => serialize_u64,
        serialize_u32(u32) => serialize_u64,
        serialize_i8(i8) => serialize_i64,
        serialize_i16(i16) => serialize_i64,
        serialize_i32(i32) => serialize_i64,
    }

    fixed_width! {
        serialize_u128(u128) => U128,
        serialize_i128(i128) => I128,
        serialize_f32(f32) => F32,
        serialize_f64(f64) => F64,
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Outcome {
        self.tag(tag::BOOL).push(value.into());
        Ok(())
    }

    #[inline]
    fn serialize_u8(self, value: u8) -> Outcome {
        match self.form {
            Form::Positional => self.bytes.push(value),
            Form::Named => put_number(self.tag(tag::UNSIGNED), value.into()),
        }
        Ok(())
    }

    #[inline]
    fn serialize_u64(self, value: u64) -> Outcome {
        put_number(self.tag(tag::UNSIGNED), value);
        Ok(())
    }

    /// The sign goes in the lowest bit, so that a small negative number is short.
    #[inline]
    fn serialize_i64(self, value: i64) -> Outcome {
        put_number(self.tag(tag::SIGNED), (value << 1 ^ value >> 63) as u64);
        Ok(())
    }

    fn serialize_char(self, value: char) -> Outcome {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, value: &str) -> Outcome {
        put_bytes(self.tag(tag::TEXT), value.as_bytes());
        Ok(())
    }

    fn serialize_bytes(self, value: &[u8]) -> Outcome {
        put_bytes(self.tag(tag::BYTES), value);
        Ok(())
    }

    fn serialize_none(self) -> Outcome {
        self.bytes.push(tag::NONE);
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        self.bytes.push(tag::SOME);
        value.serialize(self)
    }

    #[inline]
    fn serialize_unit(self) -> Outcome {
        self.tag(tag::UNIT);
        Ok(())
    }

    #[inline]
    fn serialize_unit_struct(self, _: Name) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: Name, index: u32, name: Name) -> Outcome {
        self.choice(index, name);
        Ok(())
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Outcome {
        if ecs_core::is_entity(name) { self.handle(value) } else { value.serialize(self) }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        name: Name,
        value: &T,
    ) -> Outcome {
        value.serialize(self.variant(index, name))?;
        self.tag(tag::END);
        Ok(())
    }

    fn serialize_seq(self, len: Option<usize>) -> Outcome<Parts<'a>> {
        self.open_counted(tag::LIST, len)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Outcome<Parts<'a>> {
        self.open(tag::LIST, 1)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: Name, _: usize) -> Outcome<Parts<'a>> {
        self.open(tag::LIST, 1)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        index: u32,
        name: Name,
        _: usize,
    ) -> Outcome<Parts<'a>> {
        self.variant(index, name).open(tag::LIST, 2)
    }

    fn serialize_map(self, len: Option<usize>) -> Outcome<Parts<'a>> {
        self.open_counted(tag::MAP, len)
    }

    #[inline]
    fn serialize_struct(self, _: Name, _: usize) -> Outcome<Parts<'a>> {
        self.open(tag::MAP, 1)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        index: u32,
        name: Name,
        _: usize,
    ) -> Outcome<Parts<'a>> {
        self.variant(index, name).open(tag::MAP, 2)
    }
}

/// The inside of a list, a map or a struct.
pub(super) struct Parts<'a> {
    writer: &'a mut Writer,
    /// How many lists and maps end with it.
    ends: usize,
}

macro_rules! parts {
    ($($trait:ident { $($method:ident($($name:ident)?)),* })*) => {$(
        impl ser::$trait for Parts<'_> {
            type Ok = ();
            type Error = Fault;

            $(
                #[inline]
                fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Outcome {
                    $(self.writer.name($name);)?
                    value.serialize(&mut *self.writer)
                }
            )*

            #[inline]
            fn end(self) -> Outcome {
                (0..self.ends).for_each(|_| _ = self.writer.tag(tag::END));
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(name) }
    SerializeStructVariant { serialize_field(name) }
}
