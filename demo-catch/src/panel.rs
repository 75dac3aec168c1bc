//! The inspector on F1.

use crate::components::{Position, Sprite, Steering};
use crate::resources::{Edits, Score};
use crate::schedule::{Context, TICK};
use crate::tuning::{self, Tuning, templates};
use crate::world::{LANES, World};
use demo_shell::{Host, Input, Pilot, egui, storage};
use ecs_core::prelude::*;
use ecs_inspector::Inspector;

/// How far from an entity's centre a click may land, in pixels.
const CLICK_REACH: f32 = 24.0;
/// Leaves the score room to grow.
const MOST_POINTS: u32 = 1_000_000;
/// What the Save button calls its file.
const SAVED_TUNING: &str = "catch-tuning.json";

pub struct Panel(Inspector<World>);

impl Panel {
    pub fn new(world: &World) -> Self {
        let label = |world: &World, entity| Some(format!("{:?}", world.get::<Sprite>(entity)?));
        let mut inspector =
            Inspector::default().with_labels(label).with_check(check).without_template_export();
        inspector.record(world);
        Self(inspector)
    }

    /// Runs a tick, or as much of one as the user asked for, and keeps it in the timeline.
    pub fn tick(&mut self, world: &mut World, context: &mut Context, input: Input) {
        if !self.0.is_mid_tick() {
            context.input = input;
        }
        self.0.run(&TICK, world, context).expect("none of the systems returns an error");
    }

    /// Selects what is nearest to a point of the picture.
    pub fn click(&mut self, world: &World, x: f32, y: f32) {
        let placed = world.query::<(Entity, &Position)>();
        let distances = placed.map(|(entity, at)| ((at.x - x).hypot(at.y - y), entity));
        match distances.filter(|it| it.0 <= CLICK_REACH).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, entity)) => self.0.select(entity),
            None => self.0.deselect(),
        }
    }

    /// Says whether the user changed the game.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        world: &mut World,
        tuning: &Tuning,
        host: &mut Host,
    ) -> bool {
        let Self(inspector) = self;
        if ui.button("Save edits as a tuning file").clicked() {
            let file = tuning.with_edits(world.resource());
            host.notify(match storage::export(SAVED_TUNING.as_ref(), &file) {
                Ok(path) => format!("Saved {}. Drop it on a game to use it.", path.display()),
                Err(error) => format!("Cannot save {SAVED_TUNING}: {error}"),
            });
        }
        ui.label(
            "Under Templates, change how `Good` falls or looks: the next apple is a copy of it.",
        );
        inspector.set_read_only((host.pilot() == Pilot::Replay).then_some("Not during a replay."));
        inspector.set_paused(host.is_paused());
        inspector.show(ui, world);
        host.set_speed(inspector.speed());
        if !inspector.is_paused() {
            host.resume();
        } else if inspector.take_turn() {
            host.step();
        } else if !host.is_paused() {
            host.pause();
        }
        inspector.take_changed()
    }
}

/// Refuses what the rules could not play with, and keeps a template's edit for the next game.
fn check(before: &World, after: &mut World) -> Result<(), String> {
    if after.query::<&Steering>().any(|steering| steering.lane >= LANES.len()) {
        return Err(format!("the lanes go from 0 to {}", LANES.len() - 1));
    }
    if after.resource::<Score>().0 > MOST_POINTS {
        return Err(format!("the score can be set to {MOST_POINTS} at most"));
    }
    tuning::check(after).map_err(|error| error.to_string())?;
    let (old, new) = (templates(before), templates(after));
    after.resource_mut::<Edits>().note(&old, &new);
    Ok(())
}
