//! From a map to entities.

mod assemble;
mod cells;
mod draft;
mod level;
mod plan;
mod references;
mod relations;

pub use draft::Draft;
pub use level::Level;

use crate::catalog::Catalog;
use crate::problem::{Fault, Place, Report};
use crate::{Error, Map, Object, Problem, ProblemKind, Source, read};
use ecs_core::SerdeWorld;
use plan::Plan;
use std::fmt;

type HookResult = Result<(), Box<dyn std::error::Error>>;
type Hook<'a, W> = dyn FnMut(&Object, &mut Draft<'_, W>) -> HookResult + 'a;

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

    /// Makes every warning an error, except that about a template which the running game changed.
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
        let place = Place::file(&self.source.map);
        let mut reading = read::read(&self.source, &mut report);
        let mut plan = Plan::new(&self.source, &self.catalog, &reading.map);
        match plan.assemble(world, &mut reading, &mut report) {
            Ok(()) => {
                plan.finish_entities(&reading, &mut self.hook, &mut report);
                plan.find_references(&reading.map, &mut report);
                plan.check_relations(world, &reading, &mut report);
            }
            Err(exceeded) => report.add(place, exceeded.into()),
        }
        let freed = level.entities().filter(|&entity| world.contains(entity)).count();
        let (needed, room) = (plan.count(), world.room().saturating_add(freed));
        if needed > room {
            let message =
                format!("the level has {needed} entities, but the world has room for {room}");
            report.add(place, Fault::error(ProblemKind::WorldFull, message));
        }
        if report.has_errors() {
            return Err(report.into_error(reading.map.files));
        }
        level.unload(world);
        *level = (plan.spawn(world, &mut reading.map))
            .map_err(|error| Error::in_file(&self.source.map, [relations::refusal(error)]))?;
        Ok(Loaded { level: level.clone(), map: reading.map, warnings: report.into_warnings() })
    }
}
