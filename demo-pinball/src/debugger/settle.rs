//! Keeping a table playable while it is edited.

use ecs_core::prelude::*;

use crate::components::*;
use crate::{World, table};

/// Works out again what the loader derives from an edited object, and refuses an edit that would
/// have kept the table from loading.
pub(super) fn settle(before: &World, after: &mut World) -> Result<(), String> {
    let bounded: Vec<_> = after.query_filtered::<Entity, With<Bounds>>().collect();
    for entity in bounded {
        if placement(before, entity) != placement(after, entity) {
            place(before, after, entity);
        }
    }
    let known = table::check(before);
    let mut problems = table::check(after);
    problems.retain(|problem| !known.contains(problem));
    if problems.is_empty() { Ok(()) } else { Err(problems.join("; ")) }
}

/// All that an entity's bounds follow from.
fn placement(world: &World, entity: Entity) -> impl PartialEq {
    let outline = (world.get::<Shape>(entity), world.get::<MoreShapes>(entity));
    let drives = (world.get::<Plunger>(entity), world.get::<Animator>(entity));
    let home = world.get::<Motion>(entity).map(|motion| motion.home);
    (world.get::<Transform>(entity), outline, world.get::<Collider>(entity), drives, home)
}

fn place(before: &World, after: &mut World, entity: Entity) {
    // A driven part is put relative to its home in every step, so it is the home that must move.
    let now = after.get::<Transform>(entity).copied().unwrap_or_default();
    if let Some(was) = before.get::<Transform>(entity).filter(|&was| *was != now)
        && let Some(Motion { home, .. }) = after.get_mut::<Motion>(entity)
    {
        home.position += now.position - was.position;
        let turn = Transform { position: glam::Vec2::ZERO, ..*was }.to_local(now.rotation);
        home.rotation = turn.rotate(home.rotation).normalize_or(home.rotation);
    }
    if let Some(bounds) = after.entity_prefab(entity).as_ref().and_then(table::bounds)
        && let Some(old) = after.get_mut::<Bounds>(entity)
    {
        *old = bounds;
    }
}
