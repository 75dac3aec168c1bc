//! The shapes that writing and reading share.

use super::record::{Fields, fields};
use crate::Entity;
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::{BLOCK, BitSet, Changes, Directory, Mark, Matcher, Row, Walk, bit};
use alloc::vec::Vec;
use core::ops::Range;
use serde::{Deserialize, Serialize};

/// The newest version that this release reads.
pub(super) const NEWEST_VERSION: u32 = 2;

/// The version that a world writes: 1, unless it has state that only version 2 can hold.
pub(super) const fn version<W: Layout>() -> u32 {
    if W::COMPACTABLE || !W::RELATIONS.is_empty() { 2 } else { 1 }
}

/// How many of the world's fields a version has.
pub(super) fn field_count(version: u32) -> usize {
    if version == 1 { WorldField::Children.index() } else { WorldField::ALL.len() }
}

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
        Children = "children",
        Rows = "rows",
    } optional [Bound, Rows]
}

fields! {
    ColumnField of "Column" {
        Slots = "slots",
        Values = "values",
        Changes = "changes",
    } optional [Changes]
}

/// Adjacent slots or rows: the first, and how many.
pub(super) type Run = (u32, u32);

pub(super) fn range(&(start, len): &Run) -> Range<usize> {
    start as usize..(start as usize).saturating_add(len as usize)
}

/// The same numbers in the same order, in as few runs as can be. So the bytes of a save do not depend
/// on where a walk breaks a run.
pub(super) fn joined(ranges: impl Iterator<Item = Range<usize>>) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    for next in ranges {
        match runs.last_mut() {
            Some((start, len)) if (*start + *len) as usize == next.start => {
                *len += next.len() as u32
            }
            _ => runs.push((next.start as u32, next.len() as u32)),
        }
    }
    runs
}

/// The slots of the entities in `rows`, ascending.
pub(super) fn slots_of(rows: &impl Matcher, blocks: usize, directory: Directory<'_>) -> Vec<Run> {
    let mut walk = Walk::new(rows, blocks);
    if directory.rows_are_slots() {
        return joined(core::iter::from_fn(|| walk.next_run(rows)));
    }
    let mut slots = BitSet::new();
    while let Some(row) = walk.next(rows) {
        let slot = directory.at(Row(row)).slot();
        slots.grow(slot / BLOCK + 1);
        slots.add(slot / BLOCK, bit(slot));
    }
    joined(slots.runs())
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
    pub(super) fn of(changes: Option<&Changes>, directory: Directory<'_>) -> Option<Self> {
        let changes = changes?;
        let runs = |mark| slots_of(&Marked(changes, mark), changes.marks.len(), directory);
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

/// How many blocks of slots it takes to reach the last that has ever had a tenant.
pub(super) fn blocks_of_slots(
    mut generations: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator,
) -> usize {
    generations.rposition(|generation| generation != 0).map_or(0, |slot| slot / BLOCK + 1)
}
