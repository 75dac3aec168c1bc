//! A map, a template or a tileset, as the place that its paths and gids count from.

use super::raw;
use crate::paths::Origin;
use crate::problem::Fault;
use crate::{MapImage, Properties, Source, Tileset};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file that holds objects, with the tilesets that its gids count from.
pub(super) struct Holder {
    pub path: PathBuf,
    /// `None` if its paths stay as they are.
    pub origin: Option<Arc<Origin>>,
    /// In order of first gid.
    pub tilesets: Vec<(u32, Slot)>,
}

pub(super) enum Slot {
    Unread(Box<raw::Tileset>),
    Read(Cached<Tileset>),
}

pub(super) type Cached<T> = Result<Arc<T>, Fault>;

impl Holder {
    pub fn new(path: &Path, origin: Option<Arc<Origin>>, tilesets: Vec<raw::Tileset>) -> Self {
        let mut tilesets: Vec<_> =
            tilesets.into_iter().map(|raw| (raw.firstgid, Slot::Unread(Box::new(raw)))).collect();
        tilesets.sort_by_key(|(first, _)| *first);
        Self { path: path.to_owned(), origin, tilesets }
    }

    /// An image that this file names, unless the path is empty.
    pub fn image(
        &self,
        path: String,
        stated_size: [f64; 2],
        key: Option<String>,
        source: &Source,
    ) -> Option<MapImage> {
        if path.is_empty() {
            return None;
        }
        let path = self.origin.as_ref().map(|origin| origin.rebase(&path)).unwrap_or(path);
        let measured = source.measure.as_ref().and_then(|measure| measure(&source.locate(&path)));
        Some(MapImage {
            path,
            size: measured.unwrap_or(stated_size.map(|side| side as u32)),
            transparent: key.and_then(|color| color.parse().ok()),
        })
    }

    /// Restates the paths in properties that this file holds.
    pub fn adopt(&self, properties: &mut Properties) {
        if let Some(origin) = &self.origin {
            properties.set_origin(origin);
        }
    }
}
