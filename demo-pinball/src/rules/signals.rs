//! The wiring: what fires, and what that sets off.

use ecs_core::prelude::*;

use crate::World;
use crate::components::{Bank, Flash, Light, Lit, Switch, WhileLit};
use crate::events::{Fired, Hit, Signal};
use crate::resources::{Tick, Tilt};

/// Fires what was hit on this tick or signalled on the last, unless it waits for its light.
pub(super) fn fire(
    hits: Events<Hit>,
    signals: Events<Signal>,
    guarded: Query<(&WhileLit, Option<&Lit>)>,
    tilt: Res<Tilt>,
    mut fired: EventsMut<Fired>,
    mut commands: Commands<World>,
) {
    if tilt.tilted {
        return;
    }
    let by_hit = hits.this_tick().iter().map(|&hit| Fired { entity: hit.target, hit: Some(hit) });
    let by_signal = signals.last_tick().iter().map(|&Signal(entity)| Fired { entity, hit: None });
    for event in by_hit.chain(by_signal) {
        let again = fired.this_tick().iter().any(|earlier| earlier.entity == event.entity);
        let allowed = match guarded.get(event.entity) {
            Some((_, None)) => false,
            Some((WhileLit { once: true }, Some(_))) => {
                commands.remove::<Lit>(event.entity);
                !again
            }
            // Signals that meet count as one, or a loop of switches would multiply them.
            _ => event.hit.is_some() || !again,
        };
        if allowed {
            fired.send(event);
        }
    }
}

pub(super) fn throw_switches(
    fired: Events<Fired>,
    switches: Query<&Switch>,
    banks: Query<&Bank>,
    unlit: Query<&Light, Without<Lit>>,
    now: Res<Tick>,
    mut signals: EventsMut<Signal>,
    mut commands: Commands<World>,
) {
    for switch in fired.this_tick().iter().filter_map(|event| switches.get(event.entity)) {
        let banks = switch.advances.iter().filter_map(|&bank| banks.get(bank));
        let next = banks.filter_map(|bank| bank.members.iter().find(|&&it| unlit.contains(it)));
        for &lamp in switch.lights.iter().chain(next) {
            commands.insert(lamp, Lit { since: *now });
        }
        for &lamp in &switch.clears {
            commands.remove::<Lit>(lamp);
        }
        for &target in &switch.fires {
            signals.send(Signal(target));
        }
    }
}

pub(super) fn complete_banks(
    banks: Query<(Entity, &Bank)>,
    lit: Query<&Lit>,
    now: Res<Tick>,
    mut signals: EventsMut<Signal>,
    mut commands: Commands<World>,
) {
    for (entity, Bank { members, .. }) in &banks {
        if !members.is_empty() && members.iter().all(|&member| lit.contains(member)) {
            signals.send(Signal(entity));
            for &member in members {
                commands.remove::<Lit>(member);
                commands.insert(member, Flash { since: *now });
            }
        }
    }
}
