//! Files that a player drops on the game.

use std::path::PathBuf;

/// One file of a drop, for [`Game::open`](crate::Game::open).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DroppedFile {
    /// Where it is. A browser tells only its place within the drop, and nothing can be read there.
    pub path: PathBuf,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl DroppedFile {
    pub(crate) const MOST_FILES: usize = 1000;
    pub(crate) const MOST_BYTES: u64 = 64 << 20;
    pub(crate) const TOO_MUCH: &str = "A drop can hold at most 1,000 files and 64 MB";

    /// A file as if it had been dropped, for testing a game.
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}
