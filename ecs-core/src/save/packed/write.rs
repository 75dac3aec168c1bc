//! A serializer that writes a value's bytes, if the shape already holds it.

use super::shape::{Form, Kind, Link, Shape, same_name};
use crate::save::wire::{insert_varint, put_bytes, put_varint, put_wide, zigzag};
use alloc::vec::Vec;
use core::fmt;
use serde::ser::{self, Serialize};

/// The value was not written. Learning it either widens the shape, or gives the reason.
#[derive(Debug)]
pub(crate) struct Miss;

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value has a new shape")
    }
}

impl core::error::Error for Miss {}

impl ser::Error for Miss {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

type Outcome<T = ()> = Result<T, Miss>;

pub(crate) struct Writer<'a> {
    pub(super) out: &'a mut Vec<u8>,
    pub(super) shape: &'a Shape<'static>,
    pub(super) link: &'a Link<'static>,
    pub(super) levels: usize,
}

/// Finds a value's form, and writes its number if the link needs one.
#[inline(never)]
fn choose<'a>(
    out: &mut Vec<u8>,
    shape: &'a Shape<'static>,
    link: &Link<'_>,
    (kind, len): (Kind, usize),
    name: &str,
) -> Outcome<&'a Form<'static>> {
    let forms = shape.forms(link);
    let number = forms.iter().position(|form| form.holds(kind, name, len)).ok_or(Miss)?;
    if link.plain == Kind::Tagged {
        put_varint(out, number as u64);
    }
    Ok(&forms[number])
}

impl<'a> Writer<'a> {
    /// Begins a value without parts, and gives the place for its bytes.
    #[inline(always)]
    fn leaf(self, kind: Kind, name: &str) -> Outcome<&'a mut Vec<u8>> {
        if self.link.plain != kind {
            choose(self.out, self.shape, self.link, (kind, 0), name)?;
        }
        Ok(self.out)
    }

    #[inline(always)]
    fn open(&mut self, kind: Kind, name: &str, len: usize) -> Outcome<&'a Form<'static>> {
        self.levels = self.levels.checked_sub(1).ok_or(Miss)?;
        match self.shape.forms(self.link) {
            [only] if self.link.plain == kind => Ok(only),
            _ => choose(self.out, self.shape, self.link, (kind, len), name),
        }
    }

    #[inline]
    fn at(&mut self, link: &'a Link<'static>) -> Writer<'_> {
        Writer { out: self.out, shape: self.shape, link, levels: self.levels }
    }

    /// The inside of a `Some` or a variant.
    #[inline]
    fn contents(mut self, kind: Kind, name: &str) -> Outcome<Self> {
        let link = self.open(kind, name, 0)?.links.first().ok_or(Miss)?;
        Ok(Self { link, ..self })
    }

    #[inline]
    fn items(mut self, kind: Kind, announced: Option<usize>) -> Outcome<Items<'a>> {
        let (links, announced) = (&self.open(kind, "", 0)?.links, announced.unwrap_or(0));
        let (Some(first), Some(last)) = (links.first(), links.last()) else { return Err(Miss) };
        let start = self.out.len();
        put_varint(self.out, announced as u64);
        Ok(Items { first, last, length_at: start..self.out.len(), announced, count: 0, to: self })
    }

    #[inline(always)]
    fn tuple(mut self, len: usize) -> Outcome<Tuple<'a>> {
        if len == 0 {
            self.open(Kind::List, "", 0)?;
            self.out.push(0);
            return Ok(Tuple { left: &[], to: self });
        }
        let links = &self.open(Kind::Tuple, "", len)?.links;
        if links.len() == len { Ok(Tuple { left: links, to: self }) } else { Err(Miss) }
    }

    #[inline(always)]
    fn fields(mut self) -> Outcome<Fields<'a>> {
        let form = self.open(Kind::Struct, "", 0)?;
        let left = if form.kind == Kind::Struct { form.links.as_slice() } else { &[] };
        Ok(Fields { left, form, to: self })
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $kind:ident, |$out:ident, $value:pat_param| $put:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, $value: $type) -> Outcome {
            let $out = self.leaf(Kind::$kind, "")?;
            $put;
            Ok(())
        }
    )*};
}

impl<'a> ser::Serializer for Writer<'a> {
    type Ok = ();
    type Error = Miss;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Tuple<'a>;
    type SerializeTupleStruct = Tuple<'a>;
    type SerializeTupleVariant = Tuple<'a>;
    type SerializeMap = Items<'a>;
    type SerializeStruct = Fields<'a>;
    type SerializeStructVariant = Fields<'a>;

