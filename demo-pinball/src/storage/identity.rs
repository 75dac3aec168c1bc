//! The names under which a table's scores and save are kept.

use std::path::{Path, PathBuf};

use crate::World;
use crate::table::{self, Builtin, Origin};

/// Whose scores and save these are.
#[derive(Clone, Copy)]
pub(crate) struct TableId<'a> {
    pub title: &'a str,
    pub origin: &'a Origin,
}

impl<'a> TableId<'a> {
    pub fn new(world: &'a World, origin: &'a Origin) -> Self {
        Self { title: table::name(world), origin }
    }

    /// The key that the table's records are written under.
    pub fn key(self) -> String {
        match self.origin {
            Origin::BuiltIn => self.title.to_owned(),
            Origin::Disk(path) => self.key_at(path),
            Origin::Page { path, crc } => {
                format!("{} ({} #{crc:08x})", self.title, file_name(path).display())
            }
        }
    }

    /// Every key that may hold the table's records, best first. Earlier releases knew a map on a
    /// page by its place within the drop, and at first every table by its title alone.
    pub fn keys(self) -> Vec<String> {
        let mut keys = vec![self.key()];
        if let Origin::Page { path, .. } = self.origin {
            keys.extend([self.key_at(path), self.key_at(file_name(path))]);
        }
        keys.extend(self.owns_title().then(|| self.title.to_owned()));
        keys.dedup();
        keys
    }

    /// Whether what is stored under the bare title is this table's. A copy of a built-in table must
    /// not claim the original's.
    pub fn owns_title(self) -> bool {
        *self.origin == Origin::BuiltIn || !Builtin::TITLES.contains(&self.title)
    }

    /// The save of one of the table's keys, within the data folder.
    pub fn save_file(self, key: &str) -> PathBuf {
        let letters = self.title.chars().filter(char::is_ascii_alphanumeric).take(32);
        let label = letters.collect::<String>().to_lowercase();
        format!("saves/{label}-{:08x}.json", crc32fast::hash(key.as_bytes())).into()
    }

    fn key_at(self, path: &Path) -> String {
        format!("{} ({})", self.title, path.display())
    }
}

fn file_name(path: &Path) -> &Path {
    path.file_name().map_or(path, Path::new)
}
