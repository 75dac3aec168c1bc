//! A deserializer over packed values. It goes by the writer's shape, and so fits it to today's types.

use super::parts::{Entries, Items, Variant};
use super::scalar::Scalar;
use super::shape::{Fit, Form, Kind, Link, Shape};
use super::structs::Fields;
use crate::save::fault::Fault;
use crate::save::limits::{Budget, MAX_DEPTH, too_deep};
use crate::save::wire::{Input, unzigzag};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use serde::de::{self, DeserializeOwned, Expected, Unexpected, Visitor};

type Outcome<T> = Result<T, Fault>;

/// Reads every value, as a `Vec<T>`.
pub(crate) fn read_all<T: DeserializeOwned + 'static>(
    from: &mut Unpacker<'_>,
) -> Outcome<Box<dyn Any>> {
    from.rules.budget.spend(from.count, size_of::<T>())?;
    let (mut values, link) = (Vec::with_capacity(from.count), &from.shape.root);
    for _ in 0..from.count {
        values.push(T::deserialize(from.at(link))?);
    }
    Ok(Box::new(values))
}

/// What a reader needs to know besides the values.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub(crate) budget: &'a Budget,
    /// The name of the component, resource or event, for advice.
    pub(crate) entry: &'a str,
    /// Fields that may be dropped, in any struct.
    pub(crate) retired: &'a [&'a str],
}

/// One attempt to read a list.
pub(crate) struct Unpacker<'a> {
    pub(super) input: Input<'a>,
    pub(super) shape: &'a Shape<'a>,
    pub(super) rules: Rules<'a>,
    pub(super) count: usize,
    /// Whether even a struct that has not changed is read by name.
    pub(super) by_name: bool,
    /// How much deeper values may nest. A failure leaves it lower.
    pub(super) levels: usize,
    /// Whether a value was read without its type, as serde does to buffer it.
    pub(super) was_buffered: bool,
    /// Taken once it is reached.
    pub(super) spoilt: Option<Spoilt>,
}

/// A value that is to be given as nonsense, if it is read without its type. See `buffered.rs`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spoilt {
    /// How many bytes of the input are left at its start.
    pub(super) left: usize,
    pub(super) node: u32,
}

impl<'a> Unpacker<'a> {
    pub(super) fn new(
        input: Input<'a>,
        shape: &'a Shape<'a>,
        rules: Rules<'a>,
        count: usize,
        by_name: bool,
    ) -> Self {
        let (levels, was_buffered, spoilt) = (MAX_DEPTH, false, None);
        Self { input, shape, rules, count, by_name, levels, was_buffered, spoilt }
    }

    /// A `Deserialize` that hid a failure, or read nothing, has left the input in mid-value.
    pub(super) fn finish(&self) -> Outcome<()> {
        if self.levels != MAX_DEPTH || !self.input.0.is_empty() {
            return Err(Fault::new("a part of the saved values was not read"));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn at(&mut self, link: &'a Link<'a>) -> Reader<'_, 'a> {
        Reader { from: self, link }
    }

    #[inline]
    pub(super) fn enter(&mut self) -> Outcome<()> {
        self.levels = self.levels.checked_sub(1).ok_or_else(too_deep)?;
        Ok(())
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        self.levels += 1;
    }

    // These two stay out of line, so that reading a tuple or a struct is small enough to inline.
    #[inline(never)]
    pub(super) fn list_length(&mut self) -> Outcome<usize> {
        self.input.length()
    }

    #[inline(never)]
    pub(super) fn charge(&self, size: usize) -> Outcome<()> {
        self.rules.budget.spend(1, size)
    }

    pub(super) fn skip(&mut self, link: &Link<'_>) -> Outcome<()> {
        self.shape.skip(link, &mut self.input, self.levels)
    }

    /// Passes over a value that the type cannot take.
    #[cold]
    pub(super) fn mismatch(&mut self, form: &Form<'_>, expected: &dyn Expected) -> Fault {
        let skipped = self.shape.skip_parts(form, &mut self.input, self.levels);
        let found = form.kind.noun();
        skipped.err().unwrap_or_else(|| {
            Fault::new(format_args!("the save holds {found}, and the type expects {expected}"))
        })
    }

    fn tagged_form(&mut self, link: &Link<'_>) -> Outcome<&'a Form<'a>> {
        let mut form = self.shape.form(link, &mut self.input)?;
        while form.kind == Kind::Some {
            form = self.shape.form(&form.links[0], &mut self.input)?;
        }
        Ok(form)
    }

    fn scalar(&mut self, kind: Kind) -> Outcome<Option<Scalar<'a>>> {
        let scalar = Scalar::read(kind, &mut self.input)?;
        match scalar {
            Some(Scalar::Text(text)) => self.rules.budget.spend(text.len(), 1)?,
            Some(Scalar::Bytes(bytes)) => self.rules.budget.spend(bytes.len(), 1)?,
            _ => {}
        }
        Ok(scalar)
    }
}

pub(super) struct Reader<'r, 'a> {
    from: &'r mut Unpacker<'a>,
    link: &'a Link<'a>,
}

impl<'r, 'a> Reader<'r, 'a> {
    /// The value's form, for a type that is no `Option`. If it once was, `Some` is looked through.
    #[inline]
    fn form(&mut self) -> Outcome<&'a Form<'a>> {
        match self.from.shape.forms(self.link) {
            [only] if self.link.plain != Kind::Tagged => Ok(only),
            _ => self.from.tagged_form(self.link),
        }
    }

