//! Copies of the world at its last ticks.

use crate::Inspect;
use crate::digest::weigh;
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A minute at 60 ticks a second. It bounds the work of a plot.
const MOST_TICKS: usize = 3600;
/// Weighing reads the whole world, so a weight serves for one more tick for each of these it holds.
const BYTES_PER_TICK: usize = 128 << 10;

static STAMPS: AtomicUsize = AtomicUsize::new(0);

/// A copy of the world that never changes.
pub struct Moment<W> {
    pub world: W,
    /// No other moment has this number, so what is learnt from the copy can be kept under it.
    pub stamp: usize,
    bytes: usize,
}

impl<W> Moment<W> {
    pub fn new(world: W, bytes: usize) -> Self {
        Self { world, stamp: STAMPS.fetch_add(1, Ordering::Relaxed), bytes }
    }
}

#[derive(Default)]
struct Weight {
    bytes: usize,
    entities: usize,
    uses_left: usize,
}

pub struct Timeline<W> {
    moments: VecDeque<Moment<W>>,
    /// The tick of the oldest moment.
    first: u64,
    /// The tick that the game's world is at. `None` until one is recorded.
    now: Option<u64>,
    bytes: usize,
    weight: Weight,
    pub budget: usize,
}

impl<W: Inspect> Timeline<W> {
    pub fn new() -> Self {
        let (moments, weight) = (VecDeque::new(), Weight::default());
        Self { moments, first: 0, now: None, bytes: 0, weight, budget: 0 }
    }

    pub fn clear(&mut self) {
        *self = Self { budget: self.budget, ..Self::new() };
    }

    pub fn has_begun(&self) -> bool {
        self.now.is_some()
    }

    pub fn now(&self) -> u64 {
        self.now.unwrap_or(0)
    }

    /// The ticks that are kept, if any is.
    pub fn ticks(&self) -> Option<RangeInclusive<u64>> {
        Some(self.first..=self.first + self.moments.len().checked_sub(1)? as u64)
    }

    pub fn is_in_past(&self) -> bool {
        self.ticks().is_some_and(|ticks| self.now() < *ticks.end())
    }

    pub fn at(&self, tick: u64) -> Option<&Moment<W>> {
        self.moments.get(tick.checked_sub(self.first)?.try_into().ok()?)
    }

    /// Oldest first, each with its tick.
    pub fn moments(&self) -> impl Iterator<Item = (u64, &Moment<W>)> {
        (self.first..).zip(&self.moments)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// About how much memory a copy of `world` takes.
    pub fn weigh(&mut self, world: &W) -> usize {
        let Weight { entities, uses_left, .. } = self.weight;
        if uses_left == 0 || world.len().abs_diff(entities) > entities / 8 {
            let bytes = weigh(world);
            let uses_left = 1 + (bytes / BYTES_PER_TICK).min(32);
            self.weight = Weight { bytes, entities: world.len(), uses_left };
        }
        self.weight.uses_left -= 1;
        self.weight.bytes
    }

    /// Makes `world` the next tick.
    pub fn push(&mut self, world: &W) {
        self.now = Some(self.now.map_or(0, |now| now + 1));
        self.rewrite(world);
    }

    /// Makes `world` this tick, and the last. Does nothing in a game that records no ticks.
    pub fn rewrite(&mut self, world: &W) {
        let Some(now) = self.now else { return };
        let bytes = self.weigh(world);
        // A copy that is let go lends its memory to the new one.
        let mut spare = self.cut_from(now);
        while (self.bytes + bytes > self.budget || self.moments.len() >= MOST_TICKS)
            && let Some(oldest) = self.moments.pop_front()
        {
            self.bytes -= oldest.bytes;
            spare = Some(oldest);
        }
        self.first = now - self.moments.len() as u64;
        if bytes <= self.budget {
            // One that was much larger would keep memory that is no longer counted.
            let copy = match spare.filter(|spare| spare.bytes <= bytes + bytes / 8) {
                Some(Moment { world: mut copy, .. }) => {
                    copy.clone_from(world);
                    copy
                }
                None => world.clone(),
            };
            self.moments.push_back(Moment::new(copy, bytes));
            self.bytes += bytes;
        }
    }

    pub fn drop_future(&mut self) {
        self.cut_from(self.now() + 1);
    }

    /// Drops `tick` and all later ones, and returns the first of them.
    fn cut_from(&mut self, tick: u64) -> Option<Moment<W>> {
        let kept = tick.saturating_sub(self.first).min(self.moments.len() as u64);
        let cut = self.moments.drain(kept as usize..).rev();
        cut.inspect(|moment| self.bytes -= moment.bytes).last()
    }

    /// Says that the world was put back to `tick` by other means. [`rewrite`](Self::rewrite) follows.
    pub fn move_to(&mut self, tick: u64) {
        self.now = self.now.map(|now| now.min(tick));
    }

    /// Puts `world` back to the kept tick that is nearest to `tick`, if any is kept.
    pub fn restore(&mut self, tick: u64, world: &mut W) -> bool {
        let Some(ticks) = self.ticks() else { return false };
        let tick = tick.clamp(*ticks.start(), *ticks.end());
        // Never an assignment: only `clone_from` keeps or reclaims local values.
        world.clone_from(&self.moments[(tick - self.first) as usize].world);
        self.now = Some(tick);
        true
    }
}
