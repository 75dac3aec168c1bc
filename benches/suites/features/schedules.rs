//! What a schedule adds to each system, and what a parallel group gains.

use bench_peers::components::*;
use bench_peers::{Digest, Entry, Steps, systems};
use benches::{Measured, Report, Row};
use ecs_core::Schedule;
use ecs_core::prelude::*;
use std::hint::black_box;

const OVERHEAD: &str = "schedule-overhead";
const SYSTEMS: usize = 64;
/// Nanoseconds that a schedule may add to a system.
const OVERHEAD_TARGET: f64 = 10.0;

/// A second column of heavy work.
struct Shadow(Transform);

define_world! {
    struct World {
        components { transform: Transform, shadow: Shadow }
        resources { total: u64 }
    }
}

type State = (World, Schedule<World>);

/// Each number makes a function of its own, so that the indirect calls have many targets.
fn add<const NUMBER: u64>(mut total: ResMut<u64>) {
    *black_box(&mut *total) += NUMBER;
}

/// Expands `$step` for each of 64 systems.
macro_rules! each_system {
    ($system:ident => $step:expr) => {
        each_system!($system => $step; 0 8 16 24 32 40 48 56)
    };
    ($system:ident => $step:expr; $($base:literal)*) => {{
        $(each_system!($system => $step; $base + 1 2 3 4 5 6 7 8);)*
    }};
    ($system:ident => $step:expr; $base:literal + $($offset:literal)*) => {{
        $(let $system = add::<{ $base + $offset }>; $step;)*
    }};
}

fn entry(
    name: &'static str,
    entities: usize,
    schedule: fn() -> Schedule<World>,
    step: fn(&mut State),
) -> Entry {
    let digest = |(world, _): &mut State| {
        let mut digest = Digest::default();
        digest.add(world.resource::<u64>());
        world.query::<(&Transform, &Shadow)>().for_each(|(a, b)| digest.add(&(a, &b.0)));
        digest
    };
    Entry::new(name, move || {
        let mut world = World::new();
        let transforms = (0..entities).map(Transform::nth);
        world.spawn_batch(transforms.map(|transform| (transform, Shadow(transform))));
        Steps::repeat((world, schedule()), step, digest)
    })
}

fn run((world, schedule): &mut State) {
    schedule.run(world).unwrap();
}

fn invert(mut transforms: Query<&mut Transform>) {
    transforms.for_each(systems::invert);
}

fn invert_shadows(mut shadows: Query<&mut Shadow>) {
    shadows.for_each(|shadow| systems::invert(&mut shadow.0));
}

pub fn rows() -> [Row; 2] {
    let scheduled = || {
        let mut schedule = Schedule::new();
        each_system!(system => schedule = schedule.system(system));
        assert_eq!(schedule.entries().len(), SYSTEMS);
        schedule
    };
    let light = vec![
        entry("`Schedule`", 0, scheduled, run),
        entry(
            "`world.run`",
            0,
            Schedule::new,
            |(world, _)| each_system!(system => world.run(system)),
        ),
    ];
    let heavy = vec![
        entry("parallel", 5_000, || Schedule::new().parallel((invert, invert_shadows)), run),
        entry("in order", 5_000, || Schedule::new().system(invert).system(invert_shadows), run),
    ];
    [
        Row::new(OVERHEAD, "A schedule of 64 systems that each add a number", light)
            .about("`Schedule`"),
        Row::new("schedule-parallel", "A parallel group of two heavy systems", heavy)
            .about("parallel")
            // 1.8 times as fast, on two cores.
            .target(1.0 / 1.8),
    ]
}

/// The target for the overhead is a time, not a ratio.
pub fn report_overhead(measured: &[Measured], report: &mut Report<'_>) {
    let row = measured.iter().find(|measured| measured.row.id == OVERHEAD);
    if let Some((ours, direct)) = row.and_then(|row| row.best(row.row.subject).zip(row.rival())) {
        let nanos = (ours.nanos - direct.nanos) / SYSTEMS as f64;
        report.add(format_args!("A schedule adds {nanos:.1} ns to each system."));
        report.judge("Nanoseconds that a schedule adds to a system", nanos, OVERHEAD_TARGET);
    }
}
