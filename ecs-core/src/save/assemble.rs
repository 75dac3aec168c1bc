//! Checking the parts of a save against each other, and making entities of them.

use super::children::{self, Orders};
use super::format::{Run, SavedChanges, blocks_of_slots, listed_generations, range};
use super::names::UNKNOWN;
use super::{Loadable, rows};
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::requirements::broken_requirements;
use crate::kernel::declare::roles::{Roles, block_key};
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{
    BLOCK, BitSet, Columns, Data, Entities, MAX_BLOCKS, MAX_ENTITIES, Mark, Matcher, RETIRED, Row,
    Storage, words_of,
};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// What a save says about entities, unchecked.
pub(super) struct Gathered<W: Layout> {
    pub(super) bound: Option<u32>,
    pub(super) generations: Vec<u32>,
    pub(super) keys: Vec<Vec<String>>,
    pub(super) blocks: Vec<Option<u32>>,
    pub(super) columns: Vec<GatheredColumn<W>>,
    pub(super) children: Orders,
    pub(super) rows: Option<Vec<Run>>,
}

impl<W: Layout> Gathered<W> {
    pub(super) fn new() -> Self {
        let (generations, keys, blocks, columns, children) = Default::default();
        Self { bound: None, generations, keys, blocks, columns, children, rows: None }
    }
}

type Fill<W> = Box<dyn FnOnce(&mut Columns<W>, &[Run])>;

pub(super) struct GatheredColumn<W: Layout> {
    pub(super) index: usize,
    pub(super) slots: Vec<Run>,
    pub(super) changes: Option<SavedChanges>,
    /// How many values `fill` holds.
    pub(super) len: usize,
    pub(super) fill: Fill<W>,
}

pub(super) fn assemble<W: Loadable>(
    storage: &mut Storage<W>,
    save: Gathered<W>,
    repair: impl FnOnce(&mut Data<W>),
) -> Result<(), String> {
    let Gathered { bound, generations, keys, blocks, columns, children, rows } = save;
    let bound = bound.map(|bound| bound as usize);
    // With a table of rows, `blocks` is about those, and the slots may reach further.
    let reach = rows.as_ref().map_or(0, |_| blocks_of_slots(generations.iter().copied()));
    let slot_blocks = blocks.len().max(reach);
    check_generations(&generations, slot_blocks, bound)?;
    let generations = &generations[..slot_blocks * BLOCK];
    storage.data.entities = Entities::from_generations(generations);
    let keys = keys.iter().map(|names| key::<W>(names)).collect::<Result<Vec<_>, _>>()?;
    let live = storage.data.entities.live().len();
    if live > bound.unwrap_or(MAX_ENTITIES) {
        return Err(format!(
            "the save has {live} entities, but its bound is {}",
            bound.unwrap_or(MAX_ENTITIES)
        ));
    }
    let saved =
        rows::Saved { bound, generations, keys: &keys, blocks: &blocks, table: rows.as_deref() };
    // Columns are listed by slot, so a table of rows has to wait for them.
    if rows.is_none() {
        saved.arrange(storage)?;
    }
    for column in columns {
        let name = W::COMPONENTS[column.index].name();
        place(&mut storage.data, column)
            .map_err(|cause| format!("in component `{name}`: {cause}"))?;
    }
    let children = children.check(&storage.data)?;
    if rows.is_some() {
        saved.arrange(storage)?;
    }
    repair(&mut storage.data);
    check_requirements(&storage.data)?;
    if Roles::<W>::HAS_RELATIONS {
        children::link(storage, &children)?;
    }
    if let Some(bound) = bound {
        storage.reserve(bound);
    }
    Ok(())
}

