//! The rules, and the order in which a tick runs every system.

mod devices;
mod flow;
mod lights;
mod nudge;
mod scoring;
mod serve;
mod signals;

use ecs_core::prelude::*;

pub(crate) use flow::BONUS_SECONDS;
pub(crate) use lights::FLASH_SECONDS;
pub(crate) use nudge::WARNING_SWING;
pub(crate) use scoring::POPUP_SECONDS;

use crate::resources::{Controls, Input, Tick};
use crate::{World, physics};

/// A version of the rules. A replay is played by the one that it was recorded with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Revision {
    First = 1,
    /// A ball can be stuck in a hole or on a ramp, and a game can be rewound from its end.
    Second,
}

impl Revision {
    pub const LATEST: Self = Self::Second;

    pub fn numbered(number: u32) -> Self {
        if number <= Self::First as u32 { Self::First } else { Self::Second }
    }
}

/// Plays one tick. The same world and input give the same next world on every platform.
pub fn tick(world: &mut World, input: Input) {
    tick_by(Revision::LATEST, world, input);
}

pub(crate) fn tick_by(revision: Revision, world: &mut World, input: Input) {
    let controls = world.resource_mut::<Controls>();
    controls.before = std::mem::replace(&mut controls.now, input);

    // Whatever puts a ball somewhere comes first, so that the physics wakes what is near it.
    world.run(flow::next_ball);
    world.run(serve::serve);
    world.run(serve::auto_launch);
    world.run(devices::empty_holes);
    world.run(devices::ride_ramps);
    world.run(nudge::nudge);

    physics::tick(world);

    // Hits and signals make entities fire, and each component answers for itself.
    world.run(signals::fire);
    world.run(lights::flash_and_latch);
    world.run(signals::throw_switches);
    world.run(scoring::score);
    world.run(scoring::award);
    world.run(scoring::announce);
    world.run(devices::fill_holes);
    world.run(devices::board_ramps);
    world.run(devices::start_spinners);

    world.run(devices::turn_spinners);
    world.run(devices::drop_targets);
    world.run(lights::change_lanes);
    world.run(signals::complete_banks);

    world.run(flow::drain);
    world.run(serve::recover_strays);
    if revision >= Revision::Second {
        world.run(serve::recover_trapped);
    }
    world.run(flow::end_ball);

    world.run(lights::indicate);
    world.run(lights::expire);
    world.run(scoring::expire_popups);

    world.resource_mut::<Tick>().0 += 1;
    world.end_tick();
}
