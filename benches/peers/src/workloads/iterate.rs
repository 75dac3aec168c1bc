//! Workloads that only run systems.

use super::{full_world, populate, shuffled};
use crate::components::{bundle::*, *};
use crate::systems::{integrate, over_slices};
use crate::{Case, Digest, Entry, Idiom, Library, Steps, letters};

const FULL_COUNT: usize = 10_000;

pub fn full<L: Library>(idiom: Idiom) -> Box<dyn Case> {
    Steps::repeat(full_world::<L>(idiom, FULL_COUNT).0, L::integrate, L::digest)
}

/// [`Workload::IterateFull`](super::Workload::IterateFull) on one `Vec` per component.
pub fn bare_vecs() -> Entry {
    type Columns = (Vec<Transform>, Vec<Position>, Vec<Rotation>, Vec<Velocity>);

    fn step((_, positions, _, velocities): &mut Columns) {
        over_slices!(integrate, positions, &*velocities);
    }

    fn digest(columns: &mut Columns) -> Digest {
        let mut digest = Digest::default();
        columns.0.iter().for_each(|transform| digest.add(transform));
        columns.1.iter().for_each(|position| digest.add(position));
        columns.2.iter().for_each(|rotation| digest.add(rotation));
        columns.3.iter().for_each(|velocity| digest.add(velocity));
        digest
    }

    Entry::new("bare Vecs", || {
        Steps::repeat((0..FULL_COUNT).map(Full::nth).collect(), step, digest)
    })
}

pub fn mixed<L: Library>(idiom: Idiom) -> Box<dyn Case> {
    let mut world = L::new(idiom);
    for n in shuffled(100_000) {
        match n % 4 {
            0 => drop(populate::<Prop, L>(&mut world, n, 1)),
            1 => drop(populate::<Turret, L>(&mut world, n, 1)),
            2 => drop(populate::<Bullet, L>(&mut world, n, 1)),
            _ => drop(populate::<Monster, L>(&mut world, n, 1)),
        }
    }
    world.settle();
    Steps::repeat(world, L::integrate, L::digest)
}

pub fn fragmented<L: Library>(idiom: Idiom) -> Box<dyn Case> {
    let mut world = L::new(idiom);
    macro_rules! spawn_kinds {
        ($($letter:ident)*) => {
            paste::paste! { $(populate::<[<Kind $letter:upper>], L>(&mut world, 1, 20);)* }
        };
    }
    letters!(spawn_kinds);
    world.settle();
    Steps::repeat(world, L::double, L::digest)
}

pub fn schedule<L: Library>(idiom: Idiom) -> Box<dyn Case> {
    let mut world = L::new(idiom);
    populate::<Ab, L>(&mut world, 0, 10_000);
    populate::<Abc, L>(&mut world, 10_000, 10_000);
    populate::<Abcd, L>(&mut world, 20_000, 10_000);
    populate::<Abce, L>(&mut world, 30_000, 10_000);
    let step = |world: &mut L| {
        world.swap_ab();
        world.swap_cd();
        world.swap_ce();
    };
    Steps::repeat(world, step, L::digest)
}

pub fn heavy<L: Library>(idiom: Idiom) -> Box<dyn Case> {
    Steps::repeat(full_world::<L>(idiom, 1_000).0, L::invert, L::digest)
}
