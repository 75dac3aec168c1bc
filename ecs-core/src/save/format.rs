//! The shapes that writing and reading share.

use super::record::fields;
use crate::Entity;
use crate::storage::{BLOCK, Changes, Mark, Matcher, Walk};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// The version that this release writes, and the newest that it reads.
pub(super) const VERSION: u32 = 1;

fields! {
    WorldField of "World" {
        Version = "version",
        Bound = "bound",
        Generations = "generations",
        Keys = "keys",
        Blocks = "blocks",
        Components = "components",
        Resources = "resources",
        Templates = "templates",
        Events = "events",
    } optional [Bound]
}

fields! {
    ColumnField of "Column" {
        Slots = "slots",
        Values = "values",
        Changes = "changes",
    } optional [Changes]
}

/// Adjacent slots: the first, and how many.
pub(super) type Run = (u32, u32);

pub(super) fn runs_of(matcher: &impl Matcher, blocks: usize) -> Vec<Run> {
    let mut walk = Walk::new(matcher, blocks);
    let mut runs = Vec::<Run>::new();
    while let Some(run) = walk.next_run(matcher) {
        match runs.last_mut() {
            // A walk may break a run anywhere, and the bytes must not depend on that.
            Some((start, len)) if (*start + *len) as usize == run.start => *len += run.len() as u32,
            _ => runs.push((run.start as u32, run.len() as u32)),
        }
    }
    runs
}

/// What a tracked column remembers.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Changes", deny_unknown_fields)]
pub(super) struct SavedChanges {
    added: Vec<Run>,
    changed: Vec<Run>,
    pub(super) removed: Vec<Entity>,
    added_this_tick: Vec<Run>,
    changed_this_tick: Vec<Run>,
    pub(super) removed_this_tick: Vec<Entity>,
}

impl SavedChanges {
    /// `None` if there is nothing to remember.
    pub(super) fn of(changes: Option<&Changes>) -> Option<Self> {
        let changes = changes?;
        let runs = |mark| runs_of(&Marked(changes, mark), changes.marks.len());
        let saved = Self {
            added: runs(Mark::Added),
            changed: runs(Mark::Changed),
            removed: changes.removed.clone(),
            added_this_tick: runs(Mark::AddedThisTick),
            changed_this_tick: runs(Mark::ChangedThisTick),
            removed_this_tick: changes.removed_this_tick.clone(),
        };
        (saved != Self::default()).then_some(saved)
    }

    pub(super) fn runs(&self, mark: Mark) -> &[Run] {
        match mark {
            Mark::Added => &self.added,
            Mark::Changed => &self.changed,
            Mark::AddedThisTick => &self.added_this_tick,
            Mark::ChangedThisTick => &self.changed_this_tick,
        }
    }
}

struct Marked<'a>(&'a Changes, Mark);

impl Matcher for Marked<'_> {
    fn summary(&self, _: usize) -> u64 {
        !0
    }

    fn word(&self, block: usize) -> u64 {
        self.0.marks.get(block).map_or(0, |marks| marks.get(self.1))
    }
}

/// An event queue. Each event is paired with its age in ticks, 1 or 0. That also makes every event
/// take a byte, so a short file cannot claim endless empty ones.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Events", deny_unknown_fields)]
pub(super) struct SavedEvents<Kept> {
    pub(super) expired: u64,
    pub(super) kept: Kept,
}

/// How many generations a save lists. A bounded world pads them to its bound, so that the file's size
/// vouches for the memory that a load reserves.
pub(super) fn listed_generations(blocks: usize, bound: Option<usize>) -> usize {
    blocks.saturating_mul(BLOCK).max(bound.unwrap_or(0))
}
