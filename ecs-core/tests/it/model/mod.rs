//! Runs the same operations on a world and on a naive model, and panics if they ever differ.
//!
//! The module is self-contained, so that a fuzz target can include it with `#[path]`. It needs
//! `postcard`, `serde` with `derive`, and `ecs-core` with `serde` and `rayon`.

mod check;
mod choices;
mod commands;
mod edits;
mod kits;
mod links;
mod mirrors;
mod naive;
mod parts;
mod queries;
mod scenes;
pub mod slots;
mod spawns;
mod state;
mod terms;
mod worlds;

use choices::Choices;
use ecs_core::prelude::*;
use kits::Seed;
use mirrors::Mirror;
use naive::Naive;
use worlds::{Subject, compactable, full, incremental_full, incremental_linked, linked, plain};

/// The most entities that one batch spawns. It spans more than two blocks.
const BATCH: usize = if cfg!(miri) { 70 } else { 200 };

/// Spends `bytes` on choosing a world, operations and their arguments. Any bytes are valid. The
/// first, modulo 4, chooses the world to start in.
///
/// It then does it all again with the linked worlds `#[incremental]`. Both times each step is held to
/// the same model, and every world must leave the same save.
pub fn run(bytes: &[u8]) {
    let plain = travel(&WORLDS, bytes);
    if plain.iter().any(|&(world, _)| world >= 2) {
        assert!(
            plain == travel(&INCREMENTAL_WORLDS, bytes),
            "an incremental world saved something else"
        );
    }
}

/// Returns each world that it stayed in, with the save that it left there.
fn travel(worlds: &[Stay; 4], bytes: &[u8]) -> Vec<(usize, Vec<u8>)> {
    let (mut choices, mut trail) = (Choices::new(bytes), Vec::new());
    let (mut next, mut save) = (Some(choices.below(worlds.len())), None);
    while let Some(world) = next {
        let left;
        (next, left) = worlds[world](&mut choices, save);
        trail.push((world, left.bytes.clone()));
        save = Some(left);
    }
    assert_eq!(parts::alive(), [0; parts::KINDS], "values outlived their worlds");
    trail
}

/// Plays in one world, new or loaded, and leaves a save, perhaps for another of these.
type Stay = fn(&mut Choices<'_>, Option<Save>) -> (Option<usize>, Save);

const WORLDS: [Stay; 4] =
    [stay::<plain::World>, stay::<compactable::World>, stay::<linked::World>, stay::<full::World>];

const INCREMENTAL_WORLDS: [Stay; 4] = [
    stay::<plain::World>,
    stay::<compactable::World>,
    stay::<incremental_linked::World>,
    stay::<incremental_full::World>,
];

/// What passes from one world to the next.
struct Save {
    bytes: Vec<u8>,
    naive: Naive,
    handles: Vec<Entity>,
    /// The world that wrote it.
    from: usize,
}

fn stay<W: Subject>(choices: &mut Choices<'_>, save: Option<Save>) -> (Option<usize>, Save) {
    let ((world, naive), handles) = match save {
        None => (new_world::<W>(choices), Vec::new()),
        Some(save) => match state::load(&save.bytes, &save.naive) {
            Some(loaded) => (loaded, save.handles),
            None => return (Some(save.from), save),
        },
    };
    let mut run = Run {
        choices: choices.clone(),
        world,
        naive,
        snapshots: Vec::new(),
        handles,
        mirrors: Default::default(),
    };
    run.check_everything();
    let mut next = None;
    while next.is_none() && !run.choices.is_spent() {
        next = run.step();
        run.check_counts();
    }
    run.check_everything();

    let Run { world, naive, handles, .. } = run;
    *choices = run.choices;
    let from = usize::from(W::RULES.compactable) + 2 * usize::from(W::RULES.linked);
    (next, Save { bytes: postcard::to_allocvec(&world).unwrap(), naive, handles, from })
}

fn new_world<W: Subject>(choices: &mut Choices<'_>) -> (W, Naive) {
    let size = choices.below(2 * BATCH);
    match choices.below(4) {
        0 => (W::new(), Naive::new(W::RULES, None)),
        1 => (W::with_capacity(size), Naive::new(W::RULES, None)),
        _ => (W::bounded(size), Naive::new(W::RULES, Some(size))),
    }
}

pub struct Run<'a, W> {
    choices: Choices<'a>,
    world: W,
    naive: Naive,
    snapshots: Vec<(W, Naive)>,
    /// Every handle that was ever given out, in any timeline.
    handles: Vec<Entity>,
    mirrors: (Mirror<parts::Place>, Mirror<parts::Speed>, Mirror<parts::Memo>),
}

impl<W: Subject> Run<'_, W> {
    /// One operation, or the choice of a world to move to.
    fn step(&mut self) -> Option<usize> {
        match self.choices.below(96) {
            0..=7 => self.spawn_any(),
            8..=10 => self.stamp_any(),
            11..=14 => self.spawn_prefab(),
            15..=28 => self.insert_any(),
            29..=35 => self.remove_any(),
            36..=40 => self.despawn(),
            41..=42 => self.get_mut_any(),
            43..=52 => self.query_any(),
            53 => self.chunks(),
            54..=57 => self.commands(),
            58..=60 => self.events(),
            61..=63 => self.end_tick(),
            64 => self.edit_resources(),
            65..=68 => self.snapshot(),
            69 => self.save_and_load(),
            70 => return self.choices.flip().then(|| self.choices.below(WORLDS.len())),
            71..=72 => self.compact(),
            73..=79 => W::linked_step(self),
            80..=82 => self.scene(),
            83..=87 => self.watch(),
            88 => self.copy_between_snapshots(),
            89..=90 => self.set_by_name(),
            _ => self.check_everything(),
        }
        None
    }

    fn one_of<R>(&mut self, steps: &[fn(&mut Self) -> R]) -> R {
        self.choices.pick(steps)(self)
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

    /// Often one of the first few entities, so that relations meet, form trees and try to cycle.
    fn popular(&mut self) -> Entity {
        let popular = self.naive.rows.keys().nth(self.choices.below(16)).copied();
        popular.filter(|_| self.choices.flip()).unwrap_or_else(|| self.entity())
    }

    /// One entity or, now and then, every `n`th of a stretch, which makes holes and runs.
    fn entities(&mut self) -> Vec<Entity> {
        let first = self.popular();
        if self.choices.below(4) != 0 {
            return vec![first];
        }
        let (step, count) = (1 + self.choices.below(20), self.choices.below(BATCH));
        let stretch = self.naive.rows.range(first..).take(count);
        stretch.step_by(step).map(|(&entity, _)| entity).collect()
    }

    /// For a bundle of this shape.
    fn seed(&mut self, shape: parts::Values) -> Seed {
        let mut seed = Seed::from(self.choices.value());
        if naive::present(shape).any(|(kind, _)| parts::holds_handle(kind)) {
            seed.handles = [self.popular(), self.popular()];
        }
        seed
    }
}
