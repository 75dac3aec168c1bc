//! Changing a world by an update that has been checked.
//!
//! The end is known to be valid, but a step on the way may not be: a parent and child that swap, two
//! unique values that swap, or components that require each other. What is refused at first waits in
//! a prefab, and goes in once every old value is out of the way.

use super::replica::Replica;
use super::update::Update;
use crate::replication::erased::Component;
use crate::replication::protocol::Protocol;
use ecs_core::{ComponentInfo, prelude::*};
use std::collections::{BTreeMap, BTreeSet};

const CHECKED: &str = "the update has been checked";

pub(super) fn apply<W: Ecs>(
    world: &mut W,
    protocol: &Protocol<W>,
    replica: &mut Replica,
    update: &Update<'_>,
) {
    replica.set_id_count(update.id_count);
    update.new.iter().for_each(|&id| replica.add(id, world.spawn(())));
    remove_components(world, protocol, replica, update);
    let mut moved = insert_components(world, protocol, replica, update);

    let lookup = |id| replica.entity(id).unwrap_or(Entity::DANGLING);
    for &(number, value) in &update.resources {
        (protocol.resources[number].set)(world, value, &lookup);
    }
    for &(number, value) in &update.events {
        (protocol.events[number].send)(world, value, &lookup);
    }
    // Only now, or a cascade would take a child that has moved to another parent.
    world.despawn_batch(update.gone.iter().filter_map(|&id| replica.remove(id)));

    for column in &update.columns {
        for &(id, sibling) in &column.moves {
            if replica.set_follows(column.number, id, sibling) {
                moved.extend(replica.entity(id).map(|child| (column.number, child)));
            }
        }
    }
    order_children(world, protocol, replica, moved);
}

fn remove_components<W: Ecs>(
    world: &mut W,
    protocol: &Protocol<W>,
    replica: &Replica,
    update: &Update<'_>,
) {
    let mut losses = BTreeMap::new();
    for column in &update.columns {
        let component = &protocol.components[column.number];
        let removed = column.rows.iter().filter(|row| row.1.is_none()).map(|row| &row.0);
        // An entity that is about to go may hold a unique value that another is about to get.
        let yielded = update.gone.iter().filter(|_| component.info.is_unique());
        for entity in removed.chain(yielded).filter_map(|&id| replica.entity(id)) {
            if world.mask(entity).is_some_and(|mask| mask.contains(component.mask)) {
                let lost = losses.entry(entity).or_insert(Mask::EMPTY);
                *lost = *lost | component.mask;
            }
        }
    }
    for (entity, lost) in losses {
        // The world lets go of a local component by itself, and hands it back if it is to be reclaimed.
        let mask = with_dependents(lost, |info| !info.is_local());
        world.take_prefab(entity, mask).expect(CHECKED);
    }
}

/// Returns the children that may be out of order, each with its relation's number.
fn insert_components<W: Ecs>(
    world: &mut W,
    protocol: &Protocol<W>,
    replica: &Replica,
    update: &Update<'_>,
) -> Vec<(usize, Entity)> {
    let lookup = |id| replica.entity(id).unwrap_or(Entity::DANGLING);
    let (mut moved, mut refused) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for column in &update.columns {
        let component = &protocol.components[column.number];
        for (entity, value) in column.rows.iter().filter_map(|&(id, it)| Some((lookup(id), it?))) {
            match (component.insert)(world, entity, value, &lookup) {
                Ok(true) if component.relation.is_some() => moved.push((column.number, entity)),
                Ok(_) => {}
                Err(_) => refused.entry(entity).or_default().push((component, value)),
            }
        }
    }
    let set_aside = |(entity, values): (Entity, Vec<(&Component<W>, _)>)| {
        let mask = values.iter().fold(Mask::EMPTY, |mask, (component, _)| mask | component.mask);
        let mut prefab = world.take_prefab(entity, with_dependents(mask, |_| true)).expect(CHECKED);
        values
            .into_iter()
            .for_each(|(component, value)| (component.put)(&mut prefab, value, &lookup));
        (entity, prefab)
    };
    for (entity, prefab) in refused.into_iter().map(set_aside).collect::<Vec<_>>() {
        let is_relinked =
            |it: &Component<W>| it.relation.is_some() && prefab.mask().contains(it.mask);
        let relinked = protocol.components.iter().enumerate().filter(|(_, it)| is_relinked(it));
        moved.extend(relinked.map(|(number, _)| (number, entity)));
        world.insert_prefab(entity, prefab).expect(CHECKED);
    }
    moved
}

/// Adds each `picked` component that requires one in the mask, directly or not.
fn with_dependents<W: Ecs>(mut mask: Mask<W>, picked: fn(&ComponentInfo) -> bool) -> Mask<W> {
    let named = |name| Mask::named(name).expect("the world declares it");
    let depends = |info: &ComponentInfo, mask: Mask<W>| {
        info.requires().any(|name| mask.contains(named(name))) && !mask.contains(named(info.name()))
    };
    while let Some(info) = W::components().iter().find(|it| picked(it) && depends(it, mask)) {
        mask = mask | named(info.name());
    }
    mask
}

fn order_children<W: Ecs>(
    world: &mut W,
    protocol: &Protocol<W>,
    replica: &Replica,
    moved: Vec<(usize, Entity)>,
) {
    let info = |number: usize| protocol.components[number].info;
    let family = |(number, child)| Some((number, world.related(info(number))?.parent(child)?));
    for (number, parent) in moved.into_iter().filter_map(family).collect::<BTreeSet<_>>() {
        let children: Vec<_> =
            world.related(info(number)).iter().flat_map(|it| it.children(parent)).collect();
        if let Some(relation) = &protocol.components[number].relation
            && let Some(places) = replica.places(number, &children)
        {
            (relation.arrange)(world, parent, &places);
        }
    }
}
