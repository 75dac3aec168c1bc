//! The JSON of Tiled 1.1, which the editor still reads and writes.
//!
//! Properties are a map from name to value, with their types in a second map beside it, and a
//! tileset's tiles are a map from id to tile.

use super::raw::{self, OldTypes};
use super::typed::{Given, Typed};
use crate::Value;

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
