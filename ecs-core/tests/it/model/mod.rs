//! Runs the same operations on a world and on a naive model, and panics if they ever differ.
//!
//! The module is self-contained, so that a fuzz target can include it with `#[path]`. It needs
//! `postcard`, `serde` with `derive`, and `ecs-core` with `serde` and `rayon`.

mod check;
mod choices;
mod commands;
mod edits;
mod naive;
mod queries;
pub mod slots;
mod state;
mod terms;
mod world;

use choices::Choices;
use ecs_core::prelude::*;
use naive::Naive;
use world::World;

/// The most entities that one batch spawns. It spans more than two blocks.
const BATCH: usize = if cfg!(miri) { 70 } else { 200 };

/// Spends `bytes` on choosing operations and their arguments. Any bytes are valid.
pub fn run(bytes: &[u8]) {
    let mut choices = Choices::new(bytes);
    let (world, naive) = new_world(&mut choices);
    let mut run = Run { choices, world, naive, snapshots: Vec::new(), handles: Vec::new() };
    while !run.choices.is_spent() {
        run.step();
        run.check_counts();
    }
    run.check_everything();
    drop(run);
    assert_eq!(world::alive(), [0; world::KINDS], "values outlived their worlds");
}

fn new_world(choices: &mut Choices<'_>) -> (World, Naive) {
    let size = choices.below(2 * BATCH);
    match choices.below(4) {
        0 => (World::new(), Naive::new(None)),
        1 => (World::with_capacity(size), Naive::new(None)),
        _ => (World::bounded(size), Naive::new(Some(size))),
    }
}

struct Run<'a> {
    choices: Choices<'a>,
    world: World,
    naive: Naive,
    snapshots: Vec<(World, Naive)>,
    /// Every handle that was ever given out, in any timeline.
    handles: Vec<Entity>,
}

impl Run<'_> {
    fn step(&mut self) {
        match self.choices.below(64) {
            0..=7 => self.spawn_any(),
            8..=10 => self.stamp_any(),
            11..=14 => self.spawn_prefab(),
            15..=21 => self.insert_any(),
            22..=27 => self.remove_any(),
            28..=32 => self.despawn(),
            33..=34 => self.get_mut_any(),
            35..=44 => self.query_any(),
            45 => self.chunks(),
            46..=48 => self.commands(),
            49..=51 => self.events(),
            52..=54 => self.end_tick(),
            55 => self.edit_resources(),
            56..=58 => self.snapshot(),
            59 => self.save_and_load(),
            _ => self.check_everything(),
        }
    }

    /// Mostly a live entity, sometimes a stale handle, rarely one that never lived.
    fn entity(&mut self) -> Entity {
        let live = self.choices.below(self.naive.rows.len());
        let old = self.choices.below(self.handles.len());
        match self.choices.below(16) {
            0 => None,
            1..=3 => self.handles.get(old),
            _ => self.naive.rows.keys().nth(live),
        }
        .copied()
        .unwrap_or(Entity::DANGLING)
    }

    /// One entity or, now and then, every `n`th of a stretch, which makes holes and runs.
    fn entities(&mut self) -> Vec<Entity> {
        let first = self.entity();
        if self.choices.below(4) != 0 {
            return vec![first];
        }
        let (step, count) = (1 + self.choices.below(20), self.choices.below(BATCH));
        let stretch = self.naive.rows.range(first..).take(count);
        stretch.step_by(step).map(|(&entity, _)| entity).collect()
    }
}
