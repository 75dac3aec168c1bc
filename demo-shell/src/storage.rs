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

/// Replaces what is kept at `path` in one step, and makes its folder if need be.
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
