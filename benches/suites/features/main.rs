//! What threads, unused features and snapshots cost: the features section.

mod schedules;
mod snapshots;
mod unused;
mod world;

use anyhow::Result;
use bench_peers::components::{bundle::Full, *};
use bench_peers::saves::Saved;
use bench_peers::{Entry, Steps, systems};
use benches::{Options, Report, Row, Section, measure};
use ecs_core::prelude::{self, Ecs};
use world::World;

fn world_of(count: usize) -> World {
    World::of((0..count).map(Full::nth))
}

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Features, &options)?;
    let mut rows = vec![threads()];
    rows.extend(schedules::rows());
    rows.extend(unused::rows());
    rows.extend(snapshots::rows());
    let measured = measure(&options, rows)?;
    report.add_ratios(&measured);
    schedules::report_overhead(&measured, &mut report);
    report.add_versions(&["rayon"])?;
    report.finish()
}

fn threads() -> Row {
    let entry =
        |name, step| Entry::new(name, move || Steps::repeat(world_of(10_000), step, World::digest));
    let entries = vec![
        entry("par_for_each", |world| {
            world.query_mut::<&mut Transform>().par_for_each(systems::invert)
        }),
        entry("for_each", |world| world.query_mut::<&mut Transform>().for_each(systems::invert)),
    ];
    let title = "`par_for_each`: 100 matrix inversions on each of 10,000";
    // 1.8 times as fast, on two cores.
    Row::new("threads", title, entries).about("par_for_each").target(1.0 / 1.8)
}
