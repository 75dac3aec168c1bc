//! Small games, beside the other libraries.

mod ours;

use anyhow::Result;
use bench_peers::small::{self, SmallWorkload, THREADS};
use benches::{COMPACTABLE, OURS, Options, Report, Row, Section, Target, measure};
use ours::{compactable, plain};

/// A row's workload, id and title, then the targets of a plain and of a compactable world.
#[rustfmt::skip]
const ROWS: [(SmallWorkload, &str, &str, [f64; 2]); 8] = [
    (SmallWorkload::Tick { alive: 100 }, "tick-hundred", "Four systems on 100 entities of eight kinds, after a third have died †", [0.7, 0.7]),
    (SmallWorkload::Tick { alive: 1_000 }, "tick-thousand", "The same on 1,000 †", [1.0, 0.6]),
    (SmallWorkload::Optional, "optional", "`(&mut A, Option<&B>)` on 10,000 of the same †", [1.0, 0.6]),
    (SmallWorkload::LookUp, "lookup-five", "Five components of each of 10,000, in random order", [0.9, 0.9]),
    (SmallWorkload::Commands, "commands", "Despawn and spawn 1,000 through commands", [0.5, 0.5]),
    (SmallWorkload::Tracking, "tracking", "Hit one in 16 of 10,000, and react by changes and events", [0.5, 0.5]),
    (SmallWorkload::Parallel, "par-for-each", "`par_for_each` on 10,000, on two threads", [0.9, 0.9]),
    (SmallWorkload::Group, "par-group", "A parallel group of two systems on 10,000", [0.9, 0.9]),
];

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Small, &options)?;
    rayon::ThreadPoolBuilder::new().num_threads(THREADS).build_global()?;
    let rows = ROWS.map(|(workload, id, title, ratios)| {
        let entries = [plain::entries, compactable::entries, small::peers].map(|of| of(workload));
        let target = |(subject, ratio)| Target { subject, against: &[], ratio };
        let targets = [OURS, COMPACTABLE].into_iter().zip(ratios).map(target).collect();
        Row { targets, ..Row::new(id, title, entries.into_iter().flatten().collect()) }
    });
    report.add_ratios(&measure(&options, rows.into())?);
    report.add(
        "† The compactable world has had one `compact()`, untimed. Commands are compared with hecs, \
         bevy_ecs, flecs and specs, tracking with bevy_ecs, and threads with bevy_ecs and flecs.",
    );
    report.add_versions(&[
        "hecs",
        "bevy_ecs",
        "flecs_ecs",
        "shipyard",
        "specs",
        "gecs",
        "freecs",
    ])?;
    report.finish()
}
