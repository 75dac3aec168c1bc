//! The rollback row, with bevy_ggrs as one more contender. In this folder: `cargo run --release -- --quick`.
//!
//! The schedules that a session would run are run directly, so no network code is timed. Its schedules
//! are single-threaded here, as the other contenders are.

#[path = "../../suites/incremental/rollback.rs"]
mod rollback;

use bench_peers::components::{Health, Position, Rotation, Vec3, Velocity};
use bench_peers::{Case, Digest, Entry, Steps, systems};
use benches::{Options, measure};
use bevy::prelude::{App, Component, Query};
use bevy_ggrs::prelude::{Rollback, RollbackApp};
use bevy_ggrs::{AdvanceWorld, ChecksumPlugin, LoadWorld, SaveWorld, SnapshotPlugin};
use bevy_ggrs::{ConfirmedFrameCount, RollbackFrameCount};
use rollback::{FRAMES, mix, moving, still};

const INCREMENTAL: &str = "incremental";
const PLAIN: &str = "plain";

/// This version of Bevy is not the one that the shared components are derived for.
#[derive(Clone, Copy, Component)]
struct Part<T>(T);

fn hash(Vec3 { x, y, z }: Vec3) -> u64 {
    [x, y, z].into_iter().fold(1, mix)
}

fn play(mut movers: Query<(&mut Part<Position>, &Part<Velocity>)>) {
    movers.iter_mut().for_each(|(mut at, by)| systems::integrate(&mut at.0, &by.0));
}

fn case(movers: usize, count: usize) -> Box<dyn Case> {
    let mut app = App::new();
    app.add_plugins((SnapshotPlugin, ChecksumPlugin))
        .add_systems(AdvanceWorld, play)
        .rollback_component_with_copy::<Part<Position>>()
        .rollback_component_with_copy::<Part<Rotation>>()
        .rollback_component_with_copy::<Part<Health>>()
        .rollback_component_with_copy::<Part<Velocity>>()
        .checksum_component::<Part<Position>>(|it| hash(it.0.0))
        .checksum_component::<Part<Rotation>>(|it| hash(it.0.0))
        .checksum_component::<Part<Health>>(|it| mix(1, it.0.0))
        .checksum_component::<Part<Velocity>>(|it| hash(it.0.0));
    let world = app.world_mut();
    for (a, b, c, d) in (0..movers).map(moving) {
        world.spawn((Part(a), Part(b), Part(c), Part(d), Rollback));
    }
    for (a, b, c) in (movers..count).map(still) {
        world.spawn((Part(a), Part(b), Part(c), Rollback));
    }
    world.run_schedule(SaveWorld);
    Steps::repeat((app, 0), roll_back, |(app, _)| {
        let (world, mut digest) = (app.world_mut(), Digest::default());
        world.query::<&Part<Position>>().iter(world).for_each(|position| digest.add(&position.0));
        digest
    })
}

fn roll_back((app, oldest): &mut (App, i32)) {
    let world = app.world_mut();
    world.insert_resource(ConfirmedFrameCount(*oldest));
    world.insert_resource(RollbackFrameCount(*oldest));
    world.run_schedule(LoadWorld);
    for _ in 0..FRAMES {
        world.resource_mut::<RollbackFrameCount>().0 += 1;
        world.run_schedule(AdvanceWorld);
        world.run_schedule(SaveWorld);
    }
    *oldest += 1;
}

fn main() -> anyhow::Result<()> {
    let mut rows = rollback::rows();
    rows.retain(|row| row.id == "rollback-few");
    rows[0].entries.push(Entry::new("bevy_ggrs", || case(1000, 100_000)));
    measure(&Options::from_args(), rows).map(drop)
}