    scalars! {
        serialize_bool(bool) => Bool, |out, value| out.push(value.into());
        serialize_u8(u8) => U8, |out, value| out.push(value);
        serialize_u16(u16) => U16, |out, value| put_varint(out, value.into());
        serialize_u32(u32) => U32, |out, value| put_varint(out, value.into());
        serialize_u64(u64) => U64, |out, value| put_varint(out, value);
        serialize_u128(u128) => U128, |out, value| put_wide(out, value);
        serialize_i8(i8) => I8, |out, value| out.push(value as u8);
        serialize_i16(i16) => I16, |out, value| put_varint(out, zigzag(value.into()) as u64);
        serialize_i32(i32) => I32, |out, value| put_varint(out, zigzag(value.into()) as u64);
        serialize_i64(i64) => I64, |out, value| put_varint(out, zigzag(value.into()) as u64);
        serialize_i128(i128) => I128, |out, value| put_wide(out, zigzag(value));
        serialize_f32(f32) => F32, |out, value| out.extend_from_slice(&value.to_le_bytes());
        serialize_f64(f64) => F64, |out, value| out.extend_from_slice(&value.to_le_bytes());
        serialize_char(char) => Char, |out, value| put_varint(out, value.into());
        serialize_str(&str) => Text, |out, value| put_bytes(out, value.as_bytes());
        serialize_bytes(&[u8]) => Bytes, |out, value| put_bytes(out, value);
        serialize_unit_struct(&'static str) => Unit, |out, _| out.push(0);
    }

    #[inline]
    fn serialize_unit(self) -> Outcome {
        self.serialize_unit_struct("")
    }

    #[inline]
    fn serialize_none(self) -> Outcome {
        self.leaf(Kind::None, "").map(drop)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self.contents(Kind::Some, "")?)
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Outcome {
        self.leaf(Kind::UnitVariant, name).map(drop)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T>(self, _: &str, _: u32, name: &str, value: &T) -> Outcome
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self.contents(Kind::Variant, name)?)
    }

    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Outcome<Items<'a>> {
        self.items(Kind::List, len)
    }

    #[inline(always)]
    fn serialize_tuple(self, len: usize) -> Outcome<Tuple<'a>> {
        self.tuple(len)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &str, len: usize) -> Outcome<Tuple<'a>> {
        self.tuple(len)
    }

    #[inline]
    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        len: usize,
    ) -> Outcome<Tuple<'a>> {
        self.contents(Kind::Variant, name)?.tuple(len)
    }

    #[inline]
    fn serialize_map(self, len: Option<usize>) -> Outcome<Items<'a>> {
        self.items(Kind::Map, len)
    }

    #[inline(always)]
    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Fields<'a>> {
        self.fields()
    }

    #[inline]
    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        _: usize,
    ) -> Outcome<Fields<'a>> {
        self.contents(Kind::Variant, name)?.fields()
    }
}

/// A list or a map.
pub(crate) struct Items<'a> {
    to: Writer<'a>,
    /// Of an item or a key.
    first: &'a Link<'static>,
    /// Of a map's value.
    last: &'a Link<'static>,
    length_at: core::ops::Range<usize>,
    announced: usize,
    count: usize,
}

impl Items<'_> {
    fn finish(self) -> Outcome {
        if self.count != self.announced {
            self.to.out.drain(self.length_at.clone());
            insert_varint(self.to.out, self.length_at.start, self.count);
        }
        Ok(())
    }
}

pub(crate) struct Tuple<'a> {
    to: Writer<'a>,
    left: &'a [Link<'static>],
}

impl Tuple<'_> {
    #[inline]
    fn finish(self) -> Outcome {
        if self.left.is_empty() { Ok(()) } else { Err(Miss) }
    }
}

pub(crate) struct Fields<'a> {
    to: Writer<'a>,
    form: &'a Form<'static>,
    /// Empty in a sparse struct.
    left: &'a [Link<'static>],
}

/// The number of a sparse struct's field.
fn sparse_field(form: &Form<'_>, name: &str) -> Outcome<usize> {
    let number = form.links.iter().position(|link| same_name(link.name, name));
    number.filter(|_| form.kind == Kind::Sparse).ok_or(Miss)
}

/// Begins a field that is not plainly the next one, which is `expected`.
#[inline(never)]
fn other_field<'a>(
    out: &mut Vec<u8>,
    form: &'a Form<'static>,
    expected: Option<&'a Link<'static>>,
    name: &str,
) -> Outcome<&'a Link<'static>> {
    if let Some(link) = expected.filter(|link| link.name == name) {
        return Ok(link);
    }
    let number = sparse_field(form, name)?;
    put_varint(out, number as u64 + 1);
    Ok(&form.links[number])
}

impl Fields<'_> {
    #[inline(always)]
    fn next(&mut self, name: &str) -> Outcome<Writer<'_>> {
        let link = match self.left.split_off_first() {
            Some(link) if core::ptr::eq(link.name, name) => link,
            expected => other_field(self.to.out, self.form, expected, name)?,
        };
        Ok(self.to.at(link))
    }

    #[inline]
    fn finish(self) -> Outcome {
        if self.form.kind == Kind::Sparse {
            self.to.out.push(0);
        }
        if self.left.is_empty() { Ok(()) } else { Err(Miss) }
    }
}

macro_rules! parts {
    ($($kind:ident for $parts:ident { $($methods:tt)* })*) => {$(
        impl ser::$kind for $parts<'_> {
            type Ok = ();
            type Error = Miss;

            $($methods)*

            #[inline]
            fn end(self) -> Outcome {
                self.finish()
            }
        }
    )*};
}

macro_rules! counted {
    ($method:ident) => {
        #[inline(always)]
        fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
            self.count += 1;
            value.serialize(self.to.at(self.first))
        }
    };
}

macro_rules! by_position {
    ($method:ident) => {
        #[inline(always)]
        fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
            value.serialize(self.to.at(self.left.split_off_first().ok_or(Miss)?))
        }
    };
}

macro_rules! by_name {
    () => {
        #[inline(always)]
        fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Outcome {
            value.serialize(self.next(name)?)
        }

        fn skip_field(&mut self, name: &str) -> Outcome {
            sparse_field(self.form, name).map(drop)
        }
    };
}

parts! {
    SerializeSeq for Items { counted!(serialize_element); }
    SerializeMap for Items {
        counted!(serialize_key);

        #[inline]
        fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
            value.serialize(self.to.at(self.last))
        }
    }
    SerializeTuple for Tuple { by_position!(serialize_element); }
    SerializeTupleStruct for Tuple { by_position!(serialize_field); }
    SerializeTupleVariant for Tuple { by_position!(serialize_field); }
    SerializeStruct for Fields { by_name!(); }
    SerializeStructVariant for Fields { by_name!(); }
}
