//! A saved game.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use demo_shell::storage;
use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::format::{self, Format, TooNew};
use super::worlds;
use crate::World;

/// The one save that version 0.1 kept in the data folder. It is still read, and never written.
pub const SAVE_FILE: &str = "save.json";

const SAVE: Format = Format { name: "pinball-save", version: 2 };

/// Tells the endings of one saved game from those of any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameId(u32);

impl GameId {
    /// Names a game for the moment at which it is first saved.
    pub fn of(world: &World) -> Self {
        Self(world.checksum() as u32)
    }
}

/// A game, table and all, so that it opens whatever becomes of the table's file.
pub(crate) struct Save {
    pub world: World,
    pub game: GameId,
}

#[derive(Serialize, Deserialize)]
struct Data {
    game: GameId,
    world: String,
}

impl Save {
    pub fn write(path: &Path, world: &World, game: GameId) -> Result<()> {
        let refuse = |error| anyhow!("Cannot save over {}: {error:#}", path.display());
        let data = Data { game, world: worlds::to_text(&world.to_bytes()?) };
        if let Err(error) = worlds::from_texts(std::slice::from_ref(&data.world)) {
            bail!("This game cannot be saved, because it would not load: {error:#}");
        }
        match storage::read(path).map(|bytes| Self::decode(&bytes)) {
            Ok(Err(error)) if error.is::<TooNew>() => return Err(refuse(error)),
            Ok(Err(_)) => _ = format::set_aside(path).map_err(|error| refuse(error.into()))?,
            Ok(Ok(_)) | Err(_) => {}
        }
        SAVE.write(path, data)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::decode(&storage::read(path)?);
        read().map_err(|error| anyhow!("Cannot load {}: {error:#}", path.display()))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        if SAVE.version_of(bytes)? <= 1 {
            worlds::check_room(&[SAVE.decode(bytes)?])?;
            let world = worlds::playable(SAVE.decode(bytes)?)?;
            return Ok(Self { game: GameId::of(&world), world });
        }
        let Data { game, world } = SAVE.decode(bytes)?;
        Ok(Self { game, world: worlds::from_texts(&[world])?.pop().context("it has no world")? })
    }
}

/// Saves a game, table and all.
///
/// # Errors
///
/// If the game would not load again, if the file is from a newer release, or if it cannot be
/// written. The file is then as it was. One that is damaged is renamed before its place is taken.
pub fn write_save(path: &Path, world: &World) -> Result<()> {
    Save::write(path, world, GameId::of(world))
}

/// Reads a save of any version so far.
pub fn read_save(path: &Path) -> Result<World> {
    Save::read(path).map(|save| save.world)
}
