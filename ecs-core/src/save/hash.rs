//! A serializer that hashes. Replays store its results, so it must never change.
//!
//! It sees values, not memory: no padding, byte order or pointer width reaches it.

use alloc::string::{String, ToString};
use core::fmt;
use serde::ser::{self, Serialize, SerializeSeq as _};

pub(crate) fn hash(value: &impl Serialize) -> u64 {
    try_hash(value).unwrap_or_else(|error| {
        panic!("a value in the world could not be serialised for a checksum: {error}")
    })
}

#[inline]
pub(crate) fn try_hash(value: &(impl Serialize + ?Sized)) -> Outcome<u64> {
    let mut hasher = Hasher(SEED);
    value.serialize(&mut hasher).map(|()| hasher.0)
}

/// Whether what `collect_seq` is given is the standard library's or hashbrown's hash set, or an
/// iterator over one. Only the type's name tells a set from a list. An optimised build works the answer
/// out as it compiles.
#[inline]
pub(crate) fn is_hash_set<I>() -> bool {
    let name = core::any::type_name::<I>();
    let name = name.strip_prefix('&').unwrap_or(name);
    name.starts_with("std::collections::hash::set::") || name.starts_with("hashbrown::set::")
}

// The fractional digits of pi and of the golden ratio.
const SEED: u64 = 0x243F_6A88_85A3_08D3;
const FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

struct Hasher(u64);

type Outcome<T = ()> = Result<T, Failure>;

impl Hasher {
    /// Folds the halves of a full product, so that every bit of the input reaches every bit.
    #[inline(always)]
    fn mix(&mut self, word: u64) -> Outcome {
        let product = u128::from(self.0 ^ word) * u128::from(FACTOR);
        self.0 = (product as u64 ^ (product >> 64) as u64).wrapping_add(SEED);
        Ok(())
    }

    #[inline(always)]
    fn variant(&mut self, index: u32) -> Outcome<&mut Self> {
        self.mix(index.into()).map(|()| self)
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline(always)]
        fn $method(self, value: $type) -> Outcome {
            self.mix(value as u64)
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Hasher {
    type Ok = ();
    type Error = Failure;
    type SerializeSeq = Seq<'a>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Map<'a>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(
        serialize_bool: bool, serialize_char: char,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64
    );

    fn serialize_i128(self, value: i128) -> Outcome {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> Outcome {
        self.mix(value as u64).and(self.mix((value >> 64) as u64))
    }

    // Processors differ in which NaN an operation gives.
    #[inline(always)]
    fn serialize_f32(self, value: f32) -> Outcome {
        self.mix(if value.is_nan() { !0 } else { value.to_bits().into() })
    }

    #[inline(always)]
    fn serialize_f64(self, value: f64) -> Outcome {
        self.mix(if value.is_nan() { !0 } else { value.to_bits() })
    }

    fn serialize_str(self, value: &str) -> Outcome {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Outcome {
        self.mix(value.len() as u64)?;
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        value.chunks(8).try_for_each(|bytes| self.mix(word(bytes)))
    }

    #[inline]
    fn serialize_none(self) -> Outcome {
        self.mix(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self.variant(1)?)
    }

    #[inline]
    fn serialize_unit(self) -> Outcome {
        Ok(())
    }

    #[inline]
    fn serialize_unit_struct(self, _: &str) -> Outcome {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Outcome {
        self.mix(index.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: &str, index: u32, _: &str, value: &T) -> Outcome
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self.variant(index)?)
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Outcome<Seq<'a>> {
        Ok(Seq { hasher: self.variant(u32::MAX)?, len: 0 })
    }

    #[inline]
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Outcome {
        let (mut items, mut seq) = (items.into_iter(), self.serialize_seq(None)?);
        // A set of one has no order to hide, so it hashes as a list does.
        if is_hash_set::<I>() && items.size_hint().1 != Some(1) {
            seq.in_any_order(items)?;
        } else {
            items.try_for_each(|item| seq.serialize_element(&item))?;
        }
        seq.end()
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Outcome<Self> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Self> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple_variant(self, _: &str, index: u32, _: &str, _: usize) -> Outcome<Self> {
        self.variant(index)
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Map<'a>> {
        Ok(Map { hasher: self, entry: Hasher(SEED), sum: 0 })
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Self> {
        Ok(self)
    }

    #[inline]
    fn serialize_struct_variant(self, _: &str, index: u32, _: &str, _: usize) -> Outcome<Self> {
        self.variant(index)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! fields {
    ($($kind:ident::$method:ident($($name:ty)?) { $($more:tt)* })*) => {$(
        impl ser::$kind for &mut Hasher {
            type Ok = ();
            type Error = Failure;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Outcome {
                value.serialize(&mut **self)
            }

            #[inline(always)]
            fn end(self) -> Outcome {
                Ok(())
            }

            $($more)*
        }
    )*};
}

/// Without this, a value in one skippable field would hash like the same value in the next.
macro_rules! skip_field {
    () => {
        fn skip_field(&mut self, _: &str) -> Outcome {
            self.mix(FACTOR)
        }
    };
}

fields! {
    SerializeTuple::serialize_element() {}
    SerializeTupleStruct::serialize_field() {}
    SerializeTupleVariant::serialize_field() {}
    SerializeStruct::serialize_field(&str) { skip_field!(); }
    SerializeStructVariant::serialize_field(&str) { skip_field!(); }
}

struct Seq<'a> {
    hasher: &'a mut Hasher,
    len: u64,
}

impl Seq<'_> {
    /// Sums the items' hashes, as [`Map`] does.
    fn in_any_order(&mut self, items: impl Iterator<Item: Serialize>) -> Outcome {
        let mut sum = 0u64;
        for item in items {
            sum = sum.wrapping_add(try_hash(&(item, 0u8))?);
            self.len += 1;
        }
        if self.len > 0 { self.hasher.mix(sum) } else { Ok(()) }
    }
}

impl ser::SerializeSeq for Seq<'_> {
    type Ok = ();
    type Error = Failure;

    #[inline(always)]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.len += 1;
        value.serialize(&mut *self.hasher)
    }

    fn end(self) -> Outcome {
        self.hasher.mix(self.len)
    }
}

/// Sums its entries' hashes, so that a `HashMap`'s order does not count.
struct Map<'a> {
    hasher: &'a mut Hasher,
    entry: Hasher,
    sum: u64,
}

impl ser::SerializeMap for Map<'_> {
    type Ok = ();
    type Error = Failure;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
        self.entry = Hasher(SEED);
        key.serialize(&mut self.entry)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        value.serialize(&mut self.entry)?;
        self.entry.mix(0)?;
        self.sum = self.sum.wrapping_add(self.entry.0);
        Ok(())
    }

    fn end(self) -> Outcome {
        self.hasher.mix(self.sum)
    }
}

/// What a `Serialize` gave as its reason for failing.
#[derive(Debug)]
pub(crate) struct Failure(String);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl ser::StdError for Failure {}

impl ser::Error for Failure {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }
}
