//! Worlds as bytes: a saved game, and the tables at the start of a replay.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Format;
use crate::World;
use crate::table::{self, Gallery};

/// The one save that version 0.1 kept in the data folder. It is still read, and never written.
pub const SAVE_FILE: &str = "save.json";

const SAVE: Format = Format { name: "pinball-save", version: 1 };
const TABLES: Format = Format { name: "pinball-tables", version: 1 };
const PICTURES: Format = Format { name: "pinball-pictures", version: 1 };

/// Hundreds of times the size of the built-in tables.
const MOST_TABLE_BYTES: usize = 128 << 20;
/// The most entities that a file may make room for. A world leaves gaps between unlike entities.
const MOST_SLOTS: usize = 3 * table::MOST_OBJECTS;

/// The part of a saved world that says how much memory it needs, which can be far more than the
/// file's size suggests: a slot is two bytes there, and has room for every component here.
#[derive(Deserialize)]
struct Footprint {
    bound: Option<usize>,
    generations: Vec<IgnoredAny>,
}

fn check_room(worlds: &[Footprint]) -> Result<()> {
    let slots: usize = worlds.iter().map(|world| world.generations.len().max(64)).sum();
    ensure!(slots <= MOST_SLOTS, "it has room for {slots} entities, and the limit is {MOST_SLOTS}");
    Ok(())
}

/// Saves a game, table and all, so that it opens whatever becomes of the table's file.
pub fn write_save(path: &Path, world: &World) -> Result<()> {
    SAVE.write(path, world)
}

/// Reads what [`write_save`] wrote.
pub fn read_save(path: &Path) -> Result<World> {
    let read = match demo_shell::storage::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("There is no save yet: F5 makes one")
        }
        read => read,
    };
    let decode = || {
        let bytes = read?;
        check_room(&[SAVE.decode(&bytes)?])?;
        playable(SAVE.decode(&bytes)?)
    };
    decode().map_err(|error| anyhow!("Cannot load {}: {error:#}", path.display()))
}

/// A replay carries its tables for the same reason, and on a second line any pictures.
pub(crate) fn pack_tables(tables: &[World], gallery: &Gallery) -> Vec<u8> {
    let mut text = TABLES.encode(tables);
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
    let footprints: Vec<Footprint> = TABLES.decode(bytes)?;
    check_room(&footprints)?;
    // The game writes no bound, and every copy for the rewind would reserve all of one.
    if let Some(bound) = footprints.iter().find_map(|table| table.bound) {
        bail!("one reserves room for {bound} entities, and a replay may reserve none");
    }
    let tables: Vec<World> = TABLES.decode(bytes)?;
    let tables = tables.into_iter().map(playable).collect::<Result<Vec<_>>>()?;

    let files: BTreeMap<String, String> =
        if pictures.is_empty() { BTreeMap::new() } else { PICTURES.decode(pictures)? };
    // What could not be shown was reported when the game was recorded.
    let (gallery, _) = Gallery::collect(&tables, |name| {
        Ok(BASE64_STANDARD.decode(files.get(name).context("it was not recorded")?)?)
    });
    Ok((tables, gallery))
}

/// The library vouches for the world's structure, and this for its values.
fn playable(world: World) -> Result<World> {
    let problems = table::check(&world);
    ensure!(problems.is_empty(), "{}", problems.join("; "));
    Ok(world)
}
