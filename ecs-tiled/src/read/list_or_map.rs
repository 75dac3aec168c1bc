//! JSON that is a list today, and was a map in Tiled 1.1.

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

/// Unlike an untagged enum, this keeps the place and the cause of an error inside it.
pub(super) enum ListOrMap<T, K, V> {
    List(Vec<T>),
    Map(BTreeMap<K, V>),
}

impl<'de, T, K, V> Deserialize<'de> for ListOrMap<T, K, V>
where
    Vec<T>: Deserialize<'de>,
    BTreeMap<K, V>: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Either(PhantomData))
    }
}

struct Either<T, K, V>(PhantomData<(T, K, V)>);

impl<'de, T, K, V> Visitor<'de> for Either<T, K, V>
where
    Vec<T>: Deserialize<'de>,
    BTreeMap<K, V>: Deserialize<'de>,
{
    type Value = ListOrMap<T, K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(ListOrMap::List(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(ListOrMap::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(map)).map(ListOrMap::Map)
    }
}
