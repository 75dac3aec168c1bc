//! `position += velocity` in worlds that have seen many entities come and go.

use super::{draw, entries};
use crate::{Ages, Case, Digest, Entry, Handle, Idiom, Operation, Steps};
use fastrand::Rng;

const KINDS: usize = 20;
const PEAK: usize = 200_000;
const TROUGH: usize = 5_000;
const WAVES: usize = 3;

/// The state in which a world of 20 kinds is iterated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aged {
    /// At 200,000 entities, at the top of the third wave.
    Peak,
    /// At 5,000 entities, after the third wave has died at random.
    Trough,
    /// With 20,000 entities spawned, and this share despawned at random.
    Holes {
        /// How many in a hundred are gone.
        percent: usize,
    },
}

impl Aged {
    /// A library's entries: one for each of its ways to iterate.
    pub fn entries<L: Ages>(self) -> Vec<Entry> {
        entries::<L>(Operation::Iterate, move |idiom| self.case::<L>(idiom))
    }

    /// Each step visits the next of several worlds, whose holes differ. On a single world the
    /// branch predictor would learn where the holes are.
    fn case<L: Ages>(self, idiom: Idiom) -> Box<dyn Case> {
        let patterns = if self == Self::Peak { 2 } else { 16 };
        let worlds: Vec<L> = (0..patterns).map(|seed| self.world(idiom, seed)).collect();
        Steps::repeat(
            (worlds, 0),
            |(worlds, turn)| {
                *turn = (*turn + 1) % worlds.len();
                worlds[*turn].integrate();
            },
            |(worlds, _)| {
                let mut digest = Digest::default();
                worlds.iter_mut().for_each(|world| digest.merge(world.digest()));
                digest
            },
        )
    }

    fn world<L: Ages>(self, idiom: Idiom, seed: u64) -> L {
        let rng = Rng::with_seed(seed);
        let mut population = Population { world: L::new(idiom), alive: Vec::new(), rng };
        if let Self::Holes { percent } = self {
            population.grow(20_000, 0);
            population.shrink(200 * (100 - percent));
        } else {
            for wave in 0..WAVES {
                population.grow(PEAK, wave);
                if wave + 1 < WAVES || self == Self::Trough {
                    population.shrink(TROUGH);
                }
            }
        }
        population.world.settle();
        population.world
    }
}

struct Population<L: Ages> {
    world: L,
    alive: Vec<Handle<L>>,
    rng: Rng,
}

impl<L: Ages> Population<L> {
    /// Every kind turns up, in random order, but each wave favours different ones. Three kinds in
    /// four move.
    fn grow(&mut self, count: usize, wave: usize) {
        for n in self.alive.len()..count {
            let skewed = self.rng.usize(..KINDS).min(self.rng.usize(..KINDS));
            let kind = (skewed + 7 * wave) % KINDS;
            self.alive.push(self.world.spawn_lettered(kind, kind % 4 != 3, n));
        }
    }

    fn shrink(&mut self, count: usize) {
        while self.alive.len() > count {
            self.world.despawn(&[draw(&mut self.alive, &mut self.rng)]);
        }
    }
}
