//! Lookup by value: the indexes section.

mod find;

use anyhow::Result;
use benches::{Options, Report, Section, measure};

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Indexes, &options)?;
    let rows = find::rows();
    report.add_ratios(&measure(&options, rows)?);
    report.finish()
}
