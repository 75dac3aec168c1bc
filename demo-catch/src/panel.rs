//! The inspector on F1.

use crate::components::{Position, Sprite, Steering};
use crate::resources::Score;
use crate::schedule::{Context, TICK};
use crate::tuning::{self, Tuning};
use crate::world::{LANES, World};
use demo_shell::{Host, Input, Pilot, egui};
use ecs_core::TemplateFiles;
use ecs_core::prelude::*;
use ecs_inspector::Inspector;
use serde_json::Value;

/// How far from an entity's centre a click may land, in pixels.
const CLICK_REACH: f32 = 24.0;
/// Leaves the score room to grow.
const MOST_POINTS: u32 = 1_000_000;

pub struct Panel(Inspector<World>);

impl Panel {
    pub fn new(world: &World) -> Self {
        let label = |world: &World, entity| Some(format!("{:?}", world.get::<Sprite>(entity)?));
        let mut inspector = Inspector::default().with_labels(label).with_check(check);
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
        tuning: &mut Tuning,
        host: &mut Host,
    ) -> bool {
        let Self(inspector) = self;
        let (score, before) = (*world.resource::<Score>(), templates(world));
        ui.weak(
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

        let has_changed = inspector.take_changed();
        // With another score this was a move in time, and the speeds differ by the game's own doing.
        if has_changed && score == *world.resource::<Score>() {
            keep_for_next_game(tuning, &before, &templates(world));
        }
        has_changed
    }
}

/// Refuses what the rules could not play with.
fn check(_before: &World, after: &mut World) -> Result<(), String> {
    if after.query::<&Steering>().any(|steering| steering.lane >= LANES.len()) {
        return Err(format!("the lanes go from 0 to {}", LANES.len() - 1));
    }
    if after.resource::<Score>().0 > MOST_POINTS {
        return Err(format!("the score can be set to {MOST_POINTS} at most"));
    }
    tuning::check(after).map_err(|error| error.to_string())
}

fn templates(world: &World) -> Value {
    serde_json::to_value(world.template_file()).unwrap_or_default()
}

/// A new game sets the templates from the tuning, so an edit to them goes there too.
fn keep_for_next_game(tuning: &mut Tuning, before: &Value, after: &Value) {
    if before != after {
        let mut fresh = World::new();
        tuning.apply(&mut fresh);
        let mut file = templates(&fresh);
        copy_changes(before, after, &mut file);
        if let Ok(edited) = Tuning::parse(file.to_string().as_bytes()) {
            *tuning = edited;
        }
    }
}

fn copy_changes(before: &Value, after: &Value, into: &mut Value) {
    match (before, after, into) {
        (Value::Object(before), Value::Object(after), Value::Object(into))
            if before.keys().eq(after.keys()) && into.keys().eq(after.keys()) =>
        {
            into.iter_mut().for_each(|(key, into)| copy_changes(&before[key], &after[key], into));
        }
        (_, _, into) if before != after => into.clone_from(after),
        _ => {}
    }
}
