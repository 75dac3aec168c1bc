//! Where a level's files come from.

use crate::Error;
use crate::read::{Files, normalize};
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A map and the files that it names, on disk or in memory.
///
/// ```
/// use ecs_tiled::{Map, Source};
///
/// // A game would use `include_bytes!` here.
/// let map = r#"<map><objectgroup><object id="1" template="../post.tx" x="8"/></objectgroup></map>"#;
/// let post = r#"<template><object name="post"><point/></object></template>"#;
/// let source = Source::embedded("levels/1.tmx", map).with_file("post.tx", post);
/// assert_eq!(Map::read(&source)?.objects[0].name, "post");
/// # Ok::<(), ecs_tiled::Error>(())
/// ```
#[derive(Clone)]
pub struct Source {
    pub(crate) map: PathBuf,
    pub(crate) project: Option<PathBuf>,
    pub(crate) memory: Arc<BTreeMap<PathBuf, Arc<[u8]>>>,
    pub(crate) on_disk: bool,
    pub(crate) with_tiles: bool,
    pub(crate) base: Option<PathBuf>,
}

impl Source {
    /// A map on disk, in XML or JSON whatever its extension. Each load reads it afresh.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self {
            map: path.as_ref().to_owned(),
            project: None,
            memory: Arc::default(),
            on_disk: true,
            with_tiles: false,
            base: None,
        }
    }

    /// A map in memory. The disk is never read: add what it names with [`with_file`](Self::with_file).
    ///
    /// `path` appears in messages, and the paths inside the map are relative to it.
    pub fn embedded(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        Self { on_disk: false, ..Self::file(&path) }.with_file(path, bytes)
    }

    /// Adds a template, tileset or project in memory. It is used in place of one on disk.
    ///
    /// A tileset is needed only if an object shows one of its tiles, or after
    /// [`with_tiles`](Self::with_tiles).
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        Arc::make_mut(&mut self.memory).insert(normalize(path.as_ref()), bytes.as_ref().into());
        self
    }

    /// Names the `.tiled-project`, which holds the classes that designers made for themselves.
    ///
    /// The game's own types load without it. With it, a load also warns if they are out of date there.
    #[must_use]
    pub fn project(mut self, path: impl AsRef<Path>) -> Self {
        self.project = Some(path.as_ref().to_owned());
        self
    }

    /// Also reads tile layers, image layers and every tileset, into [`Map::layers`](crate::Map::layers).
    ///
    /// A load then makes an entity of each cell whose tile has components or an archetype's class.
    #[must_use]
    pub fn with_tiles(mut self) -> Self {
        self.with_tiles = true;
        self
    }

    /// Gives the paths of images and `file` properties relative to this folder, not to the map's.
    ///
    /// Name the project's folder. The editor takes a default in the game's code to be relative to
    /// that, so every path then has the same base, whether or not a designer has touched it.
    #[must_use]
    pub fn paths_from(mut self, folder: impl AsRef<Path>) -> Self {
        self.base = Some(folder.as_ref().to_owned());
        self
    }

    /// The file that the map means by the path of an image or a `file` property.
    pub fn locate(&self, path: impl AsRef<Path>) -> PathBuf {
        normalize(&self.base().join(path))
    }

    /// The bytes of that file, from memory or from disk as for the map's own files.
    ///
    /// # Errors
    ///
    /// If it is absent, is not a regular file, or is larger than a whole level may be.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        let file = self.locate(path);
        let bytes = Files::new(self).bytes(&file);
        bytes.map(Into::into).map_err(|fault| Error::in_file(&file, [fault]))
    }

    /// The folder that the game's paths are relative to.
    pub(crate) fn base(&self) -> PathBuf {
        self.base.clone().unwrap_or_else(|| self.map.with_file_name(""))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source")
            .field("map", &self.map)
            .field("project", &self.project)
            .field("memory", &self.memory.keys())
            .field("on_disk", &self.on_disk)
            .field("with_tiles", &self.with_tiles)
            .field("base", &self.base)
            .finish()
    }
}
