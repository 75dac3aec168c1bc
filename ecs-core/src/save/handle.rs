//! How an [`Entity`] looks to serde, and how to know one there.

use crate::Entity;
use core::fmt;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

/// Longer than the name, so that no optimiser can merge it with a game's own `"Entity"`.
static NAME_STORAGE: [u8; 13] = *b"Entity handle";

static NAME: &str = match str::from_utf8(NAME_STORAGE.split_at("Entity".len()).0) {
    Ok(name) => name,
    Err(_) => unreachable!(),
};

/// Whether the newtype struct that serde presents under this name is an [`Entity`], for a format of
/// your own that treats handles specially. It compares addresses, so a game's own type called `Entity`
/// is not taken for one.
pub fn is_entity(newtype: &str) -> bool {
    core::ptr::eq(newtype, NAME)
}

/// A newtype struct named `Entity` around [`to_bits`](Entity::to_bits).
impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(NAME, &self.to_bits())
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = deserializer.deserialize_newtype_struct(NAME, HandleBits)?;
        Self::from_bits(bits)
            .ok_or_else(|| de::Error::custom(format_args!("{bits} is not an entity handle")))
    }
}

struct HandleBits;

impl<'de> Visitor<'de> for HandleBits {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an entity handle")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, bits: D) -> Result<u64, D::Error> {
        u64::deserialize(bits)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<u64, A::Error> {
        seq.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))
    }
}
