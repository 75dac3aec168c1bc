//! Reads the files that were dropped on the window.

use crate::DroppedFile;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// Reads `paths`, and all that is in those that are folders.
pub fn read(paths: &[PathBuf]) -> Result<Vec<DroppedFile>> {
    let (mut files, mut bytes) = (Vec::new(), 0);
    for (count, entry) in paths.iter().flat_map(walkdir::WalkDir::new).enumerate() {
        let path = entry?.into_path();
        let metadata = path.metadata().ok().filter(|found| found.is_file());
        bytes += metadata.as_ref().map_or(0, |file| file.len());
        ensure!(
            count < DroppedFile::MOST_FILES && bytes <= DroppedFile::MOST_BYTES,
            DroppedFile::TOO_MUCH
        );
        if metadata.is_some() {
            let bytes = std::fs::read(&path);
            let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
            files.push(DroppedFile::new(path, bytes));
        }
    }
    Ok(files)
}
