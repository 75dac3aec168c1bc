//! The harness behind `cargo xtask bench`: it checks that contenders agree, times them, and turns
//! the results into tables and charts. The suites that use it are in `suites/`.

pub mod chart;
mod measure;
mod options;
mod report;
pub mod resident;
mod row;
mod table;

pub use measure::{check_agreement, measure};
pub use options::{Options, Section};
pub use report::{Report, output_dir, replace_section, workspace_root};
pub use row::{COMPACTABLE, Measured, OURS, Row, Target, Timing};
pub use table::{Table, Verdict, format_time, ratio_table};
