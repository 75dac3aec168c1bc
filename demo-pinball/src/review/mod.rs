//! What is probably wrong with a table that loads.

mod layout;
mod trial;
mod wiring;

use ecs_core::prelude::*;
use glam::Vec2;

use crate::World;
use crate::components::Name;

/// Warnings about a table before its first ball, each with the object or the place and the cause.
/// To find some of them the bot plays a few short games, always the same ones.
///
/// ```
/// use demo_pinball::{Builtin, components::Flipper, review};
/// use ecs_core::prelude::*;
///
/// let mut table = Builtin::Nova.load();
/// for flipper in Vec::from_iter(table.query_filtered::<Entity, With<Flipper>>()) {
///     table.despawn(flipper)?;
/// }
/// assert!(review(&table)[0].contains("no object has a `flipper`"));
/// # Ok::<(), ecs_core::Error>(())
/// ```
pub fn review(table: &World) -> Vec<String> {
    let mut warnings = at_a_glance(table);
    warnings.extend(trial::play(table));
    // Play finds only the loops that the bot sets off, and says less about them.
    if wiring::loops(table).is_empty() {
        warnings.extend(trial::runaway(table));
    }
    warnings
}

/// The warnings that need no play, which are quick enough for every reload.
pub(crate) fn at_a_glance(table: &World) -> Vec<String> {
    [layout::review(table), wiring::review(table)].concat()
}

fn name(world: &World, entity: Entity) -> String {
    world.get::<Name>(entity).map_or_else(|| "the map".to_owned(), Name::to_string)
}

/// A point as Tiled's status bar gives it.
fn place(point: Vec2) -> String {
    format!("({:.0}, {:.0})", point.x, point.y)
}
