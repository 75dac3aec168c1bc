//! Keeping a table playable while it is edited.

use std::collections::BTreeSet;

use ecs_core::prelude::*;
use glam::Vec2;

use crate::components::*;
use crate::resources::{Game, Phase};
use crate::{World, table};

/// Works out again what the loader derives from an edited object, and refuses an edit that would
/// have kept the table from loading or could stop the game.
pub(super) fn settle(before: &World, after: &mut World) -> Result<(), String> {
    let shaped = after.query_filtered::<Entity, (With<Shape>, Without<Depth>, Without<Ball>)>();
    for entity in Vec::from_iter(shaped.filter(|&entity| !before.contains(entity))) {
        bring_into_view(after, entity).map_err(|error| error.to_string())?;
    }
    let bounded: Vec<_> = after.query_filtered::<Entity, With<Bounds>>().collect();
    for entity in bounded {
        if placement(before, entity) != placement(after, entity) {
            place(before, after, entity);
        }
    }
    let known = BTreeSet::from_iter(table::check_edited(before));
    let mut problems = table::check_edited(after);
    problems.retain(|problem| !known.contains(problem));
    replace_lost_balls(after);
    if problems.is_empty() { Ok(()) } else { Err(problems.join("; ")) }
}

/// An archetype leaves the place, the outline and the drawing order to Tiled. An entity that is
/// spawned without them goes on top of the middle of the table, at a size that suits it.
fn bring_into_view(world: &mut World, entity: Entity) -> Result<(), ecs_core::Error> {
    let top = world.query::<&Depth>().max().map_or(0, |depth| depth.0.saturating_add(1));
    world.insert(entity, Depth(top))?;
    if world.get::<Shape>(entity) == Some(&Shape::default()) {
        let shape = match world.get::<Flipper>(entity).map(|flipper| flipper.button) {
            Some(button) => {
                let tip = Vec2::new(if button == Button::Left { 54.0 } else { -54.0 }, 30.0);
                Shape { radius: 6.0, ..Shape::polyline([Vec2::ZERO, tip]) }
            }
            None => Shape::circle(2.0 * BALL_RADIUS),
        };
        world.insert(entity, shape)?;
    }
    let playfield = world.query_filtered::<(Entity, &Bounds), With<Table>>();
    let middle = playfield.filter(|&(it, _)| it != entity).map(|(_, it)| it.center()).next();
    if let Some(at) = world.get_mut::<Transform>(entity) {
        at.position = middle.filter(|_| at.position == Vec2::ZERO).unwrap_or(at.position);
        let home = *at;
        world.get_mut::<Motion>(entity).into_iter().for_each(|motion| motion.home = home);
    }
    Ok(())
}

/// A game waits for every ball in play to drain, so one that an edit took away is served again.
fn replace_lost_balls(world: &mut World) {
    let on_table = world.query::<&Ball>().count() as u32;
    let game = world.resource_mut::<Game>();
    if game.phase == Phase::Ready {
        game.in_play = game.in_play.max(1);
    }
    game.to_serve = game.to_serve.max(game.in_play.saturating_sub(on_table));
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
        let turn = Transform { position: Vec2::ZERO, ..*was }.to_local(now.rotation);
        home.rotation = turn.rotate(home.rotation).normalize_or(home.rotation);
    }
    if let Some(bounds) = after.entity_prefab(entity).as_ref().and_then(table::bounds)
        && let Some(old) = after.get_mut::<Bounds>(entity)
    {
        *old = bounds;
    }
}
