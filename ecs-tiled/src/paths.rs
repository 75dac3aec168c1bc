//! Paths as Tiled means them, worked out without asking the disk.

use std::path::{Component, Path, PathBuf};

/// A file that values come from, and whose paths must be restated.
#[derive(Debug)]
pub(crate) struct Origin {
    /// `None` for the map.
    pub file: Option<PathBuf>,
    /// The way to this file's folder from the one that the game's paths are relative to.
    pub folder: PathBuf,
}

impl Origin {
    /// Restates a path in this file as the game gets it.
    pub fn rebase(&self, path: &str) -> String {
        if path.is_empty() || path.contains(':') {
            return path.to_owned();
        }
        normalize(&self.folder.join(path)).to_string_lossy().replace('\\', "/")
    }
}

/// Removes `.` and `..` without asking the disk, as Tiled does.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in path.components() {
        match (part, clean.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(clean.pop()),
            _ => clean.push(part),
        }
    }
    clean
}

/// The file that `holder` means by `path`.
pub(crate) fn beside(holder: &Path, path: &str) -> PathBuf {
    normalize(&holder.with_file_name("").join(path.replace('\\', "/")))
}
