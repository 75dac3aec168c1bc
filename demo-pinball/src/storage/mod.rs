//! What the game keeps, on disk or in a browser.
//! Each format is JSON that starts with its name and version.

mod identity;
mod save;
mod scores;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use identity::TableId;
pub use save::{SAVE_FILE, read_save, write_save};
pub(crate) use save::{pack_tables, unpack_tables};
pub use scores::{HighScore, SCORE_FILE, ScoreFile};

/// The game's folder within the platform's data folder, if the platform has one.
pub fn data_folder() -> Option<PathBuf> {
    demo_shell::storage::folder("demo-pinball")
}

/// A kind of file, and the version of it that this release writes.
struct Format {
    name: &'static str,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: String,
    version: u32,
    data: T,
}

/// The file is sound as far as this release can tell, but a later one wrote it.
#[derive(Debug)]
struct TooNew {
    found: u32,
    known: u32,
}

impl std::fmt::Display for TooNew {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { found, known } = self;
        write!(f, "it is from a newer release (version {found}; this one reads up to {known})")
    }
}

impl Format {
    fn encode(&self, data: impl Serialize) -> String {
        let envelope = Envelope { format: self.name.to_owned(), version: self.version, data };
        serde_json::to_string(&envelope).expect("the game's types all have a JSON form")
    }

    /// Reads the name and version first, so that a newer file is not taken for a damaged one.
    fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }

        // Windows editors add a byte order mark.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let Header { format, version } = serde_json::from_slice(bytes)?;
        ensure!(format == self.name, "its format is {format:?}, not {:?}", self.name);
        ensure!(version <= self.version, TooNew { found: version, known: self.version });
        Ok(serde_json::from_slice::<Envelope<T>>(bytes)?.data)
    }

    fn write(&self, path: &Path, data: impl Serialize) -> Result<()> {
        demo_shell::storage::write(path, &self.encode(data))
            .with_context(|| format!("Cannot write {}", path.display()))
    }
}
