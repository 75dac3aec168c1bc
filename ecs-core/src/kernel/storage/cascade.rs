//! Keeping every relation's target alive: checks before a change, and what follows a target's death.

use super::{Data, Storage};
use crate::kernel::declare::bundle::{Bundle, Shape};
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::Roles;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::unwind::repair_on_panic;
use crate::{Entity, Error};

/// What an insert does if a relation's target is dead.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DeadTarget {
    Refuse,
    /// Acts as if the target had died just afterwards.
    Settle,
}

/// Checks the relations of a bundle that the live `entity` is to get.
#[inline]
pub(super) fn check_targets<W: Layout, B: Bundle<W>>(
    data: &Data<W>,
    entity: Entity,
    bundle: &mut B,
    dead_target: DeadTarget,
) -> Result<(), Error> {
    let mut outcome = Ok(());
    B::Shape::each_target(bundle, &mut |index, &mut target| {
        outcome = check_target(data, entity, index, target, dead_target).and(outcome);
    });
    outcome
}

/// Checks one relation, which is component number `index`.
#[inline]
pub(crate) fn check_target<W: Layout>(
    data: &Data<W>,
    entity: Entity,
    index: usize,
    target: Entity,
    dead_target: DeadTarget,
) -> Result<(), Error> {
    let info = &W::COMPONENTS[index];
    let relation = info.name();
    if data.entities.contains(target) {
        let (links, slot) = (data.links(index), entity.slot());
        // Keeping its parent closes no cycle, and the search would cost a chain's length.
        if info.cascades()
            && links.parent(slot) != Some(target.slot())
            && links.is_within(target.slot(), slot)
        {
            return Err(Error::Cycle { entity, relation, target });
        }
    } else if info.is_unset(target) {
        return Err(Error::UnsetTarget { entity, relation });
    } else if dead_target == DeadTarget::Refuse {
        return Err(Error::DeadTarget { entity, relation, target });
    }
    Ok(())
}

/// The first entity that names `slot`, with the relation by which it does.
#[inline]
pub(super) fn first_source<W: Layout>(data: &Data<W>, slot: usize) -> Option<(usize, usize)> {
    let mut relations = W::RELATIONS.iter().zip(&data.links);
    relations.find_map(|(&index, links)| Some((links.first_child(slot)?, index)))
}

/// Takes one component, which nothing requires, off a live entity.
fn strip<W: Layout>(data: &mut Data<W>, slot: usize, index: usize) {
    let directory = data.entities.directory();
    let (entity, row) = (directory.in_slot(slot), directory.row_of_slot(slot));
    let component = W::Bits::NONE.with(index);
    let mask = &mut data.entities.masks_mut()[row.0];
    *mask = mask.minus(component);
    data.discard(entity, row, component);
}

/// Finishes with an entity that has been given values. It acts on each relation with a dead target
/// as if that had just died, and files what is indexed.
#[inline]
pub(crate) fn settle<W: Layout>(storage: &mut Storage<W>, entity: Entity) {
    if Roles::<W>::HAS_RELATIONS && unlinked(storage, entity).is_some() {
        let settle = |storage: &mut Storage<W>| settle_unlinked(storage, entity);
        return repair_on_panic(storage, settle, settle);
    }
    storage.data.file(entity);
}

#[inline]
fn unlinked<W: Layout>(storage: &Storage<W>, entity: Entity) -> Option<usize> {
    let mask = storage.data.entities.mask(entity)?;
    let mut relations = W::RELATIONS.iter().zip(&storage.data.links);
    relations.find_map(|(&index, links)| {
        (mask.get(index) && links.parent(entity.slot()).is_none()).then_some(index)
    })
}

#[cold]
fn settle_unlinked<W: Layout>(storage: &mut Storage<W>, entity: Entity) {
    while let Some(index) = unlinked(storage, entity) {
        if W::COMPONENTS[index].cascades() {
            _ = storage.despawn(entity);
        } else {
            strip(&mut storage.data, entity.slot(), index);
        }
    }
    storage.data.file(entity);
}

/// Ends a live entity that is some relation's target, and everything that dies with it.
pub(super) fn cascade<W: Layout>(storage: &mut Storage<W>, entity: Entity) {
    descend_to(storage, entity.slot());
    repair_on_panic(storage, end_path, end_path);
}

/// An entity leaves all its parents at once, so that no other path leads to it again.
#[inline]
fn descend_to<W: Layout>(storage: &mut Storage<W>, slot: usize) {
    storage.data.links.iter_mut().for_each(|links| links.unlink(slot));
    storage.cascade_path.push(slot as u32);
}

/// Each step leaves `cascade_path` up to date, so the work can go on after a `Drop` has panicked.
fn end_path<W: Layout>(storage: &mut Storage<W>) {
    while let Some(&slot) = storage.cascade_path.last() {
        let slot = match first_source(&storage.data, slot as usize) {
            Some((source, index)) if !W::COMPONENTS[index].cascades() => {
                strip(&mut storage.data, source, index);
                continue;
            }
            Some((source, _)) if first_source(&storage.data, source).is_some() => {
                descend_to(storage, source);
                continue;
            }
            Some((leaf, _)) => leaf,
            None => {
                storage.cascade_path.pop();
                slot as usize
            }
        };
        let directory = storage.data.entities.directory();
        storage.end(directory.in_slot(slot), directory.row_of_slot(slot));
    }
}
