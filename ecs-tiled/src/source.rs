//! Where a level's files come from.

use crate::read::normalize;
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
    pub(crate) memory: BTreeMap<PathBuf, Arc<[u8]>>,
    pub(crate) on_disk: bool,
}

impl Source {
    /// A map on disk, in XML or JSON whatever its extension. Each load reads it afresh.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self {
            map: path.as_ref().to_owned(),
            project: None,
            memory: BTreeMap::new(),
            on_disk: true,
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
    /// A tileset is needed only if an object shows one of its tiles.
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.memory.insert(normalize(path.as_ref()), bytes.as_ref().into());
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
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source")
            .field("map", &self.map)
            .field("project", &self.project)
            .field("memory", &self.memory.keys())
            .field("on_disk", &self.on_disk)
            .finish()
    }
}
