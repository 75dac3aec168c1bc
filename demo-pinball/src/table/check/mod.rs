//! What `#[requires]` cannot say: values in range, references to the right things, and the parts
//! that every table needs.

mod settings;
mod state;

use std::fmt::Display;
use std::ops::RangeInclusive;

use ecs_core::Has;
use ecs_core::prelude::*;

use crate::World;
use crate::components::Name;

/// The widest and tallest that a table, or anything on it, may be.
const MAX_SIZE: f32 = 10_000.0;
/// The most objects on a table.
pub(crate) const MOST_OBJECTS: usize = 50_000;

/// Everything that would keep the table from playing properly.
pub(crate) fn check(world: &World) -> Vec<String> {
    let mut report = Report::new(world);
    settings::all(&mut report);
    report.problems
}

/// As [`check`], for a game under way. A switch or a bank may name a captive ball that has since
/// left the table, and the rules pass over that.
pub(crate) fn check_saved(world: &World) -> Vec<String> {
    let mut report = Report { allows_lost_targets: true, ..Report::new(world) };
    settings::all(&mut report);
    report.problems
}

/// As [`check`], and also the values that only the debugger can set: the state that the systems
/// keep, and the templates.
pub(crate) fn check_edited(world: &World) -> Vec<String> {
    let mut report = Report::new(world);
    settings::all(&mut report);
    state::components(&mut report);
    state::resources(&mut report);
    for name in World::archetypes().iter().map(|archetype| archetype.name()) {
        let mut sample = World::new();
        let Some(Ok(_)) = world.template_prefab(name).map(|it| sample.spawn_prefab(it)) else {
            continue;
        };
        let mut of_template = Report { template: Some(name), ..Report::new(&sample) };
        settings::values(&mut of_template);
        state::components(&mut of_template);
        report.problems.append(&mut of_template.problems);
    }
    report.problems
}

struct Report<'a> {
    world: &'a World,
    /// The archetype whose template the world holds one sample of.
    template: Option<&'a str>,
    allows_lost_targets: bool,
    problems: Vec<String>,
}

impl<'a> Report<'a> {
    fn new(world: &'a World) -> Self {
        Self { world, template: None, allows_lost_targets: false, problems: Vec::new() }
    }

    fn name(&self, entity: Entity) -> String {
        if let Some(archetype) = self.template {
            return format!("the template {archetype}");
        }
        self.world
            .get::<Name>(entity)
            .map_or_else(|| "the map or a ball".to_owned(), Name::to_string)
    }

    fn add(&mut self, entity: Entity, problem: impl Display) {
        self.problems.push(format!("{}: {problem}", self.name(entity)));
    }

    fn range(&mut self, entity: Entity, what: &str, value: f32, range: RangeInclusive<f32>) {
        if !range.contains(&value) {
            let (low, high) = range.into_inner();
            self.add(entity, format_args!("{what} is {value}, but must be from {low} to {high}"));
        }
    }

    /// Each of `targets` must have a `T`, which Tiled calls `needed`.
    fn targets<T: 'static>(&mut self, entity: Entity, what: &str, targets: &[Entity], needed: &str)
    where
        World: Has<T>,
    {
        for &target in targets {
            let is_excused = self.allows_lost_targets && !self.world.contains(target);
            if is_excused || self.world.has::<T>(target) {
                continue;
            }
            let target = self.name(target);
            self.add(entity, format_args!("{what} names {target}, which has no `{needed}`"));
        }
    }
}
