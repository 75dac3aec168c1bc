//! Rules that can never act, or never stop.

use std::collections::{BTreeMap, BTreeSet};

use ecs_core::prelude::*;

use super::name;
use crate::World;
use crate::components::*;

pub(super) fn review(world: &World) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn = |entity, problem: &str| {
        warnings.push(format!("{}: {problem}", name(world, entity)));
    };
    for (entity, _) in world.query::<(Entity, &Bank)>().filter(|(_, it)| it.members.is_empty()) {
        warn(entity, "its `bank` is empty, so it is never complete: fill in bank.members");
    }
    let possible = possibilities(world);
    for entity in world.query_filtered::<Entity, With<Score>>() {
        let cause = match world.get::<Bank>(entity) {
            _ if possible.contains(&Step::Fires(entity)) => continue,
            _ if possible.contains(&Step::Prompted(entity)) => {
                "it has a `while_lit`, and nothing ever lights it".to_owned()
            }
            Some(Bank { members, .. }) => {
                let dark = members.iter().find(|&&it| !possible.contains(&Step::Lit(it)));
                let Some(&dark) = dark else { continue };
                format!("nothing ever lights {}, a member of its `bank`", name(world, dark))
            }
            None => "it has no `collider` or `sensor`, and no `switch` that can fire names it"
                .to_owned(),
        };
        warn(entity, &format!("nothing can fire its `score`: {cause}"));
    }
    for ring in loops(world) {
        let others: Vec<_> = ring[1..].iter().map(|&entity| name(world, entity)).collect();
        let by_way_of = match others.is_empty() {
            true => String::new(),
            false => format!(", by way of {}", others.join(" and ")),
        };
        let effect = "so once it starts it never stops, and any score runs away";
        warn(ring[0], &format!("its `switch` fires itself{by_way_of}, {effect}"));
    }
    warnings
}

/// Something that may happen to an entity during a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// A ball hits it, or a signal reaches it.
    Prompted(Entity),
    Fires(Entity),
    Lit(Entity),
    /// As a bank, it can have any of its members lit.
    Advances(Entity),
}

/// All that could happen if a ball could reach every collider and sensor.
fn possibilities(world: &World) -> BTreeSet<Step> {
    let physical =
        world.query_filtered::<Entity, Or<(With<Collider>, With<Sensor>, With<RigidBody>)>>();
    let mut queue: Vec<_> = physical.map(Step::Prompted).collect();
    for (entity, light, indicator) in world.query::<(Entity, &Light, Option<&Indicator>)>() {
        queue.extend((light.starts_lit || indicator.is_some()).then_some(Step::Lit(entity)));
    }
    let mut banks_of = BTreeMap::<Entity, Vec<Entity>>::new();
    let mut dark_members = BTreeMap::new();
    for (bank, Bank { members, .. }) in world.query::<(Entity, &Bank)>() {
        members.iter().for_each(|&member| banks_of.entry(member).or_default().push(bank));
        dark_members.insert(bank, members.len());
    }

    let mut seen = BTreeSet::new();
    while let Some(step) = queue.pop() {
        if !seen.insert(step) {
            continue;
        }
        match step {
            Step::Prompted(it) => {
                let allowed = !world.has::<WhileLit>(it) || seen.contains(&Step::Lit(it));
                queue.extend(allowed.then_some(Step::Fires(it)));
            }
            Step::Fires(it) => {
                queue.extend(world.get::<Light>(it).filter(|it| it.latch).map(|_| Step::Lit(it)));
                queue.extend(world.get::<Ramp>(it).and_then(|it| it.track).map(Step::Prompted));
                if let Some(switch) = world.get::<Switch>(it) {
                    queue.extend(switch.fires.iter().copied().map(Step::Prompted));
                    queue.extend(switch.lights.iter().copied().map(Step::Lit));
                    queue.extend(switch.advances.iter().copied().map(Step::Advances));
                }
            }
            Step::Lit(it) => {
                queue.extend(seen.contains(&Step::Prompted(it)).then_some(Step::Fires(it)));
                for &bank in banks_of.get(&it).into_iter().flatten() {
                    let dark = dark_members.entry(bank).and_modify(|dark| *dark -= 1).or_default();
                    queue.extend((*dark == 0).then_some(Step::Prompted(bank)));
                    let shifts = world.get::<Bank>(bank).is_some_and(|it| it.lane_change);
                    queue.extend(shifts.then_some(Step::Advances(bank)));
                }
            }
            Step::Advances(it) => {
                let members = world.get::<Bank>(it).into_iter().flat_map(|bank| &bank.members);
                queue.extend(members.copied().map(Step::Lit));
            }
        }
    }
    seen
}

/// Rings of switches that fire each other with no `while_lit` to stop them. None share a switch.
pub(super) fn loops(world: &World) -> Vec<Vec<Entity>> {
    let mut unvisited: BTreeMap<_, _> = world
        .query_filtered::<(Entity, &Switch), Without<WhileLit>>()
        .map(|(entity, switch)| (entity, switch.fires.iter()))
        .collect();
    let mut rings = Vec::new();
    while let Some(first) = unvisited.pop_first() {
        // A depth-first walk, with each switch on the path and its place there.
        let mut places = BTreeMap::from([(first.0, 0)]);
        let mut path = vec![first];
        while let Some((entity, targets)) = path.last_mut() {
            let Some(&target) = targets.next() else {
                places.remove(entity);
                path.pop();
                continue;
            };
            if let Some(&place) = places.get(&target) {
                let ring: Vec<_> = path.drain(place..).map(|(entity, _)| entity).collect();
                for entity in &ring {
                    places.remove(entity);
                }
                rings.push(ring);
            } else if let Some(targets) = unvisited.remove(&target) {
                places.insert(target, path.len());
                path.push((target, targets));
            }
        }
    }
    rings
}
