//! Numbers, text and lists as bytes. `save/file.rs` describes the whole format.

use super::fault::Fault;
use alloc::borrow::Cow;
use alloc::vec::Vec;

/// Seven bits to a byte, lowest first. The top bit says that more follow.
#[inline]
pub(super) fn put_varint(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

/// For a length that is known only once its items have been written, from `at` on.
pub(super) fn insert_varint(out: &mut Vec<u8>, at: usize, value: usize) {
    let end = out.len();
    put_varint(out, value as u64);
    let added = out.len() - end;
    out[at..].rotate_right(added);
}

/// The low half, then the high.
pub(super) fn put_wide(out: &mut Vec<u8>, value: u128) {
    put_varint(out, value as u64);
    put_varint(out, (value >> 64) as u64);
}

pub(super) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_varint(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// Moves the sign to the lowest bit, so that a small negative number is short.
#[inline]
pub(super) fn zigzag(value: i128) -> u128 {
    (value << 1 ^ value >> 127) as u128
}

#[inline]
pub(super) fn unzigzag(bits: u128) -> i128 {
    (bits >> 1) as i128 ^ -((bits & 1) as i128)
}

#[cold]
pub(super) fn damaged(cause: &str) -> Fault {
    Fault::new(format_args!("the save is damaged: {cause}"))
}

#[cold]
fn ended() -> Fault {
    damaged("it ends too early")
}

/// The bytes that have not been read yet.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a>(pub(super) &'a [u8]);

impl<'a> Input<'a> {
    #[inline]
    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let (first, rest) = self.0.split_first_chunk().ok_or_else(ended)?;
        self.0 = rest;
        Ok(*first)
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8, Fault> {
        self.array().map(|[byte]| byte)
    }

    #[inline]
    pub(super) fn varint(&mut self) -> Result<u64, Fault> {
        let mut value = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            if shift == u64::BITS - 1 && byte > 1 {
                break;
            }
            value |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(damaged("a number is too large"))
    }

    #[inline]
    pub(super) fn number<T: TryFrom<u64>>(&mut self) -> Result<T, Fault> {
        T::try_from(self.varint()?).map_err(|_| damaged("a number is too large"))
    }

    pub(super) fn wide(&mut self) -> Result<u128, Fault> {
        Ok(u128::from(self.varint()?) | u128::from(self.varint()?) << 64)
    }

    /// The length of a list. Every item takes at least a byte, so it is no more than what is left.
    #[inline]
    pub(super) fn length(&mut self) -> Result<usize, Fault> {
        let length = self.number()?;
        if length <= self.0.len() { Ok(length) } else { Err(ended()) }
    }

    pub(super) fn bytes(&mut self) -> Result<&'a [u8], Fault> {
        let length = self.length()?;
        let (bytes, rest) = self.0.split_at(length);
        self.0 = rest;
        Ok(bytes)
    }

    pub(super) fn text(&mut self) -> Result<&'a str, Fault> {
        str::from_utf8(self.bytes()?).map_err(|_| damaged("a text is not UTF-8"))
    }

    pub(super) fn finish(self) -> Result<(), Fault> {
        if self.0.is_empty() { Ok(()) } else { Err(damaged("bytes are left over")) }
    }
}

/// A part of the format itself, whose layout is fixed.
pub(crate) trait Wire<'a>: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(input: &mut Input<'a>) -> Result<Self, Fault>;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Wire<'_> for $number {
            fn put(&self, out: &mut Vec<u8>) {
                put_varint(out, *self as u64);
            }

            fn take(input: &mut Input<'_>) -> Result<Self, Fault> {
                input.number()
            }
        }
    )*};
}

numbers!(u32, u64, usize);

impl Wire<'_> for crate::Entity {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_bits().put(out);
    }

    fn take(input: &mut Input<'_>) -> Result<Self, Fault> {
        Self::from_bits(input.varint()?).ok_or_else(|| damaged("a handle is not valid"))
    }
}

impl<'a> Wire<'a> for Cow<'a, str> {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(out, self.as_bytes());
    }

    fn take(input: &mut Input<'a>) -> Result<Self, Fault> {
        input.text().map(Cow::Borrowed)
    }
}

impl<'a> Wire<'a> for Cow<'a, [u8]> {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(out, self);
    }

    fn take(input: &mut Input<'a>) -> Result<Self, Fault> {
        input.bytes().map(Cow::Borrowed)
    }
}

impl<'a, A: Wire<'a>, B: Wire<'a>> Wire<'a> for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(input: &mut Input<'a>) -> Result<Self, Fault> {
        Ok((A::take(input)?, B::take(input)?))
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(self.is_some().into());
        self.iter().for_each(|value| value.put(out));
    }

    fn take(input: &mut Input<'a>) -> Result<Self, Fault> {
        (input.byte()? != 0).then(|| T::take(input)).transpose()
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        self.iter().for_each(|item| item.put(out));
    }

    fn take(input: &mut Input<'a>) -> Result<Self, Fault> {
        let mut items = Self::new();
        for _ in 0..input.length()? {
            items.push(T::take(input)?);
        }
        Ok(items)
    }
}

/// Implements [`Wire`] for a struct, as these fields in this order.
macro_rules! wire_struct {
    ($type:ty { $($field:ident),* $(,)? }) => {
        impl<'a> $crate::save::wire::Wire<'a> for $type {
            fn put(&self, out: &mut alloc::vec::Vec<u8>) {
                $($crate::save::wire::Wire::put(&self.$field, out);)*
            }

            fn take(
                input: &mut $crate::save::wire::Input<'a>,
            ) -> Result<Self, $crate::save::fault::Fault> {
                Ok(Self { $($field: $crate::save::wire::Wire::take(input)?),* })
            }
        }
    };
}

pub(crate) use wire_struct;
