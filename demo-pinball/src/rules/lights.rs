//! Lamps coming on and going out.

use ecs_core::prelude::*;

use crate::World;
use crate::components::{Bank, Button, Flash, Indicator, Light, Lit, Score};
use crate::events::Fired;
use crate::resources::{Controls, Game, Tick};

/// How long an entity glows after it fires.
pub(crate) const FLASH_SECONDS: f32 = 0.4;

/// Anything that scores flashes, whether or not it has a lamp of its own.
pub(super) fn flash_and_latch(
    fired: Events<Fired>,
    flashy: Query<Option<&Light>, Or<(With<Light>, With<Score>)>>,
    now: Res<Tick>,
    mut commands: Commands<World>,
) {
    for &Fired { entity, .. } in fired.this_tick() {
        let Some(light) = flashy.get(entity) else { continue };
        commands.insert(entity, Flash { since: *now });
        if light.is_some_and(|light| light.latch) {
            commands.insert(entity, Lit { since: *now });
        }
    }
}

/// Each flipper button shifts a bank's lit lamps one place its own way.
pub(super) fn change_lanes(
    banks: Query<&Bank>,
    lit: Query<&Lit>,
    controls: Res<Controls>,
    mut commands: Commands<World>,
) {
    for Bank { members, .. } in banks.iter().filter(|bank| bank.lane_change) {
        let skip = match (controls.pressed(Button::Left), controls.pressed(Button::Right)) {
            (true, false) => 1,
            (false, true) => members.len().saturating_sub(1),
            _ => return,
        };
        for (&lamp, &neighbour) in members.iter().zip(members.iter().cycle().skip(skip)) {
            match lit.get(neighbour) {
                Some(&state) => commands.insert(lamp, state),
                None => commands.remove::<Lit>(lamp),
            }
        }
    }
}

pub(super) fn indicate(
    indicators: Query<(Entity, &Indicator, Option<&Lit>)>,
    game: Res<Game>,
    now: Res<Tick>,
    mut commands: Commands<World>,
) {
    for (entity, indicator, lit) in &indicators {
        let reading = game.reading(indicator.gauge);
        match ((indicator.at_least..=indicator.at_most).contains(&reading), lit) {
            (true, None) => commands.insert(entity, Lit { since: *now }),
            (false, Some(_)) => commands.remove::<Lit>(entity),
            _ => {}
        }
    }
}

pub(super) fn expire(
    lamps: Query<(Entity, &Light, &Lit)>,
    flashes: Query<(Entity, &Flash)>,
    now: Res<Tick>,
    mut commands: Commands<World>,
) {
    for (entity, light, lit) in &lamps {
        if light.seconds > 0.0 && now.since(lit.since) >= light.seconds {
            commands.remove::<Lit>(entity);
        }
    }
    for (entity, flash) in &flashes {
        if now.since(flash.since) >= FLASH_SECONDS {
            commands.remove::<Flash>(entity);
        }
    }
}
