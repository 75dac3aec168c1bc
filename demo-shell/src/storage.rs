//! Where a game keeps its scores and saves: files, or in a browser the site's local storage.
//!
//! The functions behave as their namesakes in [`std::fs`]. In a browser a path is just a key, and
//! storage that is full or blocked gives an error that a player can read.
//!
//! ```
//! use demo_shell::storage;
//!
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! // A game gets its folder from `storage::folder("my-game")`.
//! let path = folder.join("scores/best.json");
//! storage::write(&path, "12")?;
//! assert_eq!(storage::read(&path)?, b"12");
//! # std::io::Result::Ok(())
//! ```

use crate::platform::store;
use std::io;
use std::path::{Path, PathBuf};

/// The folder of this name within the platform's data folder, if the platform has one.
pub fn folder(name: &str) -> Option<PathBuf> {
    store::root().map(|root| root.join(name))
}

/// What is kept at `path`. If nothing is, the error is [`io::ErrorKind::NotFound`].
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    store::read(path)
}

/// Replaces what is kept at `path` in one step, and makes its folder if need be. It also clears
/// that folder of the half-written files of any game that was killed.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    store::write(path, text)
}

/// Moves what is kept at `from`, replacing whatever is at `to`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    store::rename(from, to)
}

/// Whether anything is at `path`, even a broken link.
pub fn exists(path: &Path) -> bool {
    store::exists(path)
}

/// A turn at changing one file, which ends when this is dropped.
#[derive(Debug)]
#[must_use = "the turn ends when this is dropped"]
pub struct Lock {
    _file: Option<std::fs::File>,
}

/// Waits until no other game has a lock on `path`. Hold it from a read to the write that depends on
/// it. It leaves an empty file with `.lock` after the name. In a browser it does nothing.
pub fn lock(path: &Path) -> io::Result<Lock> {
    store::lock(path).map(|file| Lock { _file: file })
}

/// Hands the player a file, and returns its name. In a browser it is a download. On a desktop it
/// goes in the working folder, with a number after its name if that is taken.
pub fn export(name: &Path, text: &str) -> io::Result<PathBuf> {
    store::export(name, text)
}
