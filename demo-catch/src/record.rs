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
    /// `None` once the file has failed. One that cannot be read is never overwritten.
    path: Option<PathBuf>,
    best: u32,
    trouble: Option<String>,
}

impl Record {
    pub fn open(folder: &Path) -> Self {
        let mut record = Self { path: Some(folder.join("best.json")), best: 0, trouble: None };
        record.merge();
        record
    }

    pub fn best(&self) -> u32 {
        self.best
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
        self.trouble.take()
    }

    /// Leaves the better score both here and in the file, which another window may have written.
    fn merge(&mut self) {
        let Some(path) = &self.path else { return };
        let merged = read(path).and_then(|kept| {
            if self.best > kept {
                let file = File { format: FORMAT.to_owned(), version: VERSION, data: self.best };
                storage::write(path, &serde_json::to_string(&file)?)?;
            }
            Ok(self.best.max(kept))
        });
        match merged {
            Ok(best) => self.best = best,
            Err(error) => {
                let path = path.display();
                self.trouble = Some(format!("The best score will not be kept: {path}: {error}"));
                self.path = None;
            }
        }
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
