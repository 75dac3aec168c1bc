//! One value as bytes, with its handles replaced by a client's ids.
//!
//! A value goes by position, as in postcard, if it reads back the same that way. If not, as with
//! `flatten`, `skip_serializing_if` or an untagged enum, it goes with tags and names.

mod read;
mod write;

pub(super) use read::decode;

use super::bytes::{Fault, Reader, put_number};
use ecs_core::Entity;
use serde::{Serialize, de::DeserializeOwned};
use smallvec::SmallVec;
use write::Writer;

/// What one client calls an entity. It says nothing of the server's slots.
pub(super) type Id = u32;

/// The numbers are those on the wire, where 0 means no value.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Form {
    #[default]
    Positional = 1,
    Named = 2,
}

impl Form {
    pub(super) fn of(number: u64) -> Result<Self, Fault> {
        match number {
            1 => Ok(Self::Positional),
            2 => Ok(Self::Named),
            _ => Err(Fault::new("a value is in no known form")),
        }
    }
}

/// What starts each part of a value in the named form.
mod tag {
    pub const END: u8 = 0;
    pub const UNIT: u8 = 1;
    pub const BOOL: u8 = 2;
    pub const UNSIGNED: u8 = 3;
    pub const SIGNED: u8 = 4;
    pub const U128: u8 = 5;
    pub const I128: u8 = 6;
    pub const F32: u8 = 7;
    pub const F64: u8 = 8;
    pub const TEXT: u8 = 9;
    pub const BYTES: u8 = 10;
    pub const NONE: u8 = 11;
    pub const SOME: u8 = 12;
    pub const LIST: u8 = 13;
    pub const MAP: u8 = 14;
    pub const HANDLE: u8 = 15;
}

/// A value's bytes, ready for any client.
#[derive(Default, PartialEq)]
pub(super) struct Encoded {
    pub(super) form: Form,
    bytes: SmallVec<[u8; 16]>,
    /// Each handle, with the place of the byte that stands in for it.
    handles: Box<[(usize, Entity)]>,
}

impl Encoded {
    pub(super) fn handles(&self) -> impl ExactSizeIterator<Item = Entity> {
        self.handles.iter().map(|&(_, handle)| handle)
    }

    pub(super) fn has_handles(&self) -> bool {
        !self.handles.is_empty()
    }

    /// A handle is its id plus one, or 0 if it has none.
    #[inline]
    pub(super) fn write(&self, out: &mut Vec<u8>, id_of: impl Fn(Entity) -> Option<Id>) {
        let mut from = 0;
        for &(place, handle) in &self.handles {
            out.extend_from_slice(&self.bytes[from..place]);
            put_number(out, id_of(handle).map_or(0, |id| u64::from(id) + 1));
            from = place + 1;
        }
        out.extend_from_slice(&self.bytes[from..]);
    }

    /// The form and then the value.
    pub(super) fn with_form(&self, id_of: impl Fn(Entity) -> Option<Id>) -> Vec<u8> {
        let mut out = vec![self.form as u8];
        self.write(&mut out, id_of);
        out
    }
}

/// Keeps its buffers from one value to the next.
#[derive(Default)]
pub(super) struct Encoder(Writer);

impl Encoder {
    /// `is_equal` is a quick test of whether a value has read back the same. It may say no wrongly.
    #[inline]
    pub(super) fn encode<T: Serialize + DeserializeOwned>(
        &mut self,
        value: &T,
        is_equal: impl Fn(&T, &T) -> bool,
    ) -> Result<Encoded, Fault> {
        match self.round_trip(value, Form::Positional) {
            Ok(copy) if is_equal(value, &copy) => Ok(self.encoded()),
            Ok(copy) => self.encode_carefully(value, Some(copy)),
            Err(_) => self.encode_carefully(value, None),
        }
    }

    /// Compares what serde sees of the value and of its positional copy, as `==` cannot for a NaN
    /// or a skipped field.
    fn encode_carefully<T: Serialize + DeserializeOwned>(
        &mut self,
        value: &T,
        copy: Option<T>,
    ) -> Result<Encoded, Fault> {
        let copy = copy.map(|copy| (self.encoded(), copy));
        self.round_trip(value, Form::Named)?;
        let named = self.encoded();
        let is_faithful = |(_, copy): &(Encoded, T)| {
            self.0.write(copy, Form::Named).is_ok() && self.encoded() == named
        };
        Ok(copy.filter(is_faithful).map_or(named, |(positional, _)| positional))
    }

    #[inline]
    fn round_trip<T: Serialize + DeserializeOwned>(
        &mut self,
        value: &T,
        form: Form,
    ) -> Result<T, Fault> {
        self.0.write(value, form)?;
        let (mut reader, mut handles) = (Reader(&self.0.bytes), self.0.handles.iter());
        let mut next_handle = |_| handles.next().map_or(Entity::DANGLING, |&(_, handle)| handle);
        let copy = decode(&mut reader, form, &mut next_handle)?;
        reader.end().map(|()| copy)
    }

    #[inline]
    fn encoded(&self) -> Encoded {
        let Writer { form, bytes, handles } = &self.0;
        Encoded { form: *form, bytes: SmallVec::from_slice(bytes), handles: handles[..].into() }
    }
}
