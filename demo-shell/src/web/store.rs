//! [`crate::storage`] in the site's local storage, with paths as keys.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use web_sys::Storage;

pub fn root() -> Option<PathBuf> {
    Some(PathBuf::new())
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    get(path).map(String::into_bytes)
}

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    let full = |_| io::Error::new(ErrorKind::StorageFull, "this site's storage is full");
    storage()?.set_item(&path.to_string_lossy(), text).map_err(full)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let text = get(from)?;
    if from != to {
        write(to, &text)?;
        storage()?.remove_item(&from.to_string_lossy()).map_err(|_| blocked())?;
    }
    Ok(())
}

pub fn exists(path: &Path) -> bool {
    get(path).is_ok()
}

/// Local storage has no locks.
pub fn lock(_: &Path) -> io::Result<Option<std::fs::File>> {
    Ok(None)
}

pub fn export(name: &Path, text: &str) -> io::Result<PathBuf> {
    super::page::download(&name.to_string_lossy(), text);
    Ok(name.to_owned())
}

fn get(path: &Path) -> io::Result<String> {
    let found = storage()?.get_item(&path.to_string_lossy()).map_err(|_| blocked())?;
    found.ok_or(ErrorKind::NotFound.into())
}

fn storage() -> io::Result<Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(blocked)
}

fn blocked() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "the browser blocks this site's storage")
}
