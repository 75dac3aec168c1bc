//! This library against the others: the peers, native, debug and aged sections.

mod ours;

use anyhow::{Result, bail};
use bench_peers::workloads::{Aged, Workload, bare_vecs};
use benches::{Measured, Options, Report, Row, Section, Table};
use benches::{chart, format_time, measure, ratio_table};
use ours::Ours;

/// Each row's workload, id, title and target.
#[rustfmt::skip]
const ROWS: &[(Workload, &str, &str, Option<f64>)] = &[
    (Workload::IterateFull, "iterate-full", "Iterate 10,000 full entities", Some(0.5)),
    (Workload::IterateForLoop, "iterate-for", "The same in a plain `for` loop, against hecs's", Some(1.0)),
    (Workload::IterateMixed, "iterate-mixed", "Iterate 100,000 of four kinds in random order, half matching", Some(0.7)),
    (Workload::IterateFragmented, "iterate-fragmented", "Iterate 26 kinds of 20 entities", Some(1.2)),
    (Workload::IterateScattered { percent: 50 }, "iterate-scattered-half", "Iterate 100,000, a random half given velocity later", Some(1.6)),
    (Workload::IterateScattered { percent: 1 }, "iterate-scattered-few", "The same with 1%", Some(3.6)),
    (Workload::Stamp, "stamp", "Stamp 10,000 full entities", Some(0.7)),
    (Workload::SpawnBatch, "spawn-batch", "`spawn_batch` of 10,000", Some(1.0)),
    (Workload::AddRemove, "add-remove", "Add, then remove, a component on 10,000", Some(0.8)),
    (Workload::LookUp, "lookup", "100,000 random lookups", Some(0.95)),
    (Workload::Churn, "churn", "Despawn and respawn 1,000 of 10,000", Some(1.0)),
    (Workload::ChurnOneByOne, "churn-singly", "The same with a call per entity", None),
    (Workload::Frame, "frame", "A whole frame of 100,000 entities", Some(0.7)),
    (Workload::Schedule, "schedule", "Three swapping systems on 40,000", None),
    (Workload::Heavy, "heavy", "100 matrix inversions on each of 1,000", None),
];

#[rustfmt::skip]
const AGED_ROWS: &[(Aged, &str, &str, Option<f64>)] = &[
    (Aged::Peak, "aged-peak", "200,000 at the top of the third wave", Some(1.2)),
    (Aged::Trough, "aged-trough", "The 5,000 that survive it", None),
    (Aged::Holes { percent: 5 }, "aged-holes-few", "20,000 with 5% holes", Some(2.0)),
    (Aged::Holes { percent: 20 }, "aged-holes-many", "20,000 with 20% holes", Some(2.0)),
];

fn main() -> Result<()> {
    let options = Options::from_args();
    let section = options.section.unwrap_or(Section::Peers);
    let mut report = Report::new(section, &options)?;
    let results = measure(&options, rows(section)?)?;
    report.add(ratio_table(&results));

    let title = match section {
        Section::Peers => Some("Time over that of the fastest peer, default release flags"),
        Section::Native => Some("Time over that of the fastest peer, all with target-cpu=native"),
        _ => None,
    };
    if let Some(title) = title {
        report.add_chart(&section.name(), title, chart::ratios(title, &results));
    }
    let libraries = libraries(&results);
    if libraries.len() > 2 && !options.quick {
        report.add("Every library, on its best idiom for the row:");
        report.add(times_table(&results, &libraries));
    }
    report.add_versions(&libraries[libraries.len().min(1)..])?;
    report.finish()
}

fn rows(section: Section) -> Result<Vec<Row>> {
    let rows = ROWS.iter().map(|&(workload, id, title, target)| {
        let mut entries = workload.entries::<Ours>();
        entries.extend(bench_peers::peers(workload));
        // The targets are for default release flags.
        Row { target: target.filter(|_| section == Section::Peers), ..Row::new(id, title, entries) }
    });
    Ok(match section {
        Section::Peers => rows.collect(),
        Section::Debug => rows.filter(|row| row.id.starts_with("iterate")).collect(),
        Section::Native => rows.chain([against_bare_vecs()]).collect(),
        Section::Aged => AGED_ROWS.iter().map(aged_row).collect(),
        _ => bail!("this suite has no {} section", section.name()),
    })
}

fn against_bare_vecs() -> Row {
    let mut entries = Workload::IterateFull.entries::<Ours>();
    entries.push(bare_vecs());
    let title = "Iterate 10,000 full entities, against bare `Vec`s";
    Row { target: Some(1.1), ..Row::new("bare-vecs", title, entries) }
}

fn aged_row(&(aged, id, title, target): &(Aged, &str, &str, Option<f64>)) -> Row {
    let entries = vec![aged.entry::<Ours>(), bench_peers::aged_peer(aged)];
    Row { target, ..Row::new(id, title, entries) }
}

/// The contenders of the first row, which every library can do.
fn libraries(results: &[Measured]) -> Vec<&'static str> {
    let timings = results.iter().take(1).flat_map(|measured| &measured.timings);
    let mut names: Vec<_> = timings.map(|timing| timing.name).collect();
    names.dedup();
    names
}

fn times_table(results: &[Measured], libraries: &[&str]) -> Table {
    let mut table = Table::new(["Row"].iter().chain(libraries).copied());
    for measured in results {
        let time =
            |name: &&str| measured.best(name).map_or(String::new(), |best| format_time(best.nanos));
        table
            .push([format!("`{}`", measured.row.id)].into_iter().chain(libraries.iter().map(time)));
    }
    table
}