    /// A scalar that was saved as any kind, if `convert` knows it.
    #[inline(never)]
    fn converted<T>(mut self, expected: &str, convert: fn(Scalar<'a>) -> Option<T>) -> Outcome<T> {
        let form = self.form()?;
        let scalar = match self.from.scalar(form.kind)? {
            None if form.kind == Kind::UnitVariant => Scalar::Text(form.name),
            None => return Err(self.from.mismatch(form, &expected)),
            Some(scalar) => scalar,
        };
        convert(scalar).ok_or_else(|| misfit(scalar, form.kind, expected))
    }

    /// The inside of an `Option`. A value that was saved before it became one is `Some`.
    fn optional(self) -> Outcome<(&'r mut Unpacker<'a>, Option<&'a Link<'a>>)> {
        let mut input = self.from.input;
        let form = self.from.shape.form(self.link, &mut input)?;
        if !matches!(form.kind, Kind::None | Kind::Some) {
            return Ok((self.from, Some(self.link)));
        }
        self.from.input = input;
        Ok((self.from, form.links.first()))
    }
}

#[cold]
fn misfit(scalar: Scalar<'_>, kind: Kind, expected: &str) -> Fault {
    let found: &dyn core::fmt::Display = match &scalar {
        Scalar::Unsigned(number) => number,
        Scalar::Signed(number) => number,
        Scalar::F32(number) => number,
        Scalar::F64(number) => number,
        _ => return de::Error::invalid_type(Unexpected::Other(kind.noun()), &expected),
    };
    Fault::new(format_args!("the saved number {found} does not fit {expected}"))
}

fn integer<T: TryFrom<u128> + TryFrom<i128>>(scalar: Scalar<'_>) -> Option<T> {
    match scalar {
        Scalar::Unsigned(number) => T::try_from(number).ok(),
        Scalar::Signed(number) => T::try_from(number).ok(),
        _ => None,
    }
}

/// Only if it is the same number.
fn double(scalar: Scalar<'_>) -> Option<f64> {
    match scalar {
        Scalar::F32(number) => Some(number.into()),
        Scalar::F64(number) => Some(number),
        _ => integer::<i64>(scalar)
            .filter(|&number| number as f64 as i128 == number.into())
            .map(|number| number as f64),
    }
}

fn single(scalar: Scalar<'_>) -> Option<f32> {
    if let Scalar::F32(number) = scalar {
        return Some(number);
    }
    let exact = double(scalar).filter(|&number| number.is_nan() || number as f32 as f64 == number);
    exact.map(|number| number as f32)
}

#[inline]
fn signed<T: TryFrom<i128>>(input: &mut Input<'_>) -> Outcome<T> {
    let number = unzigzag(input.varint()?.into());
    T::try_from(number).map_err(|_| crate::save::wire::damaged("a number is too large"))
}

/// Each reads its own kind at once, and any other by way of a [`Scalar`].
macro_rules! numbers {
    ($($method:ident, $visit:ident($type:ty), $kind:ident, $convert:ident, |$input:ident| $read:expr;)*) => {$(
        #[inline(always)]
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
            #[cold]
            fn converted(reader: Reader<'_, '_>) -> Outcome<$type> {
                reader.converted(Kind::$kind.noun(), $convert)
            }
            let $input = &mut self.from.input;
            visitor.$visit(if self.link.plain == Kind::$kind { $read } else { converted(self)? })
        }
    )*};
}

fn boolean(scalar: Scalar<'_>) -> Option<bool> {
    if let Scalar::Bool(value) = scalar { Some(value) } else { None }
}

fn text(scalar: Scalar<'_>) -> Option<&str> {
    if let Scalar::Text(text) = scalar { Some(text) } else { None }
}

fn unit(scalar: Scalar<'_>) -> Option<()> {
    matches!(scalar, Scalar::Unit).then_some(())
}

impl<'a> de::Deserializer<'a> for Reader<'_, 'a> {
    type Error = Fault;

