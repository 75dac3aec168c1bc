//! Going through a schedule one system at a time, and timing each.

use super::{Schedule, ScheduleError};
use crate::Ecs;
use crate::kernel::storage::new_series;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

/// A place in a pass through a [`Schedule`], and how long each entry of that pass took.
///
/// Keep one for each schedule. Stepping through a pass does just what running it does. The default
/// one has no clock, so its times are zero.
///
/// The place belongs to the world that is being stepped. After a restore the stepper goes on from where
/// the snapshot stood, and in a new or loaded world it starts a pass.
///
#[doc = example!()]
/// use ecs_core::Stepper;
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
    /// Marks its bookmark in a world.
    serial: u32,
    /// Where it last stopped.
    position: usize,
    /// Whether the next step starts a pass, whatever the bookmark says.
    has_given_up: bool,
    times: Vec<Option<Duration>>,
}

impl Stepper {
    /// A stepper that times systems with `clock`, which gives the time since any fixed moment.
    pub fn with_clock(clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        let (clock, serial) = (Box::new(clock), new_series());
        Self { clock, serial, position: 0, has_given_up: false, times: Vec::new() }
    }

    /// Runs the next system whose conditions hold, and returns its place in
    /// [`Schedule::entries`]. `None` if the pass had none left. It never goes on into the next pass.
    ///
    /// # Errors
    ///
    /// The system's own. That ends the pass, as a panic does.
    pub fn step<W: Ecs, C: ?Sized>(
        &mut self,
        schedule: &Schedule<W, C>,
        world: &mut W,
        context: &mut C,
    ) -> Result<Option<usize>, ScheduleError> {
        self.take_bookmark(world);
        let outcome = self.advance(schedule, world, context);
        self.leave_bookmark(world);
        outcome
    }

    /// Goes to where `world` stands in the pass.
    fn take_bookmark<W: Ecs>(&mut self, world: &mut W) {
        let bookmarks = &mut W::__storage_mut(world).bookmarks;
        let ours = bookmarks.iter().position(|&(owner, _)| owner == self.serial);
        let position = ours.map_or(0, |index| bookmarks.swap_remove(index).1);
        self.position = if core::mem::take(&mut self.has_given_up) { 0 } else { position };
    }

    fn leave_bookmark<W: Ecs>(&self, world: &mut W) {
        let bookmarks = &mut W::__storage_mut(world).bookmarks;
        // A system may have restored a snapshot that held one.
        bookmarks.retain(|&(owner, _)| owner != self.serial);
        if self.position != 0 {
            bookmarks.push((self.serial, self.position));
        }
    }

    fn advance<W, C: ?Sized>(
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
    pub fn finish<W: Ecs, C: ?Sized>(
        &mut self,
        schedule: &Schedule<W, C>,
        world: &mut W,
        context: &mut C,
    ) -> Result<(), ScheduleError> {
        self.take_bookmark(world);
        let mut outcome = self.advance(schedule, world, context);
        while self.position != 0 {
            outcome = self.advance(schedule, world, context);
        }
        self.leave_bookmark(world);
        outcome.map(drop)
    }

    /// The place in [`Schedule::entries`] at which the last step stopped, and the next starts unless
    /// the world is restored first. It is 0 between passes.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Gives up the pass that is under way.
    pub fn restart(&mut self) {
        (self.position, self.has_given_up) = (0, true);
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
