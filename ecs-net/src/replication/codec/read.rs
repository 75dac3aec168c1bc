//! The deserializer. Whatever the bytes, its work and memory are in proportion to them.

use super::{Form, Id, tag};
use crate::replication::bytes::{Fault, Reader};
use ecs_core::Entity;
use serde::de::value::{U32Deserializer, U64Deserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};

type Outcome<T> = Result<T, Fault>;
type Name = &'static str;

/// How deep a value may be, so that no packet can overflow the stack.
const MAX_DEPTH: u8 = 128;

/// Reads one value. `handle` gives the entity for each id in it, or for the lack of one.
#[inline]
pub(in crate::replication) fn decode<T: DeserializeOwned>(
    reader: &mut Reader<'_>,
    form: Form,
    handle: &mut dyn FnMut(Option<Id>) -> Entity,
) -> Outcome<T> {
    let mut decoder = Decoder { reader: *reader, form, depth: 0, handle };
    let value = T::deserialize(&mut decoder)?;
    *reader = decoder.reader;
    Ok(value)
}

struct Decoder<'de, 'h> {
    reader: Reader<'de>,
    form: Form,
    depth: u8,
    handle: &'h mut dyn FnMut(Option<Id>) -> Entity,
}

impl<'de> Decoder<'de, '_> {
    #[inline]
    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::new("a value is nested over 128 deep"));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// Takes the next byte if it is this tag.
    fn skip(&mut self, tag: u8) -> bool {
        let rest = self.reader.0.strip_prefix(&[tag]);
        rest.map(|rest| self.reader.0 = rest).is_some()
    }

    fn expect(&mut self, tag: u8) -> Outcome<()> {
        if self.form == Form::Positional || self.skip(tag) { Ok(()) } else { Err(misplaced()) }
    }

    #[inline]
    fn signed(&mut self) -> Outcome<i64> {
        self.reader.number().map(|number: u64| (number >> 1) as i64 ^ -((number & 1) as i64))
    }

    #[inline]
    fn list<V: Visitor<'de>>(&mut self, length: Length, visitor: V) -> Outcome<V::Value> {
        self.deeper(|decoder| {
            let mut parts = Parts { decoder, length, unread: usize::MAX };
            visitor.visit_seq(&mut parts).and_then(|value| parts.end_with(value))
        })
    }

    #[inline]
    fn entries<V: Visitor<'de>>(&mut self, length: Length, visitor: V) -> Outcome<V::Value> {
        self.deeper(|decoder| {
            let mut parts = Parts { decoder, length, unread: usize::MAX };
            visitor.visit_map(&mut parts).and_then(|value| parts.end_with(value))
        })
    }

    /// Reads what follows a tag. In the positional form the type says which it would have been.
    #[inline(always)]
    fn after<V: Visitor<'de>>(&mut self, tag: u8, visitor: V) -> Outcome<V::Value> {
        match tag {
            tag::UNIT => visitor.visit_unit(),
            tag::BOOL => visitor.visit_bool(self.reader.byte()? != 0),
            tag::UNSIGNED => visitor.visit_u64(self.reader.number()?),
            tag::SIGNED => visitor.visit_i64(self.signed()?),
            tag::U128 => visitor.visit_u128(u128::from_le_bytes(self.reader.array()?)),
            tag::I128 => visitor.visit_i128(i128::from_le_bytes(self.reader.array()?)),
            tag::F32 => visitor.visit_f32(f32::from_le_bytes(self.reader.array()?)),
            tag::F64 => visitor.visit_f64(f64::from_le_bytes(self.reader.array()?)),
            tag::TEXT => visitor.visit_borrowed_str(self.reader.text()?),
            tag::BYTES => visitor.visit_borrowed_bytes(self.reader.bytes()?),
            tag::NONE => visitor.visit_none(),
            tag::SOME => self.deeper(|decoder| visitor.visit_some(decoder)),
            tag::LIST => self.length().and_then(|it| self.list(it, visitor)),
            tag::MAP => self.length().and_then(|it| self.entries(it, visitor)),
            tag::HANDLE => {
                let id = self.reader.number::<Id>()?.checked_sub(1);
                visitor.visit_newtype_struct(U64Deserializer::new((self.handle)(id).to_bits()))
            }
            _ => Err(misplaced()),
        }
    }

    fn length(&mut self) -> Outcome<Length> {
        match self.form {
            Form::Positional => self.reader.number().map(Length::Counted),
            Form::Named => Ok(Length::Marked),
        }
    }
}

fn misplaced() -> Fault {
    Fault::new("a part of a value is not of its type")
}

macro_rules! tagged {
    ($($($method:ident)* => $tag:ident,)*) => {$($(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
            match self.form {
                Form::Positional => self.after(tag::$tag, visitor),
                Form::Named => self.deserialize_any(visitor),
            }
        }
    )*)*};
}

