//! What threads, unused features, snapshots and saves cost: the features section.

mod schedules;
mod snapshots;
mod unused;
mod world;

use anyhow::Result;
use bench_peers::components::{bundle::Full, *};
use bench_peers::saves::{self, Direction, Format, Saved};
use bench_peers::{Entry, Steps, systems};
use benches::{OURS, Options, Report, Row, Section, measure};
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
    rows.extend(save_rows());
    let measured = measure(&options, rows)?;
    report.add_ratios(&measured);
    schedules::report_overhead(&measured, &mut report);
    report.add_versions(&["hecs", "postcard", "serde_json", "ron", "rayon"])?;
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

fn save_rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for (format, name) in
        [(Format::Postcard, "postcard"), (Format::Json, "JSON"), (Format::Ron, "RON")]
    {
        for direction in [Direction::Save, Direction::Load] {
            let ours = Entry::new(OURS, move || saves::case::<World>(format, direction));
            let id = format!("{direction:?}-{name}").to_lowercase();
            let title = format!("{direction:?} 1,000 full entities as {name}");
            let entries = vec![ours, saves::hecs(format, direction)];
            rows.push(Row::new(id, title, entries).target(1.0));
        }
    }
    rows
}
