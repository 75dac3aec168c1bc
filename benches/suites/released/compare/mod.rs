//! The rows of the peers, aged and features sections that need nothing new, on both versions.

#![allow(clippy::duplicate_mod, reason = "the same code, compiled for each version")]

mod baseline;
#[path = "../../peers/plain.rs"]
mod plain;
#[path = "../../peers/rows.rs"]
mod rows;
#[path = "../../features/world.rs"]
mod world;

use anyhow::Result;
use bench_peers::Entry;
use bench_peers::saves::{self, Direction, Format, Saved};
use benches::{OURS, Options, Report, Row, Section, measure};
use ecs_core::prelude;

/// Nothing, give or take where the linker puts each loop.
const TARGET: f64 = 1.03;

pub fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Released, &options)?;
    let fresh = rows::ROWS.iter().map(|&(workload, id, ..)| {
        row(id, workload.entries::<plain::Ours>(), workload.entries::<baseline::Ours>())
    });
    let aged = rows::AGED_ROWS.iter().map(|&(aged, id, ..)| {
        row(id, aged.entries::<plain::Ours>(), aged.entries::<baseline::Ours>())
    });
    let state = state_entries::<world::World>(OURS).into_iter();
    let state = state.zip(state_entries::<baseline::World>(baseline::NAME));
    let state = state.map(|((id, today), (_, baseline))| row(id, vec![today], vec![baseline]));
    report.add_ratios(&measure(&options, fresh.chain(aged).chain(state).collect())?);
    report.finish()
}

fn row(id: &str, mut today: Vec<Entry>, baseline: Vec<Entry>) -> Row {
    today.extend(baseline);
    Row::new(id, id, today).target(TARGET)
}

fn state_entries<W: Saved + Clone>(name: &'static str) -> [(&'static str, Entry); 3] {
    let postcard =
        |direction| Entry::new(name, move || saves::case::<W>(Format::Postcard, direction));
    [
        ("snapshot-10000", Entry::new(name, || saves::restore::<W>(10_000))),
        ("save-postcard", postcard(Direction::Save)),
        ("load-postcard", postcard(Direction::Load)),
    ]
}
