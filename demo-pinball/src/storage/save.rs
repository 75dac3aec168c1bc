//! Worlds as bytes: a saved game, and the tables at the start of a replay.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Format;
use crate::{World, table};

/// The name of the save in the data folder.
pub const SAVE_FILE: &str = "save.json";

const SAVE: Format = Format { name: "pinball-save", version: 1 };
const TABLES: Format = Format { name: "pinball-tables", version: 1 };

/// Hundreds of times the size of the built-in tables.
const MOST_TABLE_BYTES: usize = 128 << 20;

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
    let decode = || playable(SAVE.decode(&read?)?);
    decode().map_err(|error| anyhow!("Cannot load {}: {error:#}", path.display()))
}

/// A replay carries its tables for the same reason.
pub(crate) fn pack_tables(tables: &[World]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(&TABLES.encode(tables), 6)
}

pub(crate) fn unpack_tables(packed: &[u8]) -> Result<Vec<World>> {
    let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MOST_TABLE_BYTES);
    let tables: Vec<World> = TABLES.decode(&bytes.ok().context("they cannot be unpacked")?)?;
    tables.into_iter().map(playable).collect()
}

/// The library vouches for the world's structure, and this for its values.
fn playable(world: World) -> Result<World> {
    let problems = table::check(&world);
    ensure!(problems.is_empty(), "{}", problems.join("; "));
    Ok(world)
}
