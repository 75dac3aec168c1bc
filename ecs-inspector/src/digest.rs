//! A value's fingerprint and size, from one pass through its `Serialize`.
//!
//! The world's own checksum will not do: it covers only whole worlds, and panics on a value that
//! refuses to be serialised, which is just when somebody opens an inspector.

use crate::Inspect;
use ecs_core::reflect::ValueError;
use serde::ser::{self, Serialize};

/// What the world keeps for each entity beside its components, roughly.
const ENTITY_BYTES: usize = 16;
/// A collection's pointer, length and capacity.
const COLLECTION_BYTES: usize = size_of::<Vec<u8>>();

/// Equal for values that serde sees as equal, bit for bit. `None` if `Serialize` fails.
pub fn fingerprint(value: &(impl Serialize + ?Sized)) -> Option<u64> {
    let mut digest = Digest::default();
    value.serialize(&mut digest).ok().map(|()| digest.hash)
}

/// About how much memory a copy of the world takes. It errs high, since a value's own bytes count
/// both in its column and in the pass that finds what it owns.
pub fn weigh<W: Inspect>(world: &W) -> usize {
    let mut digest = Digest::default();
    // What came before a failure is still the best guess.
    drop(world.serialize(&mut digest));
    let columns = W::components().iter().map(|info| world.column_usage(info).bytes);
    size_of::<W>() + world.len() * ENTITY_BYTES + columns.sum::<usize>() + digest.bytes
}

#[derive(Default)]
struct Digest {
    hash: u64,
    bytes: usize,
}

type Step<T = ()> = Result<T, ValueError>;

impl Digest {
    #[inline]
    fn take(&mut self, word: u64, bytes: usize) -> Step<&mut Self> {
        self.hash = (self.hash.rotate_left(29) ^ word).wrapping_mul(0xA24B_AED4_963E_E407) ^ 1;
        self.bytes += bytes;
        Ok(self)
    }
}

/// Methods that take in one word, and the bytes that it stands for.
macro_rules! words {
    ($($method:ident($($name:tt: $type:ty),*) -> $out:ty = $word:expr, $bytes:expr;)*) => {$(
        #[inline]
        fn $method(self, $($name: $type),*) -> Step<$out> {
            self.take($word as u64, $bytes).map(Into::into)
        }
    )*};
}

impl From<&mut Digest> for () {
    fn from(_: &mut Digest) {}
}

type Name = &'static str;

impl ser::Serializer for &mut Digest {
    type Ok = ();
    type Error = ValueError;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    words! {
        serialize_bool(value: bool) -> () = value, 1;
        serialize_i8(value: i8) -> () = value, 1;
        serialize_i16(value: i16) -> () = value, 2;
        serialize_i32(value: i32) -> () = value, 4;
        serialize_i64(value: i64) -> () = value, 8;
        serialize_u8(value: u8) -> () = value, 1;
        serialize_u16(value: u16) -> () = value, 2;
        serialize_u32(value: u32) -> () = value, 4;
        serialize_u64(value: u64) -> () = value, 8;
        serialize_f32(value: f32) -> () = value.to_bits(), 4;
        serialize_f64(value: f64) -> () = value.to_bits(), 8;
        serialize_char(value: char) -> () = value, 4;
        serialize_none() -> () = 0, 1;
        serialize_unit() -> () = 0, 0;
        serialize_unit_struct(_: Name) -> () = 0, 0;
        serialize_unit_variant(_: Name, index: u32, _: Name) -> () = index, 1;
        serialize_seq(len: Option<usize>) -> Self = len.unwrap_or(0), COLLECTION_BYTES;
        serialize_map(len: Option<usize>) -> Self = len.unwrap_or(0), COLLECTION_BYTES;
        serialize_tuple(len: usize) -> Self = len, 0;
        serialize_tuple_struct(_: Name, len: usize) -> Self = len, 0;
        serialize_struct(_: Name, len: usize) -> Self = len, 0;
        serialize_tuple_variant(_: Name, index: u32, _: Name, _: usize) -> Self = index, 1;
        serialize_struct_variant(_: Name, index: u32, _: Name, _: usize) -> Self = index, 1;
    }

    fn serialize_i128(self, value: i128) -> Step {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> Step {
        self.take((value >> 64) as u64, 8)?.serialize_u64(value as u64)
    }

    fn serialize_str(self, text: &str) -> Step {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Step {
        self.take(bytes.len() as u64, COLLECTION_BYTES)?;
        bytes.iter().try_for_each(|&byte| self.serialize_u8(byte))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, content: &T) -> Step {
        content.serialize(self.take(1, 1)?)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, content: &T) -> Step {
        content.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        _: Name,
        data: &T,
    ) -> Step {
        data.serialize(self.take(index.into(), 1)?)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($trait:ident { $($method:ident($($name:ty)?))* } $({ $more:item })?)*) => {$(
        impl ser::$trait for &mut Digest {
            type Ok = ();
            type Error = ValueError;

            $(
                #[inline]
                fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Step {
                    part.serialize(&mut **self)
                }
            )*

            $($more)?

            #[inline]
            fn end(self) -> Step {
                self.take(u64::MAX, 0).map(drop)
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(Name) } {
        fn skip_field(&mut self, _: Name) -> Step { self.take(u64::MAX - 1, 0).map(drop) }
    }
    SerializeStructVariant { serialize_field(Name) } {
        fn skip_field(&mut self, _: Name) -> Step { self.take(u64::MAX - 1, 0).map(drop) }
    }
}
