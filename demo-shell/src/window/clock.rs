//! The fixed time step.

use crate::Instant;
use std::time::Duration;

/// After a longer stall the game loses time, rather than racing to catch up.
const LONGEST_STALL: Duration = Duration::from_millis(100);

pub struct Clock {
    usual_step: Duration,
    step: Duration,
    next: Instant,
}

impl Clock {
    pub fn new(ticks_per_second: u32, now: Instant) -> Self {
        let step = Duration::from_secs(1) / ticks_per_second;
        Self { usual_step: step, step, next: now }
    }

    /// A tick that is now more than a step away is brought forward.
    pub fn set_speed(&mut self, speed: f32, now: Instant) {
        self.step =
            if speed == 1.0 { self.usual_step } else { self.usual_step.div_f64(speed.into()) };
        self.next = self.next.min(now + self.step);
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn has_usual_speed(&self) -> bool {
        self.step == self.usual_step
    }

    /// How much of the time from the last tick to the next has passed.
    pub fn fraction(&self, now: Instant) -> f32 {
        (1.0 - self.next.saturating_duration_since(now).div_duration_f32(self.step)).max(0.0)
    }

    /// When the next tick falls due.
    #[cfg(not(target_family = "wasm"))]
    pub fn next(&self) -> Instant {
        self.next
    }

    /// How many ticks have fallen due since the last call.
    pub fn take_due(&mut self, now: Instant) -> u32 {
        let Some(late) = now.checked_duration_since(self.next) else { return 0 };
        let late = late.min(LONGEST_STALL);
        let due = 1 + (late.as_nanos() / self.step.as_nanos()) as u32;
        self.next = now + self.step * due - late;
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tick_rate_does_not_depend_on_the_frame_rate() {
        for frame in [1, 8, 25, 50] {
            let start = Instant::now();
            let mut clock = Clock::new(60, start);
            let frames = (0..=10_000).step_by(frame).map(|ms| start + Duration::from_millis(ms));
            assert_eq!(frames.map(|now| clock.take_due(now)).sum::<u32>(), 601);
        }
    }

    #[test]
    fn leaving_slow_motion_does_not_wait_out_a_slow_tick() {
        let start = Instant::now();
        let mut clock = Clock::new(50, start);
        clock.set_speed(1.0 / 64.0, start);
        clock.take_due(start);
        clock.set_speed(1.0, start);
        assert_eq!(clock.next() - start, Duration::from_millis(20));
    }

    #[test]
    fn a_long_stall_is_not_made_up() {
        let start = Instant::now();
        let mut clock = Clock::new(50, start);
        let later = start + Duration::from_secs(60);
        assert_eq!([clock.take_due(later), clock.take_due(later)], [6, 0]);
    }
}
