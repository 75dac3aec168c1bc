//! The player behind `--autoplay`. It reads the world and presses buttons, as a person would.

use crate::components::{Behaviour, Position, Prize, Steering};
use crate::resources::{Dice, Score, Screen};
use crate::systems::IsItem;
use crate::world::{LANES, World};
use crate::{LEFT, RIGHT, START};
use demo_shell::{Buttons, Input};
use ecs_core::prelude::*;

/// Past this score the bot's reactions slow down, so that its games end.
const TIRES_AT: u32 = 24;
/// How long the bot looks at the game-over screen.
const REST_TICKS: u32 = 180;

pub struct Bot {
    dice: Dice,
    /// The item that it has noticed.
    watching: Option<Entity>,
    /// Ticks until it reacts.
    delay: u32,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice(!seed), watching: None, delay: 0 }
    }

    pub fn play(&mut self, world: &World, last: Input) -> Buttons {
        let item = world
            .query_filtered::<(Entity, &Position, &Behaviour), IsItem>()
            .find(|(_, _, behaviour)| !behaviour.is_spent());
        let noticed = item.map(|(entity, ..)| entity);
        if noticed != self.watching {
            let tiredness = world.resource::<Score>().0.saturating_sub(TIRES_AT);
            self.watching = noticed;
            self.delay =
                if item.is_some() { 10 + self.dice.roll(8 + tiredness) } else { REST_TICKS };
        }
        if self.delay > 0 {
            self.delay -= 1;
            return Buttons::NONE;
        }

        let playing = *world.resource::<Screen>() == Screen::Playing;
        let (Some((item, position, _)), Some(me)) = (item, world.query::<&Steering>().next())
        else {
            return Buttons::NONE.with_if(START, !playing && !last.held(START));
        };
        let offset = position.x - LANES[me.lane.min(LANES.len() - 1)];
        let button = match (world.has::<Prize>(item), offset == 0.0) {
            (true, false) if offset < 0.0 => LEFT,
            (true, false) => RIGHT,
            (false, true) if me.lane == 0 => RIGHT,
            (false, true) => LEFT,
            (true, true) | (false, false) => return Buttons::NONE,
        };
        // Only a fresh press changes lane.
        Buttons::NONE.with_if(button, !last.held(button))
    }
}
