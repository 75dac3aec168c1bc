//! Notices when the tuning file is saved.

use crate::tuning::Tuning;
use anyhow::{Context, Result, anyhow};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The file is small, so reading it at every frame is cheap, and works however an editor saves.
pub struct Watcher {
    path: PathBuf,
    seen: Result<Vec<u8>, String>,
}

impl Watcher {
    pub fn open(path: &Path) -> Result<(Self, Tuning)> {
        let watcher = Self { path: path.to_owned(), seen: read(path) };
        watcher.parse().map(|tuning| (watcher, tuning))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the file holds now, if that has changed.
    pub fn poll(&mut self) -> Option<Result<Tuning>> {
        // A pipe has nothing more to give, and reading it again could block.
        if self.path.exists() && !self.path.is_file() {
            return None;
        }
        let before = std::mem::replace(&mut self.seen, read(&self.path));
        (before != self.seen).then(|| self.parse())
    }

    fn parse(&self) -> Result<Tuning> {
        let bytes = self.seen.as_ref().map_err(|error| anyhow!("{error}"));
        bytes.and_then(|bytes| Tuning::parse(bytes)).with_context(|| cannot_use(&self.path))
    }
}

pub fn cannot_use(path: &Path) -> String {
    format!("cannot tune with {}", path.display())
}

/// Reads no more than it takes to know that a file is too large.
fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let most = Tuning::MOST_BYTES as u64 + 1;
    let read = std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| error.to_string())
}
