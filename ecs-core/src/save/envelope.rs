//! What surrounds a save or a scene as bytes: its kind and version in front, and a CRC behind.

use super::fault::Fault;
use super::wire::{Input, Wire, damaged};
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt;
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeStruct, Serializer};

pub(crate) struct FileKind {
    pub(crate) noun: &'static str,
    pub(crate) magic: [u8; 4],
    /// The one that this release writes, and the newest that it reads.
    pub(crate) version: u32,
}

impl FileKind {
    pub(crate) fn check_version(&self, found: u32) -> Result<(), Fault> {
        let Self { noun, version, .. } = *self;
        if (1..=version).contains(&found) {
            return Ok(());
        }
        let newer = if found > version { ": a newer release wrote it" } else { "" };
        Err(Fault::new(format_args!(
            "the {noun} has format version {found}, and this release reads versions 1 to {version}{newer}"
        )))
    }

    /// `size` is an estimate, which spares growing the buffer.
    pub(crate) fn seal<'a>(&self, contents: &impl Wire<'a>, size: usize) -> Vec<u8> {
        let mut out = Vec::with_capacity(size);
        out.extend(self.magic);
        self.version.put(&mut out);
        contents.put(&mut out);
        out.extend(crc32fast::hash(&out).to_le_bytes());
        out
    }

    pub(crate) fn open<'a, T: Wire<'a>>(&self, bytes: &'a [u8]) -> Result<T, Fault> {
        if !bytes.starts_with(&self.magic) && !self.magic.starts_with(bytes) {
            let (noun, magic) = (self.noun, self.magic.escape_ascii());
            return Err(Fault::new(format_args!(
                "these bytes do not start with `{magic}`, as a {noun}'s do; one that was written \
                 through serde is read through serde"
            )));
        }
        let intact = bytes.split_last_chunk().and_then(|(sealed, crc)| {
            sealed.get(self.magic.len()..).filter(|_| crc32fast::hash(sealed).to_le_bytes() == *crc)
        });
        let mut input =
            Input(intact.ok_or_else(|| damaged("it is cut short, or its CRC is wrong"))?);
        let version = input.number()?;
        self.check_version(version)?;
        if version != self.version {
            return Err(damaged("its version is one that was never written as bytes"));
        }
        let contents = T::take(&mut input)?;
        input.finish().map(|()| contents)
    }

    /// Writes sealed bytes to a binary format, as a struct with this name.
    pub(crate) fn serialize<S: Serializer>(
        &self,
        name: &'static str,
        sealed: &[u8],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct(name, 2)?;
        record.serialize_field("version", &self.version)?;
        record.serialize_field("bytes", &Bytes(sealed.into()))?;
        record.end()
    }
}

/// Bytes that serde sees as such, and not as a list of numbers.
pub(crate) struct Bytes<'a>(pub(crate) Cow<'a, [u8]>);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(AnyBytes).map(Self)
    }
}

struct AnyBytes;

impl<'de> Visitor<'de> for AnyBytes {
    type Value = Cow<'de, [u8]>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bytes")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
        Ok(bytes.into())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(bytes.to_vec().into())
    }

    fn visit_byte_buf<E>(self, bytes: Vec<u8>) -> Result<Self::Value, E> {
        Ok(bytes.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        core::iter::from_fn(|| seq.next_element::<u8>().transpose()).collect()
    }
}
