//! Tables: from a Tiled map to a [`World`], and from the world's types to a Tiled project.

mod art;
mod builtin;
mod check;
mod custom;
mod gallery;
mod object;
mod origin;
mod watch;

use std::fmt;
use std::path::{Path, PathBuf};

use ecs_core::prelude::*;
use ecs_tiled::{Exported, Exporter, Loader, Map, Source};
use glam::{DVec2, Vec2};

pub use builtin::Builtin;
pub(crate) use check::{MOST_OBJECTS, check, check_edited, check_saved};
pub(crate) use custom::Custom;
pub(crate) use gallery::Gallery;
pub(crate) use object::bounds;
pub(crate) use origin::Origin;
pub(crate) use watch::Watcher;

use crate::World;
use crate::components::*;

/// A table that is ready to play.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The table, before the first ball.
    pub world: World,
    /// What the map holds that the game does not know, such as a misspelt component, and the
    /// pictures that cannot be shown.
    pub warnings: Vec<String>,
    pub(crate) gallery: Gallery,
    files: Vec<PathBuf>,
}

/// All that is wrong with a table, one problem a line.
#[derive(Debug)]
pub struct Error {
    problems: String,
    files: Vec<PathBuf>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problems)
    }
}

impl std::error::Error for Error {}

/// Loads and checks a `.tmx` or `.tmj` file.
pub fn load_file(path: &Path) -> Result<Loaded, Error> {
    load(Source::file(path), path)
}

/// Loads and checks a map from anywhere. Messages call it `path`.
pub fn load(source: Source, path: &Path) -> Result<Loaded, Error> {
    let mut world = World::new();
    let mut depth = Depth(0);
    let mut loader = Loader::<World>::new(source.clone()).on_object(|object, entity| {
        depth.0 += 1;
        entity.insert(depth);
        Ok(object::place(object, entity)?)
    });
    let loaded = (loader.load(&mut world))
        .map_err(|error| Error { problems: error.to_string(), files: error.files().to_vec() })?;

    let mut warnings: Vec<_> = loaded.warnings.iter().map(ToString::to_string).collect();
    let mut files = loaded.map.files;
    let in_file = |problem: &String| format!("{}: {problem}", path.display());

    // Layers are only looks, so they are read apart: a damaged one must not keep a table from play.
    match Map::read(&source.clone().with_tiles()) {
        Ok(map) => warnings.extend(art::add_backdrops(&mut world, &map).iter().map(in_file)),
        Err(error) => {
            warnings.push(format!("image layers are left out: {error}"));
            files.extend_from_slice(error.files());
        }
    }
    let (gallery, unreadable) = Gallery::collect(std::slice::from_ref(&world), |file| {
        files.push(source.locate(file));
        Ok(source.read(file)?)
    });
    warnings.extend(unreadable.iter().map(in_file));

    let problems = check(&world);
    if problems.is_empty() {
        return Ok(Loaded { world, warnings, gallery, files });
    }
    // A misspelt name is often why a part is missing.
    let lines: Vec<_> = problems.iter().map(in_file).chain(warnings).collect();
    Err(Error { problems: lines.join("\n"), files })
}

fn vector(point: [f64; 2]) -> Vec2 {
    DVec2::from_array(point).as_vec2()
}

/// The table's title.
pub fn name(world: &World) -> &str {
    world.query::<&Table>().next().map_or("", |table| &table.name)
}

/// Writes the designer's components and the archetypes into a Tiled project, keeping the rest.
pub fn export_types(path: &Path) -> anyhow::Result<Exported> {
    let from_geometry = Exporter::new()
        .hide::<Name>()
        .hide::<Depth>()
        .hide::<Transform>()
        .hide::<Shape>()
        .hide::<Bounds>()
        .hide::<MoreShapes>()
        .hide::<Picture>()
        .hide::<Backdrop>();
    let exporter = from_geometry
        .hide::<Ball>()
        .hide::<Touches>()
        .hide::<Motion>()
        .hide::<Asleep>()
        .hide::<Lit>()
        .hide::<Flash>()
        .hide::<Down>()
        .hide::<Spinning>()
        .hide::<Held>()
        .hide::<Riding>()
        .hide::<Popup>();
    Ok(exporter.write(&World::new(), path)?)
}
