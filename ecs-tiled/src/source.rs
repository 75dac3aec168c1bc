//! Where a level's files come from.

use crate::paths::normalize;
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
    pub(crate) measure: Option<Arc<Measure>>,
}

type Measure = dyn Fn(&Path) -> Option<[u32; 2]> + Send + Sync;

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
            measure: None,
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
    /// Without it, any other class is a warning, and has only the members that the map sets.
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

    /// Lets the game say how wide and high each image really is. `measure` gets the image's file.
    ///
    /// The editor cuts a tileset by the size of its image. This crate opens no image, so it takes the
    /// size that the tileset states, unless `measure` gives one. An old tileset may state none, and an
    /// image may have grown since its tileset was saved.
    ///
    /// ```
    /// use ecs_tiled::{Gid, Map, Source};
    ///
    /// let map = r#"<map><tileset firstgid="1" tilewidth="16" tileheight="16">
    ///     <image source="tiles.png"/>
    /// </tileset></map>"#;
    /// // With the `image` crate: `|file| image::image_dimensions(file).ok().map(Into::into)`.
    /// let source = Source::embedded("a.tmx", map).with_tiles().with_image_sizes(|_| Some([32, 32]));
    /// assert_eq!(Map::read(&source)?.tile(Gid(4)).unwrap().rect(), Some([16, 16, 16, 16]));
    /// # Ok::<(), ecs_tiled::Error>(())
    /// ```
    #[must_use]
    pub fn with_image_sizes(
        mut self,
        measure: impl Fn(&Path) -> Option<[u32; 2]> + Send + Sync + 'static,
    ) -> Self {
        self.measure = Some(Arc::new(measure));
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
            .finish_non_exhaustive()
    }
}
