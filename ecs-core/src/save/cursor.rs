//! How a [`Cursor`] and the [`Ticks`] look to serde.

use crate::{Cursor, Ticks};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Cursor")]
struct Stored {
    next: u64,
    missed: u64,
}

impl<E> Serialize for Cursor<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { next: self.next, missed: self.missed }.serialize(serializer)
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
