//! Checking the parts of a save against each other, and making entities of them.

use super::catalog::{Target, UNKNOWN};
use super::fault::Fault;
use super::format::{Run, blocks_of_slots, listed_generations, range};
use super::gather::{Gathered, GatheredColumn, Places};
use super::limits::Budget;
use super::repair::edit_entity;
use super::{Loadable, children, rows};
use crate::Prefab;
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::requirements::broken_requirements;
use crate::kernel::declare::roles::{Roles, block_key};
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{
    BLOCK, BitSet, Columns, Data, Entities, Held, MAX_BLOCKS, MAX_ENTITIES, Mark, Matcher, RETIRED,
    Row, Storage, words_of,
};
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// The game's own edit of each entity.
pub(super) type RepairFn<'a, W> = dyn FnMut(&mut Prefab<W>) + 'a;

pub(super) fn assemble<W: Loadable>(
    save: Gathered<'_, W>,
    mut repair: Option<&mut RepairFn<'_, W>>,
) -> Result<Box<Storage<W>>, Fault> {
    let Gathered { catalog, budget, mut storage, places, columns, children } = save;
    let Places { bound, generations, is_padded, keys, blocks, rows } = places;
    let bound = bound.map(|bound| bound as usize);
    // With a table of rows, `blocks` is about those, and the slots may reach further.
    let reach = rows.as_ref().map_or(0, |_| blocks_of_slots(generations.iter().copied()));
    let slot_blocks = blocks.len().max(reach);
    check_generations(&generations, slot_blocks, bound, is_padded)?;
    let generations = &generations[..slot_blocks * BLOCK];
    charge_tables::<W>(budget, generations.len(), bound)?;
    storage.data.entities = Entities::from_generations(generations);
    let keys = keys.iter().map(|names| key::<W>(names)).collect::<Result<Vec<_>, _>>()?;
    let (live, most) = (storage.data.entities.live().len(), bound.unwrap_or(MAX_ENTITIES));
    if live > most {
        return Err(format!("the save has {live} entities, but its bound is {most}").into());
    }
    let saved =
        rows::Saved { bound, generations, keys: &keys, blocks: &blocks, table: rows.as_deref() };
    // Columns are listed by slot, so a table of rows has to wait for them.
    if rows.is_none() {
        saved.arrange(&mut storage)?;
    }
    let mut retired = Vec::new();
    for column in columns {
        let entry = &catalog.entries[column.entry];
        let placed = |fault: Fault| fault.within("component", entry.name);
        check_slots(&column, storage.data.entities.live()).map_err(placed)?;
        if let Target::Component { index, fill, .. } = entry.target {
            let last = column.slots.last().map_or(0, |run| range(run).end);
            let reach = if rows.is_some() { generations.len() } else { last };
            let unreserved = reach.saturating_sub(bound.unwrap_or(0));
            budget.spend(unreserved, W::COMPONENTS[index].size).map_err(placed)?;
            place(&mut storage.data, index, fill, column).map_err(placed)?;
        } else {
            retired.push(column);
        }
    }
    let children = children::check(children, &mut storage.data)?;
    if rows.is_some() {
        saved.arrange(&mut storage)?;
    }

    let data = &mut storage.data;
    for GatheredColumn { entry, slots, mut values, .. } in retired {
        for slot in slots.iter().flat_map(range).rev() {
            let row = data.entities.directory().row_of_slot(slot);
            edit_entity(data, row, &mut |prefab| catalog.give(entry, &mut values, prefab));
        }
    }
    if repair.is_some() || !catalog.migrations.is_empty() {
        for row in data.entities.live().members().map(Row).collect::<Vec<_>>() {
            edit_entity(data, row, &mut |prefab| {
                catalog.migrate(prefab);
                repair.iter_mut().for_each(|repair| repair(prefab));
            });
        }
    }
    check_requirements(data)?;
    if Roles::<W>::HAS_RELATIONS {
        children::link(&mut storage, &children)?;
    }
    if Roles::<W>::HAS_INDEXED {
        let Data { indexes, entities, columns, .. } = &mut storage.data;
        let rebuilt = indexes.rebuild((entities, columns));
        rebuilt.map_err(|(entity, error)| format!("in entity {entity}: {error}"))?;
    }
    if let Some(bound) = bound {
        storage.reserve(bound);
    }
    Ok(storage)
}

