//! Workloads that spawn, despawn, reshape or look up entities.

use super::{draw, full_world, populate, seeded, shuffled};
use crate::components::{bundle::*, *};
use crate::{Case, Digest, Handle, Idiom, Library, Reshapes, Steps};
use fastrand::Rng;
use std::hint::black_box;

const COUNT: usize = 10_000;

/// Making and dropping the empty world is untimed. Allocating room for the entities is timed.
fn into_new_world<L: Library>(idiom: Idiom, step: fn(&mut (L, Idiom))) -> Box<dyn Case> {
    let renew = |(world, idiom): &mut (L, Idiom)| *world = L::new(*idiom);
    Steps::prepared((L::new(idiom), idiom), renew, step, |(world, _)| world.digest())
}

pub fn stamp<L: Library>(idiom: Idiom) -> Box<dyn Case> {
    into_new_world::<L>(idiom, |(world, _)| world.stamp(black_box(COUNT)))
}

pub fn spawn_batch<L: Library>(idiom: Idiom) -> Box<dyn Case> {
    into_new_world::<L>(idiom, |(world, _)| world.spawn(black_box(COUNT), Full::nth, |_, _| {}))
}

pub fn add_remove<L: Reshapes>(idiom: Idiom) -> Box<dyn Case> {
    let mut world = L::new(idiom);
    let handles = populate::<Point, L>(&mut world, 0, COUNT);
    Steps::repeat(
        (world, handles),
        |(world, handles)| {
            world.poison(handles, Poison(1.0));
            world.cure(handles);
        },
        // A step leaves no trace, so look at the world halfway through one as well.
        |(world, handles)| {
            let mut digest = world.digest();
            world.poison(handles, Poison(1.0));
            digest.merge(world.digest());
            world.cure(handles);
            digest
        },
    )
}

pub fn look_up<L: Library>(idiom: Idiom) -> Box<dyn Case> {
    let (world, handles) = full_world::<L>(idiom, 100_000);
    let handles: Vec<_> = shuffled(handles.len()).into_iter().map(|n| handles[n]).collect();
    Steps::repeat(
        (world, handles, 0_u32),
        |(world, handles, result)| {
            let mut sum = 0_u32;
            world.look_up(handles, |position| sum = sum.wrapping_add(position.0.x.to_bits()));
            *result = sum;
        },
        |(_, _, result)| {
            let mut digest = Digest::default();
            digest.add(result);
            digest
        },
    )
}

struct Churn<L: Library> {
    world: L,
    alive: Vec<Handle<L>>,
    /// The handles to despawn, which a step replaces with those it spawns.
    turnover: Vec<Handle<L>>,
    spawned: usize,
    rng: Rng,
}

impl<L: Library> Churn<L> {
    fn choose(&mut self) {
        self.alive.append(&mut self.turnover);
        self.turnover.extend((0..COUNT / 10).map(|_| draw(&mut self.alive, &mut self.rng)));
        self.spawned += self.turnover.len();
    }

    fn step(&mut self) {
        let (first, turnover) = (self.spawned, &mut self.turnover[..]);
        self.world.despawn(turnover);
        self.world.spawn(turnover.len(), |i| Full::nth(first + i), |i, new| turnover[i] = new);
    }
}

pub fn churn<L: Library>(idiom: Idiom) -> Box<dyn Case> {
    let (world, alive) = full_world::<L>(idiom, COUNT);
    let churn = Churn { world, alive, turnover: Vec::new(), spawned: COUNT, rng: seeded() };
    Steps::prepared(churn, Churn::choose, Churn::step, |churn| churn.world.digest())
}
