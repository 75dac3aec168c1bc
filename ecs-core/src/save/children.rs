//! Relations in a save: the order of children, and the checks that rebuild the index.

use super::Loadable;
use super::format::{Run, joined, range};
use super::names::UNKNOWN;
use super::record::ReadEntries;
use crate::kernel::declare::layout::{EachComponent, Has, Layout, info};
use crate::kernel::storage::{Data, Row, Storage, find_cycle};
use crate::{Entity, Error};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use serde::{Deserialize, Deserializer};

/// For each relation in use, the slots of its sources: by their parents' slots, and then in order.
pub(super) fn orders<W: Layout>(data: &Data<W>) -> BTreeMap<&'static str, Vec<Run>> {
    let order = |&index: &usize| {
        let links = data.links(index);
        let sources = links.parents().flat_map(|parent| links.children(Some(parent)));
        (W::COMPONENTS[index].name(), joined(sources.map(|slot| slot..slot + 1)))
    };
    W::RELATIONS.iter().map(order).filter(|(_, runs)| !runs.is_empty()).collect()
}

/// What [`orders`] wrote, unchecked.
#[derive(Default)]
pub(super) struct Orders(Vec<(String, Vec<Run>)>);

/// Orders that list exactly their relations' sources, by component index.
pub(super) type CheckedOrders = BTreeMap<usize, Vec<Run>>;

impl ReadEntries for Orders {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error> {
        Deserialize::deserialize(value).map(|runs| self.0.push((name.into(), runs)))
    }
}

impl Orders {
    /// Leaves out what is no longer a relation. Each entity is still in the row of its slot.
    pub(super) fn check<W: Loadable>(self, data: &Data<W>) -> Result<CheckedOrders, String> {
        let mut checked = CheckedOrders::new();
        for (name, runs) in self.0 {
            let fault = |cause: &str| format!("in the order of relation `{name}`: {cause}");
            match W::COMPONENTS.iter().find(|info| info.answers_to(&name)) {
                Some(info) if checked.contains_key(&info.index()) => {
                    return Err(fault("it is given twice"));
                }
                Some(info) if info.is_relation() => {
                    check_order(data, info.index(), &runs).map_err(|cause| fault(&cause))?;
                    checked.insert(info.index(), runs);
                }
                None if !W::SKIPPED.contains(&name.as_str()) => return Err(fault(UNKNOWN)),
                _ => {}
            }
        }
        Ok(checked)
    }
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
    let mut link = Link { data: &mut storage.data, orders, slots, outcome: Ok(()) };
    W::__each_component(&mut link);
    link.outcome.map_err(|error| error.to_string())?;
    for slot in 0..slots {
        storage.settle(storage.data.entities.in_slot(slot));
    }
    Ok(())
}

struct Link<'a, W: Layout> {
    data: &'a mut Data<W>,
    orders: &'a CheckedOrders,
    slots: usize,
    outcome: Result<(), Error>,
}

impl<W: Layout> EachComponent<W> for Link<'_, W> {
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        if const { info::<W, T>().is_relation() } && self.outcome.is_ok() {
            let Data { entities, columns, .. } = &mut *self.data;
            let target = |slot| {
                let row: Row = entities.row(entities.in_slot(slot))?;
                columns.of_mut::<T>().get_mut(row).and_then(W::__target).copied()
            };
            let targets: Vec<_> = (0..self.slots).map(target).collect();
            self.outcome = self.link(<W as Has<T>>::INDEX, &targets);
        }
    }
}

impl<W: Layout> Link<'_, W> {
    /// `targets` is by slot.
    fn link(&mut self, index: usize, targets: &[Option<Entity>]) -> Result<(), Error> {
        let (info, entities) = (&W::COMPONENTS[index], &self.data.entities);
        let relation = info.name();
        if let Some(slot) =
            targets.iter().position(|target| target.is_some_and(|t| info.is_unset(t)))
        {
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
        let links = self.data.links_mut(index);
        let saved = self.orders.get(&index).into_iter().flatten().flat_map(range);
        for slot in saved.chain(0..targets.len()) {
            if let (Some(target), None) = (targets[slot], links.parent(slot)) {
                links.link(slot, target.slot());
            }
        }
        Ok(())
    }
}