/// Charges for the tables by slot, and for all that a bounded world reserves.
fn charge_tables<W: Layout>(
    budget: &Budget,
    slots: usize,
    bound: Option<usize>,
) -> Result<(), Fault> {
    // Upper estimates, for a slot and for its place in each relation and index.
    const PER_SLOT: usize = 48;
    const PER_LOOKUP: usize = 64;
    let lookups = W::COMPONENTS.iter().filter(|it| it.is_relation() || it.is_indexed()).count();
    let tables = PER_SLOT + size_of::<W::Bits>() + W::COMPONENTS.len() + lookups * PER_LOOKUP;
    budget.spend(slots.max(bound.unwrap_or(0)), tables)?;
    // Values that wait to be reclaimed have a buffer of their own.
    let copies = |info: &crate::ComponentInfo| 1 + usize::from(info.is_reclaimed());
    let row = W::COMPONENTS.iter().map(|info| info.size * copies(info)).sum();
    let reserved = budget.spend(bound.unwrap_or(0), row);
    reserved.map_err(|fault| format!("in `bound`: {fault}").into())
}

fn check_generations(
    generations: &[u32],
    blocks: usize,
    bound: Option<usize>,
    is_padded: bool,
) -> Result<(), String> {
    let listed = generations.len();
    let needed = listed_generations(blocks, bound.filter(|_| is_padded));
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

fn key<W: Loadable>(names: &[Cow<'_, str>]) -> Result<W::Bits, String> {
    let mut mask = W::Bits::NONE;
    for name in names {
        match W::COMPONENTS.iter().position(|info| info.answers_to(name)) {
            Some(index) => mask.set(index, true),
            None if W::SKIPPED.contains(&&**name) => {}
            None => return Err(format!("in component `{name}`: {UNKNOWN}")),
        }
    }
    Ok(block_key::<W>(mask))
}

/// Checks that a column has one value for each of its slots, which all hold entities.
pub(super) fn check_slots(column: &GatheredColumn, live: &BitSet) -> Result<(), Fault> {
    let (count, len) = (check_runs(&column.slots, live, "holds no entity")?, column.len);
    if count != len {
        let cause = format!("the number of values, {len}, is not the number of slots, {count}");
        return Err(cause.into());
    }
    Ok(())
}

/// Each entity is still in the row of its slot.
fn place<W: Layout>(
    data: &mut Data<W>,
    index: usize,
    fill: fn(super::catalog::Values, &mut Columns<W>, &[Run]),
    column: GatheredColumn,
) -> Result<(), Fault> {
    let GatheredColumn { slots, changes, held, values, .. } = column;
    fill(values, &mut data.columns, &slots);
    let component = W::Bits::NONE.with(index);
    for run in &slots {
        data.entities.masks_mut()[range(run)]
            .iter_mut()
            .for_each(|mask| *mask = mask.or(component));
    }

    let (saved, (added, changed)) = (changes.unwrap_or_default(), held.unwrap_or_default());
    let (header, held) = (data.columns.header_mut(index), [added, changed]);
    for runs in
        Mark::ALL.map(|mark| saved.runs(mark)).into_iter().chain(held.iter().map(|it| &**it))
    {
        check_runs(runs, header.present(), "is marked as changed, but has no value")?;
    }
    if let Some(changes) = header.changes_mut() {
        for mark in Mark::ALL {
            for (block, bits) in saved.runs(mark).iter().map(range).flat_map(words_of) {
                changes.marks[block].update(mark, |old| old | bits);
            }
        }
        for (kind, runs) in Held::ALL.into_iter().zip(&held) {
            for (block, bits) in runs.iter().map(range).flat_map(words_of) {
                changes.marks[block].held[kind as usize] |= bits;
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
