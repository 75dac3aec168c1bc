//! Writing files without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// A draft's name is this and six letters or digits.
pub const DRAFT_PREFIX: &str = ".tmp";

/// Replaces the file at `path` in one step: after a crash it holds the old bytes or the new.
///
/// The folder must exist. A link is followed, and a device or pipe is simply written to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, |file| file.write_all(bytes))
}

/// As [`write_atomically`], for contents that `write` makes bit by bit.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    if is_stream(path) {
        return write(&mut File::create(path)?);
    }
    let (mut draft, target) = draft_for(path)?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

/// Fails now if [`replace`] is bound to fail later.
#[cfg(not(target_family = "wasm"))]
pub fn check_writable(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { draft_for(path).map(drop) }
}

/// Whether `path` is a device or a pipe, which a rename would destroy.
pub fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

/// An empty file, and the path that it is to replace.
fn draft_for(path: &Path) -> io::Result<(tempfile::NamedTempFile, std::path::PathBuf)> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().ok_or(io::ErrorKind::NotFound)?;
    // Opening it ourselves gives the usual permissions, where a temporary file would be private.
    let create = |path: &Path| File::create_new(path);
    let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?;
    // The lock tells a draft that is in use from an abandoned one. Where a disk has no locks,
    // none is ever taken for abandoned.
    let _ = draft.as_file().try_lock();
    if let Ok(existing) = target.metadata() {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok((draft, target))
}
