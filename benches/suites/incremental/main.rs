//! What an `#[incremental]` world saves and costs, over a plain one: the incremental section.

mod copies;
mod incremental;
mod plain;
mod rollback;

use anyhow::Result;
use bench_peers::workloads::Workload;
use benches::{Options, Report, Row, Section, measure};

const INCREMENTAL: &str = "incremental";
const PLAIN: &str = "plain";

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Incremental, &options)?;
    let mut rows = rollback::rows();
    rows.extend(copies::rows());
    let costs = [
        (Workload::IterateFull, "iterate", "Iterate 10,000"),
        (Workload::IterateForLoop, "iterate-for", "The same in a `for` loop"),
        (Workload::LookUp, "lookup", "100,000 random lookups"),
        (Workload::AddRemove, "add-remove", "Add, then remove, a component on 10,000"),
        (Workload::Frame, "frame", "A whole frame of 100,000 entities"),
    ];
    rows.extend(costs.map(|(workload, id, title)| {
        let mut entries = workload.entries::<incremental::Ours>();
        entries.extend(workload.entries::<plain::Ours>());
        Row::new(id, title, entries).about(INCREMENTAL).target(1.15)
    }));
    report.add_ratios(&measure(&options, rows)?);
    report.finish()
}
