//! A world with 16 flags, from which to make as many kinds of entity as a row needs.

use bench_peers::Digest;
use bench_peers::components::{Data, Health, Position};
use ecs_core::prelude::*;

#[derive(serde::Serialize)]
pub struct Flag<const N: usize>;

define_world! {
    #[derive(Serialize)]
    pub struct World {
        // In this order, `position` alone and `position` with `sprite` and `lifetime` have masks
        // that share one of 64 buckets under Fibonacci hashing.
        components {
            position: Position, f0: Flag<0>, f1: Flag<1>, f2: Flag<2>,
            sprite: Data, f3: Flag<3>, f4: Flag<4>, lifetime: Health,
            f5: Flag<5>, f6: Flag<6>, f7: Flag<7>, f8: Flag<8>, f9: Flag<9>, f10: Flag<10>,
            f11: Flag<11>, f12: Flag<12>, f13: Flag<13>, f14: Flag<14>, f15: Flag<15>,
        }
    }
}

/// An entity with a flag for each bit that is set.
pub fn kind(flags: usize) -> Prefab<World> {
    let mut prefab = Prefab::default();
    macro_rules! insert {
        ($($n:literal)*) => { $(if flags >> $n & 1 == 1 { prefab.insert(Flag::<$n>) })* };
    }
    insert!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    prefab
}

pub fn digest<'a>(positions: impl Iterator<Item = &'a Position>) -> Digest {
    let mut digest = Digest::default();
    positions.for_each(|position| digest.add(position));
    digest
}
