//! The rules, and the order in which a tick runs every system.

mod devices;
mod flow;
mod lights;
mod nudge;
mod scoring;
mod serve;
mod signals;

use std::sync::LazyLock;

use ecs_core::Schedule;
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
    /// A ball that cannot leave a hole or a ramp is served again, and a game can be rewound from
    /// its end.
    Second,
}

impl Revision {
    pub const LATEST: Self = Self::Second;

    pub fn numbered(number: u32) -> Self {
        if number <= Self::First as u32 { Self::First } else { Self::Second }
    }

    /// The systems of a tick under these rules.
    pub fn schedule(self) -> &'static Schedule<World> {
        static FIRST: LazyLock<Schedule<World>> = LazyLock::new(|| systems(Revision::First));
        static SECOND: LazyLock<Schedule<World>> = LazyLock::new(|| systems(Revision::Second));
        match self {
            Self::First => &FIRST,
            Self::Second => &SECOND,
        }
    }

    /// Plays one tick under these rules.
    pub fn tick(self, world: &mut World, input: Input) {
        world.resource_mut::<Controls>().take(input);
        self.schedule().run(world).expect("no system returns an error");
    }
}

/// Plays one tick. The same world and input give the same next world on every platform.
pub fn tick(world: &mut World, input: Input) {
    Revision::LATEST.tick(world, input);
}

/// The systems that [`tick`] runs once it has given the [`Controls`] their input.
///
/// ```
/// use demo_pinball::resources::{Controls, Input};
/// use demo_pinball::{Builtin, schedule, tick};
/// use ecs_core::{Stepper, prelude::*};
///
/// let (mut whole, mut stepped) = (Builtin::Nova.load(), Builtin::Nova.load());
/// let input = Input { left: true, ..Input::default() };
/// tick(&mut whole, input);
///
/// stepped.resource_mut::<Controls>().take(input);
/// let mut stepper = Stepper::default();
/// stepper.step(schedule(), &mut stepped, &mut ())?;
/// stepper.finish(schedule(), &mut stepped, &mut ())?;
/// assert_eq!(stepped.checksum(), whole.checksum());
/// # Ok::<(), ecs_core::ScheduleError>(())
/// ```
pub fn schedule() -> &'static Schedule<World> {
    Revision::LATEST.schedule()
}

fn systems(revision: Revision) -> Schedule<World> {
    // Whatever puts a ball somewhere comes first, so that the physics wakes what is near it.
    let placing = Schedule::new()
        .system(flow::next_ball)
        .system(serve::serve)
        .system(serve::auto_launch)
        .system(devices::empty_holes)
        .system(devices::ride_ramps)
        .system(nudge::nudge);

    // Hits and signals make entities fire, and each component answers for itself.
    let firing = Schedule::new()
        .system(signals::fire)
        .system(lights::flash_and_latch)
        .system(signals::throw_switches)
        .system(scoring::score)
        .system(scoring::award)
        .system(scoring::announce)
        .system(devices::fill_holes)
        .system(devices::board_ramps)
        .system(devices::start_spinners);

    let devices = Schedule::new()
        .system(devices::turn_spinners)
        .system(devices::drop_targets)
        .system(lights::change_lanes)
        .system(signals::complete_banks);

    let flow = Schedule::new()
        .system(flow::drain)
        .system(serve::recover_strays)
        .system(serve::recover_trapped)
        .run_if_with(move |_, ()| revision >= Revision::Second)
        .system(flow::end_ball);

    let tidying = Schedule::new()
        .system(lights::indicate)
        .system(lights::expire)
        .system(scoring::expire_popups)
        .system(count_tick)
        .call(World::end_tick);

    Schedule::new()
        .nest("placing", placing)
        .nest("physics", physics::systems())
        .nest("firing", firing)
        .nest("devices", devices)
        .nest("flow", flow)
        .nest("tidying", tidying)
}

fn count_tick(mut now: ResMut<Tick>) {
    now.0 += 1;
}
