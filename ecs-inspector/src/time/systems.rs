//! The game's schedule: where it has got to, and what each system takes.

use super::timeline::Moment;
use crate::Inspect;
use ecs_core::{Schedule, ScheduleEntry, ScheduleError, Stepper};
use std::time::Duration;

/// How much of a mean is the latest tick. One tick's times jitter too much to read.
const LATEST_SHARE: f64 = 1.0 / 16.0;

pub struct System {
    pub entry: ScheduleEntry,
    /// `None` if it did not run in the last tick.
    pub mean: Option<Duration>,
}

pub struct Systems<W> {
    stepper: Stepper,
    pub list: Vec<System>,
    /// The system that was stepped last, and the world before it, while its tick is unfinished.
    pub stepped: Option<(String, Moment<W>)>,
}

impl<W: Inspect> Systems<W> {
    pub fn new() -> Self {
        let start = web_time::Instant::now();
        let stepper = Stepper::with_clock(move || start.elapsed());
        Self { stepper, list: Vec::new(), stepped: None }
    }

    /// The place in the list at which an unfinished tick goes on.
    pub fn next(&self) -> Option<usize> {
        Some(self.stepper.position()).filter(|&position| position > 0)
    }

    pub fn restart(&mut self) {
        self.stepper.restart();
        self.stepped = None;
    }

    pub fn step<C: ?Sized>(
        &mut self,
        schedule: &Schedule<W, C>,
        world: &mut W,
        context: &mut C,
    ) -> Result<(), ScheduleError> {
        let before = Moment::copy(world, None);
        let outcome = self.stepper.step(schedule, world, context);
        self.take_stock(schedule);
        if let (Ok(Some(index)), Some(_)) = (&outcome, self.next()) {
            self.stepped = Some((self.list[*index].entry.name().into(), before));
        }
        outcome.map(drop)
    }

    pub fn finish<C: ?Sized>(
        &mut self,
        schedule: &Schedule<W, C>,
        world: &mut W,
        context: &mut C,
    ) -> Result<(), ScheduleError> {
        let outcome = self.stepper.finish(schedule, world, context);
        self.take_stock(schedule);
        outcome
    }

    fn take_stock<C: ?Sized>(&mut self, schedule: &Schedule<W, C>) {
        self.stepped = None;
        let known = self.list.iter().map(|system| system.entry.name());
        if known.ne(schedule.entries().map(ScheduleEntry::name)) {
            let systems = schedule.entries().map(|it| System { entry: it.clone(), mean: None });
            self.list = systems.collect();
        }
        if self.next().is_none() {
            for (index, system) in self.list.iter_mut().enumerate() {
                system.mean = self.stepper.time(index).map(|time| {
                    let earlier = system.mean.unwrap_or(time);
                    earlier.mul_f64(1.0 - LATEST_SHARE) + time.mul_f64(LATEST_SHARE)
                });
            }
        }
    }
}
