//! Worlds as bytes: a saved game, and the tables at the start of a replay.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Format;
use crate::{World, table};

/// The one save that version 0.1 kept in the data folder. It is still read, and never written.
pub const SAVE_FILE: &str = "save.json";

const SAVE: Format = Format { name: "pinball-save", version: 1 };
const TABLES: Format = Format { name: "pinball-tables", version: 1 };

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
    let read = match std::fs::read(path) {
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

/// A replay carries its tables for the same reason.
pub(crate) fn pack_tables(tables: &[World]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(&TABLES.encode(tables), 6)
}

pub(crate) fn unpack_tables(packed: &[u8]) -> Result<Vec<World>> {
    let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MOST_TABLE_BYTES);
    let bytes = bytes.ok().with_context(|| {
        format!("they are damaged, or over the limit of {} MiB", MOST_TABLE_BYTES >> 20)
    })?;
    let footprints: Vec<Footprint> = TABLES.decode(&bytes)?;
    check_room(&footprints)?;
    // The game writes no bound, and every copy for the rewind would reserve all of one.
    if let Some(bound) = footprints.iter().find_map(|table| table.bound) {
        bail!("one reserves room for {bound} entities, and a replay may reserve none");
    }
    let tables: Vec<World> = TABLES.decode(&bytes)?;
    tables.into_iter().map(playable).collect()
}

/// The library vouches for the world's structure, and this for its values.
fn playable(world: World) -> Result<World> {
    let problems = table::check(&world);
    ensure!(problems.is_empty(), "{}", problems.join("; "));
    Ok(world)
}
