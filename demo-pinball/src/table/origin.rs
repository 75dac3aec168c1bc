//! Where a table came from, which tells it from another of the same title.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    BuiltIn,
    /// A map on this machine's disk, by its full path.
    Disk(PathBuf),
    /// A map that was dropped on a page. A browser tells only its place within the drop, so it is
    /// known by its file's name and the CRC-32 of its text.
    Page {
        path: PathBuf,
        crc: u32,
    },
}

impl Origin {
    pub fn on_disk(path: &Path) -> Self {
        Self::Disk(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    /// Line ends and a byte order mark, which copying a file may change, do not count.
    pub fn on_page(path: &Path, map: &[u8]) -> Self {
        let mut crc = crc32fast::Hasher::new();
        let text = map.strip_prefix("\u{feff}".as_bytes()).unwrap_or(map);
        text.split(|&byte| byte == b'\r').for_each(|part| crc.update(part));
        Self::Page { path: path.to_owned(), crc: crc.finalize() }
    }
}
