//! A whole frame of a game in a steady state.

use super::{draw, populate, seeded, shuffled};
use crate::components::{bundle::*, *};
use crate::{Case, Handle, Idiom, Reshapes, Spawn, Steps};
use fastrand::Rng;
use std::collections::VecDeque;

const COUNT: usize = 100_000;
/// How many entities respawn in a frame. As many gain the status, and as many lose it.
const TURNOVER: usize = COUNT / 100;
const POISONED_FRAMES: usize = 10;
/// Enough to replace most entities, so that no library is timed in its tidy first state.
const WARM_UP_FRAMES: u64 = 100;

struct Game<L: Reshapes> {
    world: L,
    healthy: Vec<Handle<L>>,
    /// The entities that gained the status in each recent frame, oldest first.
    poisoned: VecDeque<Vec<Handle<L>>>,
    bitten: Vec<Handle<L>>,
    cured: Vec<Handle<L>>,
    /// The handles to despawn, which a frame replaces with those it spawns.
    respawned: Vec<Handle<L>>,
    spawned: usize,
    rng: Rng,
}

impl<L: Reshapes> Game<L> {
    /// Decides what happens to whom in the next frame.
    fn plan(&mut self) {
        self.healthy.append(&mut self.respawned);
        self.healthy.append(&mut self.cured);
        self.poisoned.push_back(std::mem::take(&mut self.bitten));
        if self.poisoned.len() >= POISONED_FRAMES {
            self.cured = self.poisoned.pop_front().unwrap_or_default();
        }
        for list in [&mut self.bitten, &mut self.respawned] {
            list.extend((0..TURNOVER).map(|_| draw(&mut self.healthy, &mut self.rng)));
        }
        self.spawned += TURNOVER;
    }

    fn play(&mut self) {
        self.world.despawn(&self.respawned);
        self.respawn::<Prop>(0);
        self.respawn::<Turret>(1);
        self.respawn::<Bullet>(2);
        self.respawn::<Monster>(3);
        self.world.poison(&self.bitten, Poison(0.5));
        self.world.cure(&self.cured);

        self.world.fall();
        self.world.integrate();
        self.world.spin();
        self.world.hurt();
        self.world.place();
    }

    fn respawn<B: Numbered>(&mut self, quarter: usize)
    where
        L: Spawn<B, Handle = Handle<L>>,
    {
        let count = TURNOVER / 4;
        let first = self.spawned + quarter * count;
        let handles = &mut self.respawned[quarter * count..];
        Spawn::<B>::spawn(&mut self.world, count, |i| B::nth(first + i), |i, new| handles[i] = new);
    }
}

pub fn frame<L: Reshapes>(idiom: Idiom) -> Box<dyn Case> {
    let mut world = L::new(idiom);
    let spawn = |n| match n % 4 {
        0 => populate::<Prop, L>(&mut world, n, 1),
        1 => populate::<Turret, L>(&mut world, n, 1),
        2 => populate::<Bullet, L>(&mut world, n, 1),
        _ => populate::<Monster, L>(&mut world, n, 1),
    };
    let healthy = shuffled(COUNT).into_iter().flat_map(spawn).collect();
    let game = Game {
        world,
        healthy,
        poisoned: VecDeque::new(),
        bitten: Vec::new(),
        cured: Vec::new(),
        respawned: Vec::new(),
        spawned: COUNT,
        rng: seeded(),
    };
    let mut case = Steps::prepared(game, Game::plan, Game::play, |game| game.world.digest());
    case.time(WARM_UP_FRAMES);
    case
}
