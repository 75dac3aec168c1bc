//! Lookup by value, and kinds from data: the indexes section.

mod find;
mod kinds;

use anyhow::Result;
use benches::{Options, Report, Section, measure};

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Indexes, &options)?;
    let mut rows = find::rows();
    rows.push(kinds::row());
    report.add_ratios(&measure(&options, rows)?);
    report.finish()
}
