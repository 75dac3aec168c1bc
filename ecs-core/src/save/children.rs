//! Relations in a save: the order of children, and the checks that rebuild the index.

use super::Loadable;
use super::catalog::UNKNOWN;
use super::file::Named;
use super::format::{Run, joined, range};
use crate::kernel::declare::layout::{Has, Layout, info};
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::storage::{BLOCK, Data, Row, Storage, find_cycle, settle};
use crate::{Entity, Error};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

/// For each relation in use, the slots of its sources: by their parents' slots, and then in order.
pub(super) fn orders<W: Layout>(data: &Data<W>) -> BTreeMap<&'static str, Vec<Run>> {
    let order = |&index: &usize| {
        let links = data.links(index);
        let sources = links.parents().flat_map(|parent| links.children(Some(parent)));
        (W::COMPONENTS[index].name(), joined(sources.map(|slot| slot..slot + 1)))
    };
    W::RELATIONS.iter().map(order).filter(|(_, runs)| !runs.is_empty()).collect()
}

/// Orders that list exactly their relations' sources, by component index.
pub(super) type CheckedOrders = BTreeMap<usize, Vec<Run>>;

/// Checks what [`orders`] wrote, and leaves out what is no longer a relation. Each entity is still in the
/// row of its slot.
pub(super) fn check<W: Loadable>(
    orders: Named<'_, Vec<Run>>,
    data: &mut Data<W>,
) -> Result<CheckedOrders, String> {
    let mut checked = CheckedOrders::new();
    for (name, runs) in orders.0 {
        let fault = |cause: &str| format!("in the order of relation `{name}`: {cause}");
        match W::COMPONENTS.iter().find(|info| info.answers_to(&name)) {
            Some(info) if checked.contains_key(&info.index()) => {
                return Err(fault("it is given twice"));
            }
            Some(info) if info.is_relation() => {
                check_order(data, info.index(), &runs).map_err(|cause| fault(&cause))?;
                check_targets(data, info.index())?;
                checked.insert(info.index(), runs);
            }
            None if !W::SKIPPED.contains(&&*name) => return Err(fault(UNKNOWN)),
            _ => {}
        }
    }
    Ok(checked)
}

/// What was a relation when it was saved had no dead target then. Taking one for a death would delete
/// a whole subtree.
fn check_targets<W: Layout>(data: &mut Data<W>, index: usize) -> Result<(), String> {
    let slots = data.columns.header(index).present().blocks() * BLOCK;
    for (slot, target) in targets(data, index, slots).into_iter().enumerate() {
        if let Some(target) = target.filter(|&target| !data.entities.contains(target)) {
            let (name, entity) = (W::COMPONENTS[index].name(), data.entities.in_slot(slot));
            return Err(format!(
                "in relation `{name}`: the target of entity {entity}, {target}, is not in the save"
            ));
        }
    }
    Ok(())
}

fn check_order<W: Layout>(data: &Data<W>, index: usize, runs: &[Run]) -> Result<(), String> {
    let present = data.columns.header(index).present();
    let mut listed = vec![false; present.blocks() * 64];
    for slot in runs.iter().flat_map(range) {
        if !present.contains(slot) {
            return Err(format!("slot {slot} does not have the relation"));
        } else if core::mem::replace(&mut listed[slot], true) {
            return Err(format!("entity {} is listed twice", data.entities.in_slot(slot)));
        }
    }
    match present.members().find(|&slot| !listed[slot]) {
        Some(slot) => Err(format!("entity {} is not listed", data.entities.in_slot(slot))),
        None => Ok(()),
    }
}

/// Builds each relation's index. A source that has no saved place comes last, in order of slot. One
/// with a dead target is dealt with as if that had just died.
pub(super) fn link<W: Layout>(
    storage: &mut Storage<W>,
    orders: &CheckedOrders,
) -> Result<(), String> {
    let slots = storage.allocator.slots();
    for &index in W::RELATIONS {
        let targets = targets(&mut storage.data, index, slots);
        link_one(&mut storage.data, index, &targets, orders).map_err(|error| error.to_string())?;
    }
    for slot in 0..slots {
        settle(storage, storage.data.entities.in_slot(slot));
    }
    Ok(())
}

/// What each of the first `slots` slots names with relation number `index`.
fn targets<W: Layout>(data: &mut Data<W>, index: usize, slots: usize) -> Vec<Option<Entity>> {
    struct Find<'a, W: Layout>(&'a mut Data<W>, usize, &'a mut [Option<Entity>]);

    impl<W: Layout> Visitor<W> for Find<'_, W> {
        fn component<T: 'static>(&mut self)
        where
            W: Has<T>,
        {
            if const { info::<W, T>().is_relation() } && <W as Has<T>>::INDEX == self.1 {
                let Data { entities, columns, .. } = &mut *self.0;
                for (slot, target) in self.2.iter_mut().enumerate() {
                    let row: Option<Row> = entities.row(entities.in_slot(slot));
                    let value = row.and_then(|row| columns.of_mut::<T>().get_mut(row));
                    *target = value.and_then(W::__target).copied();
                }
            }
        }
    }

    let mut targets = vec![None; slots];
    W::__each_component(&mut Find(data, index, &mut targets));
    targets
}

/// `targets` is by slot.
fn link_one<W: Layout>(
    data: &mut Data<W>,
    index: usize,
    targets: &[Option<Entity>],
    orders: &CheckedOrders,
) -> Result<(), Error> {
    let (info, entities) = (&W::COMPONENTS[index], &data.entities);
    let relation = info.name();
    if let Some(slot) = targets.iter().position(|target| target.is_some_and(|t| info.is_unset(t))) {
        return Err(Error::UnsetTarget { entity: entities.in_slot(slot), relation });
    }
    let live = |target: &Option<Entity>| target.filter(|&target| entities.contains(target));
    let targets: Vec<_> = targets.iter().map(live).collect();
    if info.cascades()
        && let Some(slot) = find_cycle(targets.len(), |slot| targets[slot].map(Entity::slot))
        && let Some(target) = targets[slot]
    {
        return Err(Error::Cycle { entity: entities.in_slot(slot), relation, target });
    }
    let links = data.links_mut(index);
    let saved = orders.get(&index).into_iter().flatten().flat_map(range);
    for slot in saved.chain(0..targets.len()) {
        if let (Some(target), None) = (targets[slot], links.parent(slot)) {
            links.link(slot, target.slot());
        }
    }
    Ok(())
}
