//! Parts that are missing or misplaced.

use ecs_core::prelude::*;

use super::{name, place};
use crate::World;
use crate::components::*;
use crate::render;

/// Objects whose place matters. One that only holds rules may lie anywhere.
type Placed = Or<(
    Or<(With<Collider>, With<Sensor>, With<Field>, With<RigidBody>)>,
    Or<(With<Sprite>, With<Caption>, With<Speckles>, With<Picture>)>,
)>;

pub(super) fn review(world: &World) -> Vec<String> {
    let mut warnings = Vec::new();
    if world.query::<&Flipper>().next().is_none() {
        let advice = "add one of class LeftFlipper and one of class RightFlipper";
        warnings.push(format!("no object has a `flipper`: {advice}"));
    }
    let Some((playfield, table, area)) = world.query::<(Entity, &Table, &Bounds)>().next() else {
        return warnings;
    };
    let mut warn = |entity, problem| warnings.push(format!("{}: {problem}", name(world, entity)));

    let extent = format!("the playfield runs from {} to {}", place(area.min), place(area.max));
    for (entity, bounds) in world.query_filtered::<(Entity, &Bounds), Placed>() {
        if bounds.max.cmplt(area.min).any() || bounds.min.cmpgt(area.max).any() {
            warn(entity, format!("it is off the table, at {}: {extent}", place(bounds.center())));
        }
    }
    for (entity, hole) in world.query::<(Entity, &Hole)>() {
        let exit = hole.exit.and_then(|exit| world.get::<Transform>(exit));
        if let Some(exit) = exit.filter(|exit| !area.contains(exit.position)) {
            let spot = place(exit.position);
            warn(entity, format!("hole.exit is off the table, at {spot}: {extent}"));
        }
    }
    for (entity, lit) in world.query::<(Entity, &LitPicture)>() {
        if lit.image.as_os_str().is_empty() {
            warn(entity, "lit_picture.image names no file".to_owned());
        }
    }
    for misfit in render::misfit_rules(&table.rules) {
        warn(playfield, format!("table.rules does not fit the panel: {misfit}"));
    }
    warnings
}
