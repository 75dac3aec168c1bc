//! What every version of a save, and the checksum, say about slots and tracked changes.

use super::wire::wire_struct;
use crate::Entity;
use crate::kernel::storage::{
    BLOCK, BitSet, Changes, Directory, Header, Held, Mark, Matcher, Row, Walk, bit,
};
use alloc::vec::Vec;
use core::ops::Range;
use serde::{Deserialize, Serialize};

/// Adjacent slots or rows: the first, and how many.
pub(crate) type Run = (u32, u32);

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
    let mut walk = Walk::new(blocks);
    if directory.rows_are_slots() {
        return joined(core::iter::from_fn(|| walk.next_run(rows)));
    }
    let mut slots = BitSet::new();
    while let Some(row) = walk.next_row(rows) {
        let slot = directory.at(Row(row)).slot();
        slots.grow(slot / BLOCK + 1);
        slots.add(slot / BLOCK, bit(slot));
    }
    joined(slots.runs())
}

/// Whether a column has values or tracked removals. One that has neither is left out.
pub(super) fn is_in_use(header: &Header) -> bool {
    let has_removals =
        |changes: &Changes| !changes.removed.is_empty() || !changes.removed_this_tick.is_empty();
    header.changes().is_some_and(has_removals) || header.present().blocks_in_use() > 0
}

/// The slots that were added, and those that were changed, while their entities were disabled.
pub(super) type SavedHeld = (Vec<Run>, Vec<Run>);

/// `None` if no mark is held back.
pub(super) fn held_marks(changes: Option<&Changes>, directory: Directory<'_>) -> Option<SavedHeld> {
    let marks = &changes?.marks;
    let runs = |held: Held| {
        let word = |block: usize| marks.get(block).map_or(0, |marks| marks.held[held as usize]);
        slots_of(&Words(word), marks.len(), directory)
    };
    marks.iter().any(|marks| marks.held != [0; 2]).then(|| (runs(Held::Added), runs(Held::Changed)))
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

wire_struct!(SavedChanges {
    added,
    changed,
    removed,
    added_this_tick,
    changed_this_tick,
    removed_this_tick
});

impl SavedChanges {
    /// `None` if there is nothing to remember.
    pub(super) fn of(changes: Option<&Changes>, directory: Directory<'_>) -> Option<Self> {
        let changes = changes?;
        let runs = |mark| {
            let word = |block: usize| changes.marks.get(block).map_or(0, |marks| marks.get(mark));
            slots_of(&Words(word), changes.marks.len(), directory)
        };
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

/// The rows that a function gives for each block.
struct Words<F>(F);

impl<F: Fn(usize) -> u64> Matcher for Words<F> {
    fn summary(&self, _: usize) -> u64 {
        !0
    }

    fn word(&self, block: usize) -> u64 {
        self.0(block)
    }
}

/// How many generations the checksum and save versions 1 and 2 list. They pad them to the bound.
pub(super) fn listed_generations(blocks: usize, bound: Option<usize>) -> usize {
    blocks.saturating_mul(BLOCK).max(bound.unwrap_or(0))
}

/// How many blocks of slots it takes to reach the last that has ever had a tenant.
pub(super) fn blocks_of_slots(
    mut generations: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator,
) -> usize {
    generations.rposition(|generation| generation != 0).map_or(0, |slot| slot / BLOCK + 1)
}
