//! Workloads in which entities gain their velocity after they spawn.

use super::{draw, populate, seeded, shuffled};
use crate::components::{bundle::*, *};
use crate::{Case, Handle, Idiom, Reshapes, Steps};
use fastrand::Rng;

const COUNT: usize = 100_000;
/// How many entities gain a velocity in a frame. As many lose it.
const TURNOVER: usize = 167;
/// Enough for most entities to have changed, so that no library is timed in its tidy first state.
const WARM_UP_FRAMES: u64 = 1_000;

/// Which of 100,000 entities get a velocity. In spawn order, as a system would add them, which is
/// also the best case for sparse sets.
pub fn chosen(percent: usize) -> Vec<usize> {
    let mut chosen = shuffled(COUNT);
    chosen.truncate(COUNT * percent / 100);
    chosen.sort_unstable();
    chosen
}

/// A world of points, some of which are about to get a velocity.
struct Points<L: Reshapes> {
    world: L,
    all: Vec<Handle<L>>,
    launches: Vec<(Handle<L>, Velocity)>,
}

impl<L: Reshapes> Points<L> {
    fn new(idiom: Idiom, chosen: &[usize]) -> Self {
        let mut world = L::new(idiom);
        let all = populate::<Point, L>(&mut world, 0, COUNT);
        let launches = chosen.iter().map(|&n| (all[n], Velocity::nth(n))).collect();
        Self { world, all, launches }
    }

    fn launch(&mut self) {
        self.world.launch(&self.launches);
        self.world.settle();
    }
}

pub fn scattered<L: Reshapes>(idiom: Idiom, percent: usize) -> Box<dyn Case> {
    let mut points = Points::<L>::new(idiom, &chosen(percent));
    points.launch();
    Steps::repeat(points.world, L::integrate, L::digest)
}

pub fn launch_half<L: Reshapes>(idiom: Idiom) -> Box<dyn Case> {
    Steps::prepared(
        (Points::<L>::new(idiom, &[]), idiom, chosen(50)),
        |(points, idiom, chosen)| *points = Points::new(*idiom, chosen),
        |(points, ..)| points.launch(),
        |(points, ..)| points.world.digest(),
    )
}

struct Traffic<L: Reshapes> {
    world: L,
    moving: Vec<Handle<L>>,
    resting: Vec<Handle<L>>,
    launches: Vec<(Handle<L>, Velocity)>,
    halts: Vec<Handle<L>>,
    rng: Rng,
}

impl<L: Reshapes> Traffic<L> {
    fn plan(&mut self) {
        self.moving.extend(self.launches.drain(..).map(|(entity, _)| entity));
        self.resting.append(&mut self.halts);
        for n in 0..TURNOVER {
            self.launches.push((draw(&mut self.resting, &mut self.rng), Velocity::nth(n)));
            self.halts.push(draw(&mut self.moving, &mut self.rng));
        }
    }

    fn play<const SETTLE: bool>(&mut self) {
        self.world.launch(&self.launches);
        self.world.halt(&self.halts);
        if SETTLE {
            self.world.settle();
        }
        self.world.integrate();
    }
}

/// Half of the entities move, and in each frame a few start and a few stop. With `SETTLE`, the
/// library also tidies up in each frame.
pub fn traffic<L: Reshapes, const SETTLE: bool>(idiom: Idiom) -> Box<dyn Case> {
    let chosen = chosen(50);
    let mut points = Points::<L>::new(idiom, &chosen);
    points.launch();
    let Points { world, all, launches } = points;
    let resting = (0..COUNT).filter(|n| chosen.binary_search(n).is_err()).map(|n| all[n]).collect();
    let traffic =
        Traffic { world, moving: Vec::new(), resting, launches, halts: Vec::new(), rng: seeded() };
    let play = Traffic::play::<SETTLE>;
    let mut case = Steps::prepared(traffic, Traffic::plan, play, |traffic| traffic.world.digest());
    case.time(WARM_UP_FRAMES);
    case
}