impl<'de> Deserializer<'de> for &mut Decoder<'de, '_> {
    type Error = Fault;

    tagged! {
        deserialize_unit => UNIT,
        deserialize_bool => BOOL,
        deserialize_u16 deserialize_u32 deserialize_u64 deserialize_identifier => UNSIGNED,
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => SIGNED,
        deserialize_u128 => U128,
        deserialize_i128 => I128,
        deserialize_f32 => F32,
        deserialize_f64 => F64,
        deserialize_char deserialize_str deserialize_string => TEXT,
        deserialize_bytes deserialize_byte_buf => BYTES,
        deserialize_seq => LIST,
        deserialize_map => MAP,
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    #[inline(never)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.form {
            Form::Positional => Err(Fault::new("the type needs names")),
            Form::Named => self.reader.byte().and_then(|tag| self.after(tag, visitor)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        self.deserialize_any(visitor)
    }

    #[inline]
    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.form {
            Form::Positional => visitor.visit_u8(self.reader.byte()?),
            Form::Named => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        if self.skip(tag::NONE) {
            return visitor.visit_none();
        }
        if self.skip(tag::SOME) { self.after(tag::SOME, visitor) } else { Err(misplaced()) }
    }

    #[inline]
    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Outcome<V::Value> {
        self.deserialize_unit(visitor)
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: Name,
        visitor: V,
    ) -> Outcome<V::Value> {
        if ecs_core::is_entity(name) {
            self.expect(tag::HANDLE)?;
            return self.after(tag::HANDLE, visitor);
        }
        self.deeper(|decoder| visitor.visit_newtype_struct(decoder))
    }

    #[inline]
    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Outcome<V::Value> {
        match self.form {
            Form::Positional => self.list(Length::AtMost(len), visitor),
            Form::Named => self.deserialize_any(visitor),
        }
    }

    #[inline]
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: Name,
        len: usize,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.deserialize_tuple(len, visitor)
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: Name,
        fields: &[Name],
        visitor: V,
    ) -> Outcome<V::Value> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: Name,
        _: &[Name],
        visitor: V,
    ) -> Outcome<V::Value> {
        let is_map = self.form == Form::Named && self.skip(tag::MAP);
        let value = self.deeper(|decoder| visitor.visit_enum(decoder))?;
        if is_map {
            self.expect(tag::END)?;
        }
        Ok(value)
    }
}

/// How many parts are left.
enum Length {
    /// A struct's or a tuple's. The type knows better, since serde counts aliases as fields.
    AtMost(usize),
    Counted(usize),
    /// Until the tag for an end.
    Marked,
}

struct Parts<'a, 'de, 'h> {
    decoder: &'a mut Decoder<'de, 'h>,
    length: Length,
    /// How many bytes there were before the last part.
    unread: usize,
}

impl Parts<'_, '_, '_> {
    #[inline]
    fn end_with<T>(&mut self, value: T) -> Outcome<T> {
        if self.has_next()? { Err(Fault::new("a value has too many parts")) } else { Ok(value) }
    }

    /// Whether the bytes hold another part, which is then counted as read.
    #[inline]
    fn has_next(&mut self) -> Outcome<bool> {
        let unread = self.decoder.reader.0.len();
        match &mut self.length {
            Length::AtMost(_) | Length::Counted(0) => return Ok(false),
            Length::Counted(left) => *left -= 1,
            Length::Marked if self.decoder.skip(tag::END) => {
                self.length = Length::Counted(0);
                return Ok(false);
            }
            Length::Marked => {}
        }
        // Otherwise a few bytes could ask for a list of 2⁶⁴ units.
        if std::mem::replace(&mut self.unread, unread) == unread {
            return Err(Fault::new("an item of a list takes no bytes"));
        }
        Ok(true)
    }
}

impl<'de> de::SeqAccess<'de> for Parts<'_, 'de, '_> {
    type Error = Fault;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        if let Length::AtMost(left @ 1..) = &mut self.length {
            *left -= 1;
        } else if !self.has_next()? {
            return Ok(None);
        }
        seed.deserialize(&mut *self.decoder).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_, 'de, '_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Outcome<S::Value> {
        seed.deserialize(&mut *self.decoder)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Decoder<'de, '_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<(S::Value, Self)> {
        let variant = match self.form {
            Form::Positional => seed.deserialize(U32Deserializer::new(self.reader.number()?))?,
            Form::Named => seed.deserialize(&mut *self)?,
        };
        Ok((variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Decoder<'de, '_> {
    type Error = Fault;

    fn unit_variant(self) -> Outcome<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Outcome<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Outcome<V::Value> {
        self.deserialize_tuple(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &[Name], visitor: V) -> Outcome<V::Value> {
        self.deserialize_tuple(fields.len(), visitor)
    }
}