fn check_generations(
    generations: &[u32],
    blocks: usize,
    bound: Option<usize>,
) -> Result<(), String> {
    let (listed, needed) = (generations.len(), listed_generations(blocks, bound));
    if blocks > MAX_BLOCKS || bound.is_some_and(|bound| bound > MAX_ENTITIES) {
        return Err(format!(
            "the save is for more than the {MAX_ENTITIES} entities that a world holds"
        ));
    }
    if listed != needed {
        return Err(format!(
            "the save lists {listed} generations, but its blocks and bound need {needed}"
        ));
    }
    let (used, padding) = generations.split_at(blocks * BLOCK);
    let beyond = padding.iter().position(|&generation| generation != 0).map(|at| used.len() + at);
    match used.iter().position(|&generation| generation > RETIRED).or(beyond) {
        Some(slot) => Err(format!("slot {slot} cannot have generation {}", generations[slot])),
        None => Ok(()),
    }
}

fn key<W: Loadable>(names: &[String]) -> Result<W::Bits, String> {
    let mut mask = W::Bits::NONE;
    for name in names {
        match W::COMPONENTS.iter().position(|info| info.answers_to(name)) {
            Some(index) => mask.set(index, true),
            None if W::SKIPPED.contains(&name.as_str()) => {}
            None => return Err(format!("in component `{name}`: {UNKNOWN}")),
        }
    }
    Ok(block_key::<W>(mask))
}

/// Each entity is still in the row of its slot.
fn place<W: Layout>(data: &mut Data<W>, column: GatheredColumn<W>) -> Result<(), String> {
    let GatheredColumn { index, slots, changes, len, fill } = column;
    let count = check_runs(&slots, data.entities.live(), "holds no entity")?;
    if count != len {
        return Err(format!("the number of values, {len}, is not the number of slots, {count}"));
    }
    fill(&mut data.columns, &slots);
    let component = W::Bits::NONE.with(index);
    for run in &slots {
        data.entities.masks_mut()[range(run)]
            .iter_mut()
            .for_each(|mask| *mask = mask.or(component));
    }

    let Some(saved) = changes else { return Ok(()) };
    let header = data.columns.header_mut(index);
    for mark in Mark::ALL {
        check_runs(saved.runs(mark), header.present(), "is marked as changed, but has no value")?;
    }
    if let Some(changes) = header.changes_mut() {
        for mark in Mark::ALL {
            for (block, bits) in saved.runs(mark).iter().map(range).flat_map(words_of) {
                changes.marks[block].update(mark, |old| old | bits);
            }
        }
        (changes.removed, changes.removed_this_tick) = (saved.removed, saved.removed_this_tick);
    }
    Ok(())
}

/// Checks that runs ascend without overlap and lie within `allowed`, and counts their slots.
fn check_runs(runs: &[Run], allowed: &BitSet, otherwise: &str) -> Result<usize, String> {
    let (mut end, mut count) = (0, 0);
    for run in runs.iter().map(range) {
        if run.start < end {
            return Err(format!("slot {} is repeated or out of order", run.start));
        }
        if run.is_empty() {
            return Err(format!("the run at slot {} is empty", run.start));
        }
        for (block, bits) in words_of(run.clone()) {
            let stray = bits & !allowed.word(block);
            if stray != 0 {
                return Err(format!(
                    "slot {} {otherwise}",
                    block * BLOCK + stray.trailing_zeros() as usize
                ));
            }
        }
        (end, count) = (run.end, count + run.len());
    }
    Ok(count)
}

fn check_requirements<W: Layout>(data: &Data<W>) -> Result<(), String> {
    for info in W::COMPONENTS {
        let present = data.columns.header(info.index()).present();
        for &(needed, _) in info.declared.requires {
            let needed = data.columns.header(needed).present();
            let broken = (0..present.blocks()).find_map(|block| {
                let stray = present.word(block) & !needed.word(block);
                (stray != 0)
                    .then(|| data.entities.at(Row(block * BLOCK + stray.trailing_zeros() as usize)))
            });
            if let Some(entity) = broken
                && let Some(mask) = data.entities.mask(entity)
                && let Some(error) = broken_requirements::<W>(mask).next()
            {
                return Err(format!("in entity {entity}: {error}"));
            }
        }
    }
    Ok(())
}
