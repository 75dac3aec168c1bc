//! Writing files without ever leaving half of one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Replaces the file at `path` in one step: after a crash it holds the old bytes or the new.
///
/// The folder must exist. A link is followed, and a device or pipe is simply written to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some((mut draft, target)) = draft_for(path)? else { return fs::write(path, bytes) };
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

/// Fails now if [`write_atomically`] is bound to fail later.
pub fn check_writable(path: &Path) -> io::Result<()> {
    draft_for(path).map(drop)
}

/// An empty file and the path that it is to replace, or `None` if `path` is a device or pipe.
fn draft_for(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let existing = fs::metadata(path).ok();
    let target = match &existing {
        Some(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(found) if !found.is_file() => return Ok(None),
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    let folder = target.parent().ok_or(io::ErrorKind::NotFound)?;
    // Opening it ourselves gives the usual permissions, where a temporary file would be private.
    let draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Some((draft, target)))
}
