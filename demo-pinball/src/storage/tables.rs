//! The tables that a replay starts from, and that a host sends to its guest.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use ecs_core::prelude::*;

use super::format::Format;
use super::worlds::{self, Footprint};
use crate::World;
use crate::table::Gallery;

const TABLES: Format = Format { name: "pinball-tables", version: 2 };
const PICTURES: Format = Format { name: "pinball-pictures", version: 1 };

/// Hundreds of times the size of the built-in tables.
const MOST_TABLE_BYTES: usize = 128 << 20;

/// The tables, and on a second line any pictures. Every template is kept, so a replay serves the
/// ball that it was recorded with, whatever a later release makes of that archetype.
pub(crate) fn pack_tables(tables: &[World], gallery: &Gallery) -> Vec<u8> {
    let bytes =
        |table: &World| table.with_all_templates().to_bytes().expect("every value can be saved");
    let texts: Vec<_> = tables.iter().map(|table| worlds::to_text(&bytes(table))).collect();
    let mut text = TABLES.encode(texts);
    if !gallery.files.is_empty() {
        let files = gallery.files.iter().map(|(name, png)| (name, BASE64_STANDARD.encode(png)));
        text = text + "\n" + &PICTURES.encode(BTreeMap::from_iter(files));
    }
    miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6)
}

pub(crate) fn unpack_tables(packed: &[u8]) -> Result<(Vec<World>, Gallery)> {
    let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MOST_TABLE_BYTES);
    let bytes = bytes.ok().with_context(|| {
        format!("they are damaged, or over the limit of {} MiB", MOST_TABLE_BYTES >> 20)
    })?;
    let second_line = bytes.iter().position(|&byte| byte == b'\n');
    let (bytes, pictures) = bytes.split_at(second_line.unwrap_or(bytes.len()));
    let tables = if TABLES.version_of(bytes)? <= 1 {
        worlds::check_room(&TABLES.decode::<Vec<Footprint>>(bytes)?)?;
        let tables: Vec<World> = TABLES.decode(bytes)?;
        tables.into_iter().map(worlds::playable).collect::<Result<_>>()?
    } else {
        worlds::from_texts(&TABLES.decode::<Vec<String>>(bytes)?)?
    };

    let files: BTreeMap<String, String> =
        if pictures.is_empty() { BTreeMap::new() } else { PICTURES.decode(pictures)? };
    // What could not be shown was reported when the game was recorded.
    let (gallery, _) = Gallery::collect(&tables, |name| {
        Ok(BASE64_STANDARD.decode(files.get(name).context("it was not recorded")?)?)
    });
    Ok((tables, gallery))
}
