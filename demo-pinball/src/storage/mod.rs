//! What the game keeps, on disk or in a browser.
//!
//! Each file is JSON of the form `{"format": NAME, "version": N, "data": DATA}`, and is replaced
//! atomically. Every earlier version is read.
//!
//! | File | `format` | Version | `data` |
//! |---|---|---|---|
//! | `scores.json` | `pinball-scores` | 1 | For each table's key, its best five: `{"Nova": [{"score": 96100, "assisted": false}]}`. The entry of a game that was saved also has its `game` |
//! | `table.json` | `pinball-choice` | 1 | The title of the built-in table that was chosen last |
//! | `saves/TITLE-CRC.json` | `pinball-save` | 2 | `{"game": NUMBER, "world": BASE64}`. The world is that of `to_bytes`, with its table but not its pictures. `CRC` is the CRC-32 of the key |
//! | | | 1 | The world as JSON |
//! | A replay's setup, deflated | `pinball-tables` | 2 | A list of worlds in base64, each with all its templates |
//! | | | 1 | A list of worlds as JSON |
//! | Its second line, if there are pictures | `pinball-pictures` | 1 | Each PNG file's path, and its bytes in base64 |
//!
//! # Keys
//!
//! A built-in table's key is its title. That of a map on disk is `TITLE (FULL PATH)`, and that of a
//! map that was dropped on a page is `TITLE (FILE NAME #CRC OF ITS TEXT)`.
//!
//! A table with nothing under its key finds what earlier releases kept: under its place within the
//! drop, or under its title alone, unless it is a map that shares a built-in table's title. Version
//! 0.1 had one `save.json`. That opens on the table of its title, and between games on any built-in
//! table that has no save of its own.
//!
//! # Limits
//!
//! The worlds of one file may take 256 MiB, or in version 1 have room for 150,000 entities. A
//! replay's setup may inflate to 128 MiB.

mod choice;
mod format;
mod identity;
mod save;
mod scores;
mod tables;
mod worlds;

use std::path::PathBuf;

pub(crate) use choice::{last_table, remember_table};
pub(crate) use identity::TableId;
pub(crate) use save::{GameId, Save};
pub use save::{SAVE_FILE, read_save, write_save};
pub(crate) use scores::{Ending, Precedence};
pub use scores::{HighScore, SCORE_FILE, ScoreFile};
pub(crate) use tables::{pack_tables, unpack_tables};

/// The game's folder within the platform's data folder, if the platform has one.
pub fn data_folder() -> Option<PathBuf> {
    demo_shell::storage::folder("demo-pinball")
}
