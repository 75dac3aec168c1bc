//! [`crate::storage`] in files.

use crate::file::DRAFT_PREFIX;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use dirs::data_dir as root;
pub use fs::{read, rename};

/// A draft is made and then locked, so a new and empty one may be about to be used.
const TIME_TO_LOCK: Duration = Duration::from_secs(60);

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            // A draft that cannot be cleared up is no reason not to save.
            let _ = remove_if_abandoned(&entry);
        }
    }
    crate::write_atomically(path, text.as_bytes())
}

fn remove_if_abandoned(entry: &fs::DirEntry) -> io::Result<()> {
    let name = entry.file_name();
    let rest = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX));
    if !rest.is_some_and(|it| it.len() == 6 && it.bytes().all(|it| it.is_ascii_alphanumeric())) {
        return Ok(());
    }
    let found = entry.metadata()?;
    let is_old = found.modified()?.elapsed().is_ok_and(|age| age > TIME_TO_LOCK);
    if found.is_file() && (found.len() > 0 || is_old) {
        File::open(entry.path())?.try_lock()?;
        fs::remove_file(entry.path())?;
    }
    Ok(())
}

pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The lock is on a file beside `path`, since each write puts a new file in the place of `path`.
pub fn lock(path: &Path) -> io::Result<Option<File>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut name = path.as_os_str().to_owned();
    name.push(".lock");
    let file = File::create(name)?;
    file.lock()?;
    Ok(Some(file))
}

pub fn export(name: &Path, text: &str) -> io::Result<PathBuf> {
    let numbered = (2..).map(|number| {
        let mut stem = name.file_stem().unwrap_or_default().to_owned();
        stem.push(format!("-{number}"));
        name.with_file_name(stem).with_extension(name.extension().unwrap_or_default())
    });
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    let free = names.find(|name| !exists(name)).expect("the numbers never end");
    crate::write_atomically(&free, text.as_bytes())?;
    std::path::absolute(free)
}
