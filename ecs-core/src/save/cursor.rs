//! How a [`Cursor`] and the [`Ticks`] look to serde.

use crate::{Cursor, Ticks};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Longer than the name, so that no optimiser can merge it with a game's own `"Cursor"`.
static NAME_STORAGE: [u8; 16] = *b"Cursor of events";

static NAME: &str = match str::from_utf8(NAME_STORAGE.split_at("Cursor".len()).0) {
    Ok(name) => name,
    Err(_) => unreachable!(),
};

impl Cursor<()> {
    /// Whether a struct that is being serialised under this name is a cursor. It compares addresses,
    /// so a game's own type called `Cursor` is not taken for one.
    pub(crate) fn is_named(name: &str) -> bool {
        core::ptr::eq(name, NAME)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Cursor")]
struct Stored {
    next: u64,
    missed: u64,
}

impl<E> Serialize for Cursor<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct(NAME, 2)?;
        fields.serialize_field("next", &self.next)?;
        fields.serialize_field("missed", &self.missed)?;
        fields.end()
    }
}

impl<'de, E> Deserialize<'de> for Cursor<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (Stored { next, missed }, mut cursor) =
            (Stored::deserialize(deserializer)?, Self::default());
        (cursor.next, cursor.missed) = (next, missed);
        Ok(cursor)
    }
}

impl Serialize for Ticks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ticks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self)
    }
}
