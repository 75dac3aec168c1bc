//! Holding any format's deserializer to the limits on nesting and memory. Postcard has none of its own.

use crate::save::limits::{Budget, MAX_DEPTH, too_deep};
use crate::save::report::Report;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) budget: &'a Budget,
    pub(crate) report: &'a Report,
}

/// Wraps each of the things that a format and a type hand to each other.
#[repr(align(32))]
pub(super) struct Guard<'a, X>(X, Limits<'a>);

/// Whether a deserializer is a [`Guard`] already, as when a value holds a prefab or a world. Wrapping
/// that again would make ever longer types, and fail the build. The alignment, which no format's
/// deserializer has, is the only mark of a type that a constant can read.
pub(crate) const fn is_guarded<D>() -> bool {
    align_of::<D>() >= align_of::<Guard<'_, ()>>()
}

#[derive(Clone, Copy)]
struct Limits<'a> {
    cx: Context<'a>,
    levels: usize,
}

impl<'a, X> Guard<'a, X> {
    pub(super) fn new(inner: X, cx: Context<'a>) -> Self {
        // A column's list is no level of its values.
        Self(inner, Limits { cx, levels: MAX_DEPTH + 1 })
    }
}

impl Limits<'_> {
    fn deeper<E: Error>(self) -> Result<Self, E> {
        let levels = self.levels.checked_sub(1).ok_or_else(|| self.cx.report.refuse(too_deep()))?;
        Ok(Self { levels, ..self })
    }

    fn spend<E: Error>(self, size: usize) -> Result<(), E> {
        self.cx.budget.spend(1, size).map_err(|fault| self.cx.report.refuse(fault))
    }
}

macro_rules! requests {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Self::Error> {
            self.0.$method($($argument,)* Guard(visitor, self.1))
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Guard<'_, D> {
    type Error = D::Error;

    requests! {
        deserialize_any() deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_option() deserialize_unit() deserialize_seq() deserialize_map()
        deserialize_identifier() deserialize_ignored_any()
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple(len: usize)
        deserialize_tuple_struct(name: &'static str, len: usize)
        deserialize_struct(name: &'static str, fields: Names)
        deserialize_enum(name: &'static str, variants: Names)
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }
}

/// The size of the file is not known, so each scalar stands for its bytes there.
macro_rules! scalars {
    ($($method:ident($value:ident: $type:ty) => $bytes:expr;)*) => {$(
        #[inline]
        fn $method<E: Error>(self, $value: $type) -> Result<V::Value, E> {
            self.1.cx.budget.earn($bytes);
            self.0.$method($value)
        }
    )*};
}

macro_rules! nested {
    ($($method:ident($access:ident))*) => {$(
        #[inline]
        fn $method<A: $access<'de>>(self, access: A) -> Result<V::Value, A::Error> {
            self.0.$method(Guard(access, self.1.deeper()?))
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Guard<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    scalars! {
        visit_bool(it: bool) => 1; visit_char(it: char) => 1;
        visit_f32(it: f32) => 4; visit_f64(it: f64) => 4;
        visit_i8(it: i8) => 1; visit_i16(it: i16) => 1; visit_i32(it: i32) => 1;
        visit_i64(it: i64) => 1; visit_i128(it: i128) => 1;
        visit_u8(it: u8) => 1; visit_u16(it: u16) => 1; visit_u32(it: u32) => 1;
        visit_u64(it: u64) => 1; visit_u128(it: u128) => 1;
        visit_str(it: &str) => it.len(); visit_borrowed_str(it: &'de str) => it.len();
        visit_string(it: String) => it.len(); visit_byte_buf(it: Vec<u8>) => it.len();
        visit_bytes(it: &[u8]) => it.len(); visit_borrowed_bytes(it: &'de [u8]) => it.len();
    }

    nested! { visit_some(Deserializer) visit_seq(SeqAccess) visit_map(MapAccess) visit_enum(EnumAccess) }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.1.cx.budget.earn(1);
        self.0.visit_none()
    }

    fn visit_unit<E: Error>(self) -> Result<V::Value, E> {
        self.0.visit_unit()
    }

    #[inline]
    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<V::Value, D::Error> {
        self.0.visit_newtype_struct(Guard(inner, self.1))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Guard<'_, S> {
    type Value = S::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Guard(deserializer, self.1))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Guard<'_, A> {
    type Error = A::Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.1.spend(size_of::<S::Value>())?;
        self.0.next_element_seed(Guard(seed, self.1))
    }

    fn size_hint(&self) -> Option<usize> {
        self.0.size_hint()
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Guard<'_, A> {
    type Error = A::Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(Guard(seed, self.1))
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.1.spend(size_of::<S::Value>())?;
        self.0.next_value_seed(Guard(seed, self.1))
    }

    fn size_hint(&self) -> Option<usize> {
        self.0.size_hint()
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Guard<'a, A> {
    type Error = A::Error;
    type Variant = Guard<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        self.1.cx.budget.earn(1);
        let (name, variant) = self.0.variant_seed(seed)?;
        Ok((name, Guard(variant, self.1)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Guard<'_, A> {
    type Error = A::Error;

    requests! { tuple_variant(len: usize) struct_variant(fields: Names) }

    fn unit_variant(self) -> Result<(), A::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.0.newtype_variant_seed(Guard(seed, self.1))
    }
}
