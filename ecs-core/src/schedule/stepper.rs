//! Going through a schedule one system at a time, and timing each.

use super::{Schedule, ScheduleError};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

/// A place in a pass through a [`Schedule`], and how long each entry of that pass took.
///
/// Keep one for each schedule. Stepping through a pass does just what running it does. The default
/// one has no clock, so its times are zero.
///
#[doc = example!()]
/// use ecs_core::{Schedule, Stepper};
///
/// let tick = Schedule::new().system(|mut score: ResMut<Score>| score.0 += 1).call(World::end_tick);
/// let start = std::time::Instant::now();
/// let mut stepper = Stepper::with_clock(move || start.elapsed());
///
/// assert_eq!(stepper.step(&tick, &mut world, &mut ())?, Some(0));
/// assert_eq!((world.resource::<Score>().0, stepper.position()), (1, 1));
///
/// stepper.finish(&tick, &mut world, &mut ())?;
/// for (index, entry) in tick.entries().enumerate() {
///     println!("{}: {:?}", entry.name(), stepper.time(index));
/// }
/// # Ok::<(), ecs_core::ScheduleError>(())
/// ```
pub struct Stepper {
    clock: Box<dyn Fn() -> Duration + Send + Sync>,
    position: usize,
    times: Vec<Option<Duration>>,
}

impl Stepper {
    /// A stepper that times systems with `clock`, which gives the time since any fixed moment.
    pub fn with_clock(clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Box::new(clock), position: 0, times: Vec::new() }
    }

    /// Runs the next system whose conditions hold, and returns its place in
    /// [`Schedule::entries`]. `None` if the pass had none left. It never goes on into the next pass.
    ///
    /// # Errors
    ///
    /// The system's own. That ends the pass, as a panic does.
    pub fn step<W, C: ?Sized>(
        &mut self,
        schedule: &Schedule<W, C>,
        world: &mut W,
        context: &mut C,
    ) -> Result<Option<usize>, ScheduleError> {
        let (from, entries) = (core::mem::take(&mut self.position), schedule.nodes.len());
        if from == 0 {
            self.times.clear();
        }
        self.times.resize(entries, None);
        let Some((index, action)) = schedule.next_due(from, world, context) else {
            return Ok(None);
        };
        let start = (self.clock)();
        let outcome = action(world, context);
        let time = (self.clock)().saturating_sub(start);
        for entry in schedule.outwards(index) {
            *self.times[entry].get_or_insert_default() += time;
        }
        outcome.map_err(|failure| schedule.blame(index, *failure))?;
        self.position = (index + 1) % entries;
        Ok(Some(index))
    }

    /// Runs the rest of the pass, or a whole one if none is under way.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn finish<W, C: ?Sized>(
        &mut self,
        schedule: &Schedule<W, C>,
        world: &mut W,
        context: &mut C,
    ) -> Result<(), ScheduleError> {
        while self.step(schedule, world, context)?.is_some() && self.position != 0 {}
        Ok(())
    }

    /// The place in [`Schedule::entries`] that the next step starts from. It is 0 between passes.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Gives up the pass that is under way, as you should when the world is loaded or restored.
    pub fn restart(&mut self) {
        self.position = 0;
    }

    /// How long an entry took in the latest pass, its commands included. For a nested schedule it is
    /// the sum of what it holds. `None` if it was skipped, or has not had its turn.
    pub fn time(&self, index: usize) -> Option<Duration> {
        *self.times.get(index)?
    }
}

impl Default for Stepper {
    fn default() -> Self {
        Self::with_clock(|| Duration::ZERO)
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, times, .. } = self;
        f.debug_struct("Stepper").field("position", position).field("times", times).finish()
    }
}
