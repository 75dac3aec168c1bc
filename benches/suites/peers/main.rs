//! This library against the others: the peers, native, debug, aged and compaction sections.

mod compactable;
mod compaction;
mod plain;
mod rows;

use anyhow::{Result, bail};
use bench_peers::workloads::{Aged, Workload, bare_vecs};
use bench_peers::{Entry, aged_peer, peers};
use benches::{COMPACTABLE, Measured, OURS, Options, Report, Row, Section, Table};
use benches::{chart, format_time, measure};
use rows::{AGED_ROWS, ROWS, Spec};

fn main() -> Result<()> {
    let options = Options::from_args();
    let section = options.section.unwrap_or(Section::Peers);
    let mut report = Report::new(section, &options)?;
    let results = measure(&options, rows(section)?)?;
    report.add_ratios(&results);
    if results.iter().any(|measured| measured.row.title.ends_with('†')) {
        report.add(
            "† The compactable world has had one `compact()`. That is untimed set-up, like the moves \
             that put the other libraries' entities in their tables.",
        );
    }

    let title = match section {
        Section::Peers => Some("Time over that of the fastest peer, default release flags"),
        Section::Native => Some("Time over that of the fastest peer, all with target-cpu=native"),
        _ => None,
    };
    if let Some(title) = title {
        report.add_chart(&section.name(), title, chart::ratios(title, &results));
    }
    let mut libraries = libraries(&results);
    if matches!(section, Section::Peers) {
        report.add("<details><summary>Every library, on its best idiom for the row</summary>");
        report.add(times_table(&results, &libraries));
        report.add("</details>");
    }
    libraries.retain(|name| ![OURS, COMPACTABLE].contains(name));
    report.add_versions(&libraries)?;
    report.finish()
}

fn rows(section: Section) -> Result<Vec<Row>> {
    let fresh = ROWS.iter().map(|spec| row(section, spec, fresh_entries));
    let aged = AGED_ROWS.iter().map(|spec| row(section, spec, aged_entries));
    Ok(match section {
        Section::Peers => fresh.collect(),
        Section::Debug => fresh.filter(|row| row.id.starts_with("iterate")).collect(),
        Section::Native => fresh.chain(aged).chain([against_bare_vecs()]).collect(),
        Section::Aged => aged.collect(),
        Section::Compaction => compaction::rows(),
        _ => bail!("this suite has no {} section", section.name()),
    })
}

fn row<W: Copy>(section: Section, spec: &Spec<W>, entries: fn(W) -> [Vec<Entry>; 3]) -> Row {
    let &(workload, id, title, default, native) = spec;
    let targets = match section {
        Section::Native => native,
        Section::Debug => &[],
        _ => default,
    };
    let entries = entries(workload).into_iter().flatten().collect();
    Row { targets: targets.into(), ..Row::new(id, title, entries) }
}

fn fresh_entries(workload: Workload) -> [Vec<Entry>; 3] {
    [workload.entries::<plain::Ours>(), workload.entries::<compactable::Ours>(), peers(workload)]
}

fn aged_entries(aged: Aged) -> [Vec<Entry>; 3] {
    [aged.entries::<plain::Ours>(), aged.entries::<compactable::Ours>(), aged_peer(aged)]
}

fn against_bare_vecs() -> Row {
    let [plain, compactable, _] = fresh_entries(Workload::IterateFull);
    let entries = plain.into_iter().chain(compactable).chain([bare_vecs()]).collect();
    Row::new("bare-vecs", "Iterate 10,000 full entities, against bare `Vec`s", entries).target(1.1)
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
