//! Notices when a table, or a template or picture that it uses, is saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Error, Loaded, load_file};

/// A file's time and length, or `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A handful of `stat` calls a frame costs microseconds, and works however an editor saves.
pub(crate) struct Watcher {
    path: PathBuf,
    files: Vec<(PathBuf, Stamp)>,
}

impl Watcher {
    pub fn new(path: PathBuf) -> Self {
        Self { path, files: Vec::new() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Every file that went into the table.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(file, _)| file.as_path())
    }

    /// Loads the table, and watches every file that went into it, even if it is broken.
    pub fn load(&mut self) -> Result<Loaded, Error> {
        // Stamped first, so that a save which ends during the load is noticed.
        let map = (self.path.clone(), stamp(&self.path));
        let loaded = load_file(&self.path);
        let files = loaded.as_ref().map_or_else(|error| &error.files, |loaded| &loaded.files);
        self.files = files.iter().map(|file| (file.clone(), stamp(file))).chain([map]).collect();
        loaded
    }

    /// Loads the table again if any of its files has changed.
    pub fn poll(&mut self) -> Option<Result<Loaded, Error>> {
        self.files.iter().any(|(file, seen)| stamp(file) != *seen).then(|| self.load())
    }
}
