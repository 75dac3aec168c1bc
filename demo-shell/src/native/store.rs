//! [`crate::storage`] in files.

use std::path::Path;
use std::{fs, io};

pub use dirs::data_dir as root;
pub use fs::{read, rename};

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    crate::write_atomically(path, text.as_bytes())
}

pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
