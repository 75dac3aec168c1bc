//! The JSON of Tiled 1.1, which the editor still reads and writes.
//!
//! Properties are a map from name to value, with their types in a second map beside it, and a
//! tileset's tiles are a map from id to tile.

use super::raw;
use super::typed::{Given, Typed};
use crate::Value;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

/// The type of each property, by name.
pub(super) type OldTypes = BTreeMap<String, String>;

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

pub(super) fn tiles<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<raw::Tile>, D::Error> {
    Ok(match ListOrMap::<raw::Tile, u32, raw::Tile>::deserialize(from)? {
        ListOrMap::List(tiles) => tiles,
        ListOrMap::Map(tiles) => {
            tiles.into_iter().map(|(id, tile)| raw::Tile { id, ..tile }).collect()
        }
    })
}

/// Reads each value again, as the type that is given for it.
pub(super) fn retype(given: &mut Given, types: Option<&OldTypes>) {
    let Some(types) = types else { return };
    for property in std::mem::take(&mut given.values.0) {
        let kind = types.get(&property.name);
        let typed = match (kind, property.value) {
            (Some(kind), Value::String(text)) => Typed::parse(kind, &text),
            (Some(kind), Value::Int(int)) => Typed::parse(kind, &int.to_string()).wrap_int(kind),
            (Some(kind), Value::Float(float)) => Typed::parse(kind, &float.to_string()),
            (_, value) => value.into(),
        };
        given.push(property.name, property.enum_name.as_deref().unwrap_or(""), typed);
    }
}

pub(super) fn update_object(object: &mut raw::Object) {
    retype(&mut object.properties, object.propertytypes.as_deref());
}

pub(super) fn update_layer(layer: &mut raw::Layer) {
    retype(&mut layer.properties, layer.propertytypes.as_deref());
    layer.objects.iter_mut().for_each(update_object);
    layer.layers.iter_mut().for_each(update_layer);
}

pub(super) fn update_tileset(tileset: &mut raw::Tileset) {
    retype(&mut tileset.properties, tileset.propertytypes.as_deref());
    let mut apart = tileset.tileproperties.take().unwrap_or_default();
    for (id, given) in &mut apart {
        retype(given, tileset.tilepropertytypes.as_ref().and_then(|types| types.get(id)));
    }
    for tile in &mut tileset.tiles {
        tile.objectgroup.iter_mut().for_each(|shapes| update_layer(shapes));
        if let Some(given) = apart.remove(&tile.id) {
            tile.properties = given;
        }
    }
    let tile = |(id, properties)| raw::Tile { id, properties, ..raw::Tile::default() };
    tileset.tiles.extend(apart.into_iter().map(tile));
}
