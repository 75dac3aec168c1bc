//! What every file has in common: JSON that starts with the format's name and version.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use demo_shell::storage;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A kind of file, and the version of it that this release writes.
pub(super) struct Format {
    pub name: &'static str,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: String,
    version: u32,
    data: T,
}

/// The file is sound as far as this release can tell, but a later one wrote it.
#[derive(Debug)]
pub(super) struct TooNew {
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
    pub fn encode(&self, data: impl Serialize) -> String {
        let envelope = Envelope { format: self.name.to_owned(), version: self.version, data };
        serde_json::to_string(&envelope).expect("the game's types all have a JSON form")
    }

    /// Reads only the name and version, so that a newer file is not taken for a damaged one.
    pub fn version_of(&self, bytes: &[u8]) -> Result<u32> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }

        let Header { format, version } = serde_json::from_slice(without_mark(bytes))?;
        ensure!(format == self.name, "its format is {format:?}, not {:?}", self.name);
        ensure!(version <= self.version, TooNew { found: version, known: self.version });
        Ok(version)
    }

    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        self.version_of(bytes)?;
        Ok(serde_json::from_slice::<Envelope<T>>(without_mark(bytes))?.data)
    }

    pub fn write(&self, path: &Path, data: impl Serialize) -> Result<()> {
        storage::write(path, &self.encode(data))
            .with_context(|| format!("Cannot write {}", path.display()))
    }
}

/// Renames a damaged file so that nothing is written over it, and gives its new name.
pub(super) fn set_aside(path: &Path) -> std::io::Result<String> {
    let mut names = (1..).map(|n| path.with_extension(format!("damaged-{n}.json")));
    let aside = names.find(|name| !storage::exists(name)).expect("names never end");
    storage::rename(path, &aside)?;
    Ok(aside.file_name().unwrap_or_default().display().to_string())
}

/// Windows editors add a byte order mark.
fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
