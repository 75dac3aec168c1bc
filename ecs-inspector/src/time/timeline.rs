//! Copies of the world at its last ticks.

use crate::Inspect;
use ecs_core::Compare;
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A minute at 60 ticks a second. It bounds the work of a plot.
const MOST_TICKS: usize = 3600;

static STAMPS: AtomicUsize = AtomicUsize::new(0);

/// A copy of the world that never changes.
pub struct Moment<W> {
    pub world: W,
    /// No other moment has this number, so what is learnt from the copy can be kept under it.
    pub stamp: usize,
    bytes: usize,
}

impl<W: Inspect> Moment<W> {
    /// Copies `world`. A moment that must go lends its memory, unless it was much larger: the room that
    /// was left over would be wasted, and within the values it would not even be counted.
    pub fn copy(world: &W, spare: Option<Self>) -> Self {
        let is_near = |old: usize, new: usize| old <= new + new / 8;
        let spare = spare.filter(|spare| is_near(spare.world.len(), world.len()));
        let reused = spare.and_then(|mut spare| {
            spare.world.clone_from(world);
            let moment = Self::new(spare.world);
            is_near(spare.bytes, moment.bytes).then_some(moment)
        });
        reused.unwrap_or_else(|| Self::new(world.clone()))
    }

    fn new(world: W) -> Self {
        Self { bytes: world.memory(), world, stamp: STAMPS.fetch_add(1, Ordering::Relaxed) }
    }
}

pub struct Timeline<W> {
    moments: VecDeque<Moment<W>>,
    /// The tick of the oldest moment.
    first: u64,
    /// The tick that the game's world is at. `None` until one is recorded.
    now: Option<u64>,
    bytes: usize,
    /// What the latest copy took.
    latest: usize,
    pub budget: usize,
}

impl<W: Inspect> Timeline<W> {
    pub fn new() -> Self {
        Self { moments: VecDeque::new(), first: 0, now: None, bytes: 0, latest: 0, budget: 0 }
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

    /// Makes `world` the next tick.
    pub fn push(&mut self, world: &W) {
        self.now = Some(self.now.map_or(0, |now| now + 1));
        self.rewrite(world);
    }

    /// Makes `world` this tick, and the last. Does nothing in a game that records no ticks.
    pub fn rewrite(&mut self, world: &W) {
        let Some(now) = self.now else { return };
        let spare = self.cut_from(now).into_iter().chain(self.make_room(self.latest)).last();
        if self.latest > self.budget && world.memory() > self.budget {
            return;
        }
        let copy = Moment::copy(world, spare);
        self.latest = copy.bytes;
        self.make_room(self.latest);
        self.first = now - self.moments.len() as u64;
        if self.latest <= self.budget {
            self.moments.push_back(copy);
            self.bytes += self.latest;
        }
    }

    /// Drops the oldest moments until one more of this size fits, and returns the last of them.
    fn make_room(&mut self, bytes: usize) -> Option<Moment<W>> {
        let mut dropped = None;
        while (self.bytes + bytes > self.budget || self.moments.len() >= MOST_TICKS)
            && let Some(oldest) = self.moments.pop_front()
        {
            self.bytes -= oldest.bytes;
            dropped = Some(oldest);
        }
        dropped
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