    numbers! {
        deserialize_bool, visit_bool(bool), Bool, boolean, |input| input.byte()? != 0;
        deserialize_u8, visit_u8(u8), U8, integer, |input| input.byte()?;
        deserialize_u16, visit_u16(u16), U16, integer, |input| input.number()?;
        deserialize_u32, visit_u32(u32), U32, integer, |input| input.number()?;
        deserialize_u64, visit_u64(u64), U64, integer, |input| input.varint()?;
        deserialize_u128, visit_u128(u128), U128, integer, |input| input.wide()?;
        deserialize_i8, visit_i8(i8), I8, integer, |input| input.byte()? as i8;
        deserialize_i16, visit_i16(i16), I16, integer, |input| signed(input)?;
        deserialize_i32, visit_i32(i32), I32, integer, |input| signed(input)?;
        deserialize_i64, visit_i64(i64), I64, integer, |input| signed(input)?;
        deserialize_i128, visit_i128(i128), I128, integer, |input| unzigzag(input.wide()?);
        deserialize_f32, visit_f32(f32), F32, single, |input| f32::from_le_bytes(input.array()?);
        deserialize_f64, visit_f64(f64), F64, double, |input| f64::from_le_bytes(input.array()?);
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        let (from, node) = (self.from, self.link.node);
        from.was_buffered = true;
        if from.spoilt.take_if(|it| *it == Spoilt { left: from.input.0.len(), node }).is_some() {
            from.skip(self.link)?;
            return visitor.visit_borrowed_bytes(b"\xFF not UTF-8");
        }
        let form = from.shape.form(self.link, &mut from.input)?;
        match (from.scalar(form.kind)?, form.kind) {
            (Some(Scalar::Unit), _) => visitor.visit_unit(),
            (Some(Scalar::Bool(value)), _) => visitor.visit_bool(value),
            (Some(Scalar::Unsigned(number)), _) => match number.try_into() {
                Ok(narrow) => visitor.visit_u64(narrow),
                Err(_) => visitor.visit_u128(number),
            },
            (Some(Scalar::Signed(number)), _) => match number.try_into() {
                Ok(narrow) => visitor.visit_i64(narrow),
                Err(_) => visitor.visit_i128(number),
            },
            (Some(Scalar::F32(number)), _) => visitor.visit_f32(number),
            (Some(Scalar::F64(number)), _) => visitor.visit_f64(number),
            (Some(Scalar::Char(letter)), _) => visitor.visit_char(letter),
            (Some(Scalar::Text(text)), _) => visitor.visit_borrowed_str(text),
            (Some(Scalar::Bytes(bytes)), _) => visitor.visit_borrowed_bytes(bytes),
            (None, Kind::None) => visitor.visit_none(),
            (None, Kind::Some) => visit_some(from, &form.links[0], visitor),
            (None, Kind::UnitVariant) => visitor.visit_borrowed_str(form.name),
            (None, Kind::List | Kind::Tuple) => Items::visit(from, form, visitor),
            (None, Kind::Map) => Entries::visit(from, form, visitor),
            (None, _) => Fields::visit(from, form, None, visitor),
        }
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_borrowed_str(self.converted("a string", text)?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_unit<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        self.converted("a unit", unit)?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Outcome<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        match self.optional()? {
            (from, Some(link)) => visit_some(from, link, visitor),
            (_, None) => visitor.visit_none(),
        }
    }

    #[inline(always)]
    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Outcome<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    #[inline(always)]
    fn deserialize_seq<V: Visitor<'a>>(mut self, visitor: V) -> Outcome<V::Value> {
        let form = self.form()?;
        Items::visit(self.from, form, visitor)
    }

    #[inline(always)]
    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Outcome<V::Value> {
        self.deserialize_seq(visitor)
    }

    #[inline(always)]
    fn deserialize_tuple_struct<V>(self, _: &str, _: usize, visitor: V) -> Outcome<V::Value>
    where
        V: Visitor<'a>,
    {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(mut self, visitor: V) -> Outcome<V::Value> {
        match self.form()? {
            form if form.kind == Kind::Map => Entries::visit(self.from, form, visitor),
            form => Fields::visit(self.from, form, None, visitor),
        }
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'a>>(
        mut self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        let form = self.form()?;
        match self.from.fit(form, fields) {
            Fit::Same => Items::visit_parts(self.from, &form.links, visitor),
            fit => Fields::visit(self.from, form, Some((fields, fit)), visitor),
        }
    }

    fn deserialize_enum<V>(mut self, _: &str, _: &[&str], visitor: V) -> Outcome<V::Value>
    where
        V: Visitor<'a>,
    {
        let form = self.form()?;
        let variant = Variant::open(self.from, form, &visitor)?;
        visitor.visit_enum(variant)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Outcome<V::Value> {
        self.from.skip(self.link)?;
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! { <V: Visitor<'a>> char bytes byte_buf identifier }
}

fn visit_some<'a, V: Visitor<'a>>(
    from: &mut Unpacker<'a>,
    link: &'a Link<'a>,
    visitor: V,
) -> Outcome<V::Value> {
    from.enter()?;
    let value = visitor.visit_some(from.at(link))?;
    from.leave();
    Ok(value)
}
