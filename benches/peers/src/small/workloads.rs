//! The small game's workloads.

use super::{Defers, Game, SHIP, Threads, Tracking};
use crate::workloads::{seeded, shuffled};
use crate::{Case, Entry, Idiom, Steps};

const MANY: usize = 10_000;

/// A row of the small game's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SmallWorkload {
    /// Four systems on the survivors of eight kinds.
    Tick {
        /// How many survive. Half as many again have died.
        alive: usize,
    },
    /// `(&mut Position, Option<&Velocity>)` on 10,000 such survivors.
    Optional,
    /// Read five components of each of 10,000 ships, in random order.
    LookUp,
    /// Replace 1,000 sparks through commands, among 10,000 survivors.
    Commands,
    /// Hit one in sixteen of 10,000, and follow that up by changes and by events.
    Tracking,
    /// One heavy system on 10,000 ships, on two threads.
    Parallel,
    /// Two heavy systems on 10,000 ships, on two threads.
    Group,
}

impl SmallWorkload {
    /// A library's entries, if every library can do this workload.
    pub fn entries<G: Game>(self) -> Vec<Entry> {
        let each_idiom = |alive, step: fn(&mut G)| {
            let build = move |idiom| Steps::repeat(survivors::<G>(idiom, alive), step, G::digest);
            G::IDIOMS.iter().map(|&idiom| Entry::with_idiom(G::NAME, idiom, build)).collect()
        };
        match self {
            Self::Tick { alive } => each_idiom(alive, G::tick),
            Self::Optional => each_idiom(MANY, G::drift),
            Self::LookUp => vec![Entry::new(G::NAME, look_up::<G>)],
            _ => Vec::new(),
        }
    }

    /// A library's entry, if this is the workload of commands.
    pub fn deferred_entry<G: Defers>(self) -> Option<Entry> {
        let step = |(game, first): &mut (G, usize)| {
            *first = (*first + 1_000) % MANY;
            game.replace_sparks(*first..*first + 1_000);
        };
        let build =
            move || Steps::repeat((survivors(Idiom::Usual, MANY), 0), step, |it| it.0.digest());
        (self == Self::Commands).then(|| Entry::new(G::NAME, build))
    }

    /// A library's entries, if this workload uses threads.
    pub fn threaded_entries<G: Threads>(self) -> Vec<Entry> {
        let (idioms, step): (&[_], fn(&mut G)) = match self {
            Self::Parallel => (&[Idiom::Usual], G::tumble_in_parallel),
            Self::Group => (G::GROUPS, G::run_group),
            _ => return Vec::new(),
        };
        let build = move |idiom| Steps::repeat(ships::<G>(idiom).0, step, G::digest);
        idioms.iter().map(|&idiom| Entry::with_idiom(G::NAME, idiom, build)).collect()
    }

    /// A library's entry, if this is the workload of tracking.
    pub fn tracking_entry<T: Tracking>(self) -> Option<Entry> {
        let step = |(game, frame, heard): &mut (T, u32, u64)| {
            *frame += 1;
            *heard += game.frame(*frame);
        };
        let digest = |(game, _, heard): &mut (T, u32, u64)| {
            let mut digest = game.digest();
            digest.add(heard);
            digest
        };
        let build = move || Steps::repeat((T::new(MANY), 0, 0), step, digest);
        (self == Self::Tracking).then(|| Entry::new(T::NAME, build))
    }
}

/// Spawns random kinds, and then despawns a random third.
fn survivors<G: Game>(idiom: Idiom, alive: usize) -> G {
    let (mut game, mut rng, count) = (G::new(idiom), seeded(), alive * 3 / 2);
    let kinds = (0..count).map(|n| (rng.usize(..8), n));
    let spawned: Vec<_> = kinds.map(|(kind, n)| (kind, game.spawn(kind, n))).collect();
    for &n in &shuffled(count)[alive..] {
        game.despawn(spawned[n].0, spawned[n].1);
    }
    game.settle();
    game
}

fn ships<G: Game>(idiom: Idiom) -> (G, Vec<G::Handle>) {
    let mut game = G::new(idiom);
    let ships = (0..MANY).map(|n| game.spawn(SHIP, n)).collect();
    (game, ships)
}

fn look_up<G: Game>() -> Box<dyn Case> {
    let (game, ships) = ships::<G>(Idiom::Usual);
    let order: Vec<_> = shuffled(MANY).into_iter().map(|n| ships[n]).collect();
    let step = |(game, order, total): &mut (G, Vec<G::Handle>, u32)| {
        let mut sum = *total;
        game.look_up(order, |(position, velocity, rotation, health, transform)| {
            let mix = position.0.x + velocity.0.y + rotation.0.z + health.0 + transform.0[3][3];
            sum = sum.wrapping_add(mix.to_bits());
        });
        *total = sum;
    };
    Steps::repeat((game, order, 0), step, |(game, _, total)| {
        let mut digest = game.digest();
        digest.add(total);
        digest
    })
}
