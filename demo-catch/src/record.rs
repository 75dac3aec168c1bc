//! The best score, kept from one run to the next.

use anyhow::{Result, ensure};
use demo_shell::storage;
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const FORMAT: &str = "catch-best";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct File<Score> {
    format: String,
    version: u32,
    data: Score,
}

pub struct Record {
    path: PathBuf,
    best: u32,
    /// Why the file could not be read or written at the last try.
    failure: Option<String>,
    has_told: bool,
}

impl Record {
    pub fn open(folder: &Path) -> Self {
        let path = folder.join("best.json");
        let mut record = Self { path, best: 0, failure: None, has_told: false };
        record.merge();
        record
    }

    pub fn best(&self) -> u32 {
        self.best
    }

    /// Whether the file has the best score.
    pub fn is_kept(&self) -> bool {
        self.failure.is_none()
    }

    /// Keeps `score` at once if it is the best, so that quitting in mid-game loses nothing.
    pub fn offer(&mut self, score: u32) {
        if score > self.best {
            self.best = score;
            self.merge();
        }
    }

    /// Why the score is not being kept, the first time that this is asked.
    pub fn take_trouble(&mut self) -> Option<String> {
        let is_news = !std::mem::replace(&mut self.has_told, self.failure.is_some());
        let failure = self.failure.as_ref().filter(|_| is_news)?;
        Some(format!("The best score is not being kept: {}: {failure}", self.path.display()))
    }

    /// Leaves the better score both here and in the file, which another window may have written.
    /// A file that cannot be read is never overwritten, and a write that failed is tried again.
    pub fn merge(&mut self) {
        self.failure = self.try_merge().err().map(|error| error.to_string());
    }

    fn try_merge(&mut self) -> Result<()> {
        let mut kept = read(&self.path)?;
        if self.best > kept {
            let _lock = storage::lock(&self.path)?;
            kept = read(&self.path)?.max(self.best);
            let file = File { format: FORMAT.to_owned(), version: VERSION, data: kept };
            storage::write(&self.path, &serde_json::to_string(&file)?)?;
        }
        self.best = kept;
        Ok(())
    }
}

fn read(path: &Path) -> Result<u32> {
    let bytes = match storage::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(0),
        read => read?,
    };
    let text = str::from_utf8(&bytes)?.trim_start_matches('\u{feff}');
    let File::<serde::de::IgnoredAny> { format, version, .. } = serde_json::from_str(text)?;
    ensure!(format == FORMAT, "its format is {format:?}, not {FORMAT:?}");
    ensure!(version <= VERSION, "it is from a newer release (version {version})");
    Ok(serde_json::from_str::<File<u32>>(text)?.data)
}
