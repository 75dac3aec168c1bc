//! Tiled's JSON formats.

use super::json_old::{retype, update_layer, update_object, update_tileset};
use super::json_size;
use super::raw::{self, Sort};
use crate::ProblemKind;
use crate::limits::Exceeded;
use crate::problem::{Fault, quote, shorten};
use serde::de::DeserializeOwned;

pub(super) fn map(text: &str) -> Result<raw::Map, Fault> {
    let mut map: raw::Map = parse(text)?;
    retype(&mut map.properties, map.propertytypes.as_deref());
    map.layers.iter_mut().flatten().for_each(update_layer);
    map.tilesets.iter_mut().for_each(update_tileset);
    expect(Sort::Map, &map.sort, map.layers.is_some()).map(|()| map)
}

pub(super) fn template(text: &str) -> Result<raw::Template, Fault> {
    let mut template: raw::Template = parse(text)?;
    template.object.iter_mut().for_each(update_object);
    template.tileset.iter_mut().for_each(update_tileset);
    expect(Sort::Template, &template.sort, template.object.is_some()).map(|()| template)
}

pub(super) fn tileset(text: &str) -> Result<raw::Tileset, Fault> {
    let mut tileset: raw::Tileset = parse(text)?;
    update_tileset(&mut tileset);
    expect(Sort::Tileset, &tileset.sort, tileset.tilewidth > 0.0).map(|()| tileset)
}

fn expect(sort: Sort, declared: &str, looks_right: bool) -> Result<(), Fault> {
    let message = match declared {
        "" if looks_right => return Ok(()),
        _ if declared == sort.name() => return Ok(()),
        "" => format!("this JSON is not a Tiled {}", sort.name()),
        _ => format!("expected a {}, but its type is {}", sort.name(), quote(declared)),
    };
    Err(Fault::error(ProblemKind::Syntax, message))
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    json_size::check(text)?;
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        if message.starts_with("recursion limit") {
            return Exceeded::depth("JSON values").into();
        }
        let cause = shorten(message.rsplit_once(" at line ").map_or(&message, |(cause, _)| cause));
        let message = format!("line {}, column {}: {cause}", error.line(), error.column());
        Fault::error(ProblemKind::Syntax, message)
    })
}
