//! The last ten seconds of a game, for rewinding.
//!
//! A tick follows from the world and the input alone. So the history keeps every input and only an
//! occasional world, and plays forward from one of those to reach the ticks in between. The larger
//! the table, the further apart the worlds are. How far a player can rewind never depends on
//! memory, which differs between platforms, because a rewind is part of a replay.

use std::collections::VecDeque;

use ecs_core::prelude::*;

use crate::World;
use crate::resources::{Input, TICK_RATE};
use crate::rules::Revision;

/// How far back a player can rewind.
pub(crate) const REWIND_TICKS: usize = 10 * TICK_RATE as usize;
/// The memory that the kept worlds may take.
const BUDGET: usize = 128 << 20;
/// Even a small table keeps only every so many worlds. To play this many ticks is quick.
const SHORTEST_STRETCH: usize = 10;

/// A world, and the inputs of the ticks that followed it.
struct Stretch {
    start: World,
    inputs: Vec<Input>,
    /// How many inputs it may hold before the next stretch begins.
    room: usize,
}

pub(crate) struct History {
    revision: Revision,
    budget: usize,
    /// Oldest first, and none empty. The oldest may begin more than `len` ticks ago.
    stretches: VecDeque<Stretch>,
    len: usize,
}

impl History {
    pub fn new(revision: Revision) -> Self {
        Self { revision, budget: BUDGET, stretches: VecDeque::new(), len: 0 }
    }

    /// How many ticks can be rewound.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Call this whenever the world changes other than by a tick that was [pushed](Self::push).
    pub fn clear(&mut self) {
        self.stretches.clear();
        self.len = 0;
    }

    /// Notes that `world` is about to play a tick with `input`.
    pub fn push(&mut self, world: &World, input: Input) {
        self.len = (self.len + 1).min(REWIND_TICKS);
        if let Some(last) = self.stretches.back_mut().filter(|it| it.inputs.len() < it.room) {
            return last.inputs.push(input);
        }
        while self.ticks_after_first() + 1 >= self.len && self.stretches.pop_front().is_some() {}
        let start = world.clone();
        // The first and the last stretch lie partly outside the ten seconds.
        let whole_stretches = (self.budget / start.memory().max(1)).saturating_sub(2).max(1);
        let room = REWIND_TICKS.div_ceil(whole_stretches).max(SHORTEST_STRETCH);
        self.stretches.push_back(Stretch { start, inputs: vec![input], room });
    }

    /// Takes `world` back by a tick, and says whether there was one to take back.
    pub fn rewind(&mut self, world: &mut World) -> bool {
        let Some(last) = self.stretches.back_mut().filter(|_| self.len > 0) else { return false };
        last.inputs.pop();
        world.clone_from(&last.start);
        last.inputs.iter().for_each(|&input| self.revision.tick(world, input));
        if last.inputs.is_empty() {
            self.stretches.pop_back();
        }
        self.len -= 1;
        if self.len == 0 {
            self.clear();
        }
        true
    }

    /// Visits each world that a rewind can reach, oldest first.
    pub fn for_each(&self, mut visit: impl FnMut(&World)) {
        let Some(first) = self.stretches.front() else { return };
        let too_old = first.inputs.len() + self.ticks_after_first() - self.len;
        let mut world = first.start.clone();
        for (tick, &input) in self.stretches.iter().flat_map(|it| &it.inputs).enumerate() {
            if tick >= too_old {
                visit(&world);
            }
            self.revision.tick(&mut world, input);
        }
    }

    fn ticks_after_first(&self) -> usize {
        self.stretches.iter().skip(1).map(|stretch| stretch.inputs.len()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bot, Builtin};

    #[test]
    fn a_small_budget_holds_and_still_rewinds_ten_seconds_exactly() {
        let (mut world, mut bot) = (Builtin::Nova.load(), Bot::new(1));
        let mut history = History::new(Revision::LATEST);
        history.budget = 20 * world.memory();
        let mut checksums = Vec::new();
        for (forward, back) in [(700, 45), (30, 1), (1, 2)] {
            for _ in 0..forward {
                let input = bot.play(&world);
                checksums.push(world.checksum());
                history.push(&world, input);
                crate::tick(&mut world, input);
                let kept: usize = history.stretches.iter().map(|it| it.start.memory()).sum();
                assert!(kept <= history.budget, "{kept} of {}", history.budget);
            }
            for _ in 0..back {
                assert!(history.rewind(&mut world));
                assert_eq!(Some(world.checksum()), checksums.pop());
            }
        }
        let mut reachable = Vec::new();
        history.for_each(|world| reachable.push(world.checksum()));
        assert_eq!(reachable, checksums[700 - REWIND_TICKS..]);
    }
}
