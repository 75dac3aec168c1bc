//! A rollback of eight frames: one restore, and then each frame is played, stored and hashed.

use crate::{INCREMENTAL, PLAIN};
use bench_peers::components::{Health, Numbered, Position, Rotation, Velocity};
use bench_peers::{Case, Digest, Entry, Steps, systems};
use benches::Row;
use ecs_core::prelude::*;
use std::hint::black_box;

/// How many frames are played again.
pub const FRAMES: usize = 8;

type Still = (Position, Rotation, Health);

pub fn still(n: usize) -> Still {
    (Position::nth(n), Rotation::nth(n), Health::nth(n))
}

pub fn moving(n: usize) -> (Position, Rotation, Health, Velocity) {
    (Position::nth(n), Rotation::nth(n), Health::nth(n), Velocity::nth(n))
}

/// One step of the hash that a peer's user would write.
pub fn mix(hash: u64, word: f32) -> u64 {
    (hash ^ u64::from(word.to_bits())).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
}

trait Game: Sized + 'static {
    fn start(movers: usize, count: usize) -> Self;
    fn copy(&mut self, source: &Self);
    fn play(&mut self);
    fn hash(&self) -> u64;
    fn digest(&self) -> Digest;
}

macro_rules! ours {
    ($(#[$attribute:meta])* $World:ident) => {
        define_world! {
            $(#[$attribute])*
            #[derive(Clone, Serialize)]
            struct $World { components { position: Position, rotation: Rotation, health: Health, velocity: Velocity } }
        }

        impl Game for $World {
            fn start(movers: usize, count: usize) -> Self {
                let mut world = Self::new();
                world.spawn_batch((0..movers).map(moving));
                world.spawn_batch((movers..count).map(still));
                world
            }

            fn copy(&mut self, source: &Self) {
                self.clone_from(source);
            }

            fn play(&mut self) {
                self.query_mut::<(&mut Position, &Velocity)>().for_each(|(position, velocity)| systems::integrate(position, velocity));
                self.end_tick();
            }

            fn hash(&self) -> u64 {
                self.checksum()
            }

            fn digest(&self) -> Digest {
                let mut digest = Digest::default();
                self.query::<&Position>().for_each(|position| digest.add(position));
                digest
            }
        }
    };
}

ours!(
    #[incremental]
    Incremental
);
ours!(Plain);

/// hecs has neither a copy nor a checksum, so these are what its users write: a copy of each archetype
/// by whole columns, and a hash of the values a word at a time.
impl Game for hecs::World {
    fn start(movers: usize, count: usize) -> Self {
        let mut world = Self::new();
        world.spawn_batch((0..movers).map(moving));
        world.spawn_batch((movers..count).map(still));
        world
    }

    fn copy(&mut self, source: &Self) {
        self.clear();
        for archetype in source.archetypes().filter(|archetype| !archetype.is_empty()) {
            let mut types = hecs::ColumnBatchType::new();
            macro_rules! each_column {
                (|$T:ident, $column:pat_param| $work:expr) => {
                    each_column!($T, $column, $work, Position, Rotation, Health, Velocity)
                };
                ($T:ident, $column:pat_param, $work:expr, $($C:ty),*) => {$(
                    if let Some($column) = archetype.get::<&$C>() {
                        type $T = $C;
                        $work;
                    }
                )*};
            }
            each_column!(|T, _| types.add::<T>());
            let batch = types.into_batch(archetype.len());
            each_column!(|T, column| {
                let mut writer = batch.writer::<T>().unwrap();
                column.iter().for_each(|&value| _ = writer.push(value))
            });
            // Every handle here is of the first generation.
            let handle = |&id: &u32| hecs::Entity::from_bits(1 << 32 | u64::from(id)).unwrap();
            let handles: Vec<_> = archetype.ids().iter().map(handle).collect();
            self.spawn_column_batch_at(&handles, batch.build().unwrap());
        }
    }

    fn play(&mut self) {
        self.query_mut::<(&mut Position, &Velocity)>()
            .into_iter()
            .for_each(|(position, velocity)| systems::integrate(position, velocity));
    }

    fn hash(&self) -> u64 {
        let mut query = self.query::<(&Position, &Rotation, &Health, Option<&Velocity>)>();
        let hashes = query.iter().map(|(Position(p), Rotation(r), Health(health), velocity)| {
            let hash = [p.x, p.y, p.z, r.x, r.y, r.z, *health].into_iter().fold(1, mix);
            velocity.map_or(hash, |Velocity(v)| [v.x, v.y, v.z].into_iter().fold(hash, mix))
        });
        hashes.fold(0, u64::wrapping_add)
    }

    fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        self.query::<&Position>().iter().for_each(|position| digest.add(position));
        digest
    }
}

/// Each step goes back to the oldest stored frame, and ends one frame further on than the last.
fn case<G: Game>(movers: usize, count: usize) -> Box<dyn Case> {
    let ring: Vec<_> = (0..=FRAMES).map(|_| G::start(movers, count)).collect();
    Steps::repeat(
        (G::start(movers, count), ring),
        |(world, ring)| {
            world.copy(&ring[0]);
            for stored in &mut ring[1..] {
                world.play();
                black_box(world.hash());
                stored.copy(world);
            }
            ring.rotate_left(1);
        },
        |(world, _)| world.digest(),
    )
}

pub fn rows() -> Vec<Row> {
    let ours = |movers, count| Entry::new(INCREMENTAL, move || case::<Incremental>(movers, count));
    let row = |id, title, movers, count| {
        let entries =
            vec![ours(movers, count), Entry::new(PLAIN, move || case::<Plain>(movers, count))];
        Row::new(id, title, entries).about(INCREMENTAL)
    };
    let hecs = Entry::new("hecs", || case::<hecs::World>(1000, 100_000));
    vec![
        row("rollback-few", "Roll back eight frames; 1,000 of 100,000 move", 1000, 100_000)
            .target(0.1),
        Row::new("rollback-hecs", "The same, against hecs", vec![ours(1000, 100_000), hecs])
            .about(INCREMENTAL),
        row("rollback-small", "The same, with 300 of 5,000", 300, 5000).target(0.5),
        row("rollback-all", "The same, when all 100,000 move", 100_000, 100_000).target(1.15),
    ]
}
