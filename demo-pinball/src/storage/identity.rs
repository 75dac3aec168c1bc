//! Telling one table from another that has the same title.

use std::path::{Path, PathBuf};

use crate::World;
use crate::table::{self, Builtin};

/// Whose scores and save these are.
#[derive(Clone, Copy)]
pub(crate) struct TableId<'a> {
    pub title: &'a str,
    /// The map's full path, unless the table is built in.
    pub file: Option<&'a Path>,
}

impl<'a> TableId<'a> {
    pub fn new(world: &'a World, file: Option<&'a Path>) -> Self {
        Self { title: table::name(world), file }
    }

    /// Its name in the score file.
    pub fn key(self) -> String {
        match self.file {
            Some(file) => format!("{} ({})", self.title, file.display()),
            None => self.title.to_owned(),
        }
    }

    /// Whether what is stored under the bare title is this table's. Version 0.1 stored everything
    /// so, and a copy of a built-in table must not claim the original's.
    pub fn owns_title(self) -> bool {
        self.file.is_none() || !Builtin::TITLES.contains(&self.title)
    }

    /// Its save, within the data folder.
    pub fn save_file(self) -> PathBuf {
        let letters = self.title.chars().filter(char::is_ascii_alphanumeric).take(32);
        let label = letters.collect::<String>().to_lowercase();
        format!("saves/{label}-{:08x}.json", crc32fast::hash(self.key().as_bytes())).into()
    }
}
