//! The workloads. Each is generic over the library, so all do the same work from the same seed.

mod aged;
mod frame;
mod iterate;
mod structural;
mod velocity;

use crate::components::{Numbered, bundle::*};
use crate::{Case, Entry, Handle, Idiom, Library, Operation, Reshapes, Spawn};
pub use aged::Aged;
use fastrand::Rng;
pub use iterate::bare_vecs;
pub use velocity::{chosen, traffic};

/// A row of the table of peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// `position += velocity` on 10,000 full entities.
    IterateFull,
    /// The same with a plain `for` loop.
    IterateForLoop,
    /// The same on 100,000 entities of four kinds, spawned in random order, half of which match.
    IterateMixed,
    /// Double a float on 26 kinds of 20 entities.
    IterateFragmented,
    /// `position += velocity` on 100,000, of which this share gained a velocity after spawning.
    IterateScattered {
        /// How many in a hundred match.
        percent: usize,
    },
    /// Give a random half of 100,000 a velocity, and pack them together.
    LaunchHalf,
    /// `position += velocity` on half of 100,000, after 167 have gained a velocity and 167 lost it.
    Traffic,
    /// Three systems that swap floats, over four kinds of 10,000 entities.
    Schedule,
    /// Invert a matrix 100 times on each of 1,000 entities.
    Heavy,
    /// Spawn 10,000 copies of a full entity into a new world.
    Stamp,
    /// Spawn 10,000 different full entities into a new world.
    SpawnBatch,
    /// Add a component to 10,000 entities, then remove it.
    AddRemove,
    /// Read the positions of 100,000 full entities in random order.
    LookUp,
    /// Despawn a random 1,000 of 10,000 full entities, then spawn 1,000.
    Churn,
    /// The same with a call per entity, in every library.
    ChurnOneByOne,
    /// Five systems on 100,000 entities, with 1% respawned and 2% gaining or losing a status.
    Frame,
}

impl Workload {
    /// The entries of a library whose entities keep the components they were spawned with. There
    /// are none if the workload needs more.
    pub fn fixed_entries<L: Library>(self) -> Vec<Entry> {
        match self {
            Self::IterateFull => entries::<L>(Operation::Iterate, iterate::full::<L>),
            Self::IterateForLoop => {
                vec![Entry::with_idiom(L::NAME, Idiom::ForLoop, iterate::full::<L>)]
            }
            Self::IterateMixed => entries::<L>(Operation::Iterate, iterate::mixed::<L>),
            Self::IterateFragmented => entries::<L>(Operation::Iterate, iterate::fragmented::<L>),
            Self::Schedule => entries::<L>(Operation::Iterate, iterate::schedule::<L>),
            Self::Heavy => entries::<L>(Operation::Other, iterate::heavy::<L>),
            Self::Stamp => entries::<L>(Operation::Spawn, structural::stamp::<L>),
            Self::SpawnBatch => entries::<L>(Operation::Spawn, structural::spawn_batch::<L>),
            Self::LookUp => entries::<L>(Operation::Other, structural::look_up::<L>),
            Self::Churn => entries::<L>(Operation::Spawn, structural::churn::<L>),
            Self::ChurnOneByOne => {
                vec![Entry::with_idiom(L::NAME, Idiom::OneByOne, structural::churn::<L>)]
            }
            Self::IterateScattered { .. }
            | Self::LaunchHalf
            | Self::Traffic
            | Self::AddRemove
            | Self::Frame => Vec::new(),
        }
    }

    /// A library's entries: one for each idiom worth trying.
    pub fn entries<L: Reshapes>(self) -> Vec<Entry> {
        match self {
            Self::IterateScattered { percent } => entries::<L>(Operation::Iterate, move |idiom| {
                velocity::scattered::<L>(idiom, percent)
            }),
            Self::LaunchHalf => entries::<L>(Operation::Other, velocity::launch_half::<L>),
            Self::Traffic => entries::<L>(Operation::Iterate, velocity::traffic::<L, false>),
            Self::AddRemove => entries::<L>(Operation::Reshape, structural::add_remove::<L>),
            Self::Frame => entries::<L>(Operation::Reshape, frame::frame::<L>),
            _ => self.fixed_entries::<L>(),
        }
    }
}

fn entries<L: Library>(
    operation: Operation,
    build: impl Fn(Idiom) -> Box<dyn Case> + Copy + 'static,
) -> Vec<Entry> {
    L::idioms(operation).iter().map(|&idiom| Entry::with_idiom(L::NAME, idiom, build)).collect()
}

/// Spawns entities numbered from `first`, and returns their handles.
fn populate<B: Numbered, L: Spawn<B>>(world: &mut L, first: usize, count: usize) -> Vec<L::Handle> {
    let mut handles = Vec::with_capacity(count);
    world.spawn(count, |i| B::nth(first + i), |_, handle| handles.push(handle));
    handles
}

fn full_world<L: Library>(idiom: Idiom, count: usize) -> (L, Vec<Handle<L>>) {
    let mut world = L::new(idiom);
    let handles = populate::<Full, L>(&mut world, 0, count);
    (world, handles)
}

pub(crate) fn seeded() -> Rng {
    Rng::with_seed(1)
}

/// The numbers below `count` in random order, the same for every contender.
pub fn shuffled(count: usize) -> Vec<usize> {
    let mut numbers: Vec<_> = (0..count).collect();
    seeded().shuffle(&mut numbers);
    numbers
}

/// Removes a random element.
fn draw<T>(pool: &mut Vec<T>, rng: &mut Rng) -> T {
    pool.swap_remove(rng.usize(..pool.len()))
}
