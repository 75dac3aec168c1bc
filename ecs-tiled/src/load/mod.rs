//! From a map to entities.

mod assemble;
mod cells;
mod draft;
mod level;
mod plan;
mod references;
mod refusals;

pub use draft::Draft;
pub use level::Level;

use crate::catalog::Catalog;
use crate::problem::{Place, Report};
use crate::{Error, Map, Object, Problem, Source, read};
use draft::Hook;
use ecs_core::SerdeWorld;
use plan::Plan;
use std::fmt;

/// Loads a map into a world, one entity for each object.
///
/// After [`Source::with_tiles`], a cell whose tile has components or an archetype's class counts as
/// a tile object, with [`Object::cell`] set. Once it is an entity, its layer no longer has it.
///
/// A load is all or nothing. If it fails, the world is exactly as it was and the error lists every
/// problem. The [crate's page](crate) has an example.
pub struct Loader<'a, W: SerdeWorld> {
    source: Source,
    strict: bool,
    hook: Box<Hook<'a, W>>,
    catalog: Catalog<W>,
}

impl<W: SerdeWorld> fmt::Debug for Loader<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { source, strict, .. } = self;
        f.debug_struct("Loader")
            .field("source", source)
            .field("strict", strict)
            .finish_non_exhaustive()
    }
}

/// The result of a load.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The entities that were made.
    pub level: Level,
    /// The map, with the properties that are not components and the files that were read.
    pub map: Map,
    /// What was ignored, such as a component or a member that the game no longer has.
    pub warnings: Vec<Problem>,
}

impl<'a, W: SerdeWorld> Loader<'a, W> {
    /// A loader for one map. It reads nothing yet.
    pub fn new(source: Source) -> Self {
        Self { source, strict: false, hook: Box::new(|_, _| Ok(())), catalog: Catalog::new() }
    }

    /// Makes every warning an error, except that about templates which the running game has changed
    /// or added.
    #[must_use]
    pub fn strict(mut self, strict: bool) -> Self {
        self.strict = strict;
        self
    }

    /// Sets the hook that turns an object's name, position, shape and so on into components.
    ///
    /// It runs once for each object, in the order of [`Map::objects`], after the object's class and
    /// properties have become components and before `#[requires]` is checked. An error that it
    /// returns is reported against the object. It may run during a load that fails.
    ///
    /// Name the world, as in `Loader::<World>::new`, so that the closure's types are known.
    #[must_use]
    pub fn on_object(
        mut self,
        hook: impl FnMut(&Object, &mut Draft<'_, W>) -> Result<(), Box<dyn std::error::Error>> + 'a,
    ) -> Self {
        self.hook = Box::new(hook);
        self
    }

    /// Reads the map and spawns its entities. Each call makes a separate copy of the level.
    pub fn load(&mut self, world: &mut W) -> Result<Loaded, Error> {
        self.reload(world, &mut Level::default())
    }

    /// Reads the map and, if all is well, replaces `level` and its entities with the new ones.
    ///
    /// The old level may come from any map. Handles to its entities die, and so does whatever hangs
    /// from them by a cascading relation.
    pub fn reload(&mut self, world: &mut W, level: &mut Level) -> Result<Loaded, Error> {
        let mut report = Report::new(self.strict);
        let mut reading = read::read(&self.source, &mut report);
        let mut plan = Plan::new(&self.source, &reading.map);
        match plan.assemble(world, &self.catalog, &mut reading, &mut report) {
            Ok(entities) => {
                plan.finish(entities, &reading, &mut self.hook, &mut report);
                let leaving = level.leaving(world);
                plan.check_references(&reading.map, !leaving.is_empty(), &mut report);
                plan.check_group(&reading.map, &mut report);
                plan.check_world(world, &leaving, &reading.map, &mut report);
            }
            Err(exceeded) => report.add(Place::file(&self.source.map), exceeded.into()),
        }
        if !report.has_errors() {
            level.unload(world);
            if let Some(new) = plan.spawn(world, &mut reading.map, &mut report) {
                level.clone_from(&new);
                return Ok(Loaded {
                    level: new,
                    map: reading.map,
                    warnings: report.into_warnings(),
                });
            }
        }
        Err(report.into_error(reading.map.files))
    }
}
