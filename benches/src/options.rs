//! The command line that every suite takes.

use clap::{Parser, ValueEnum};

/// A table or group of tables, with a place in the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[allow(missing_docs)]
pub enum Section {
    Layouts,
    Peers,
    Native,
    Debug,
    Aged,
    Relations,
    Compaction,
    Cliffs,
    Features,
    Memory,
    Builds,
    Small,
    Queries,
    Indexes,
    Incremental,
    Saves,
    Data,
}

impl Section {
    /// The name on the command line and in the page's markers.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether the section compares every peer, and so is incomplete without them.
    pub fn needs_peers(self) -> bool {
        matches!(
            self,
            Self::Peers
                | Self::Native
                | Self::Debug
                | Self::Relations
                | Self::Small
                | Self::Queries
        )
    }

    /// The page in `docs/` that shows the section.
    pub fn page(self) -> &'static str {
        match self {
            Self::Layouts => "layouts.md",
            Self::Peers
            | Self::Small
            | Self::Aged
            | Self::Relations
            | Self::Compaction
            | Self::Memory => "performance.md",
            _ => "benchmarks.md",
        }
    }
}

/// Runs one benchmark suite. `cargo xtask bench` picks the suite and the build flags for you.
#[derive(Debug, Parser)]
pub struct Options {
    /// Run only the rows whose id contains one of these
    pub filters: Vec<String>,
    /// The section to measure, for a suite that has several
    #[arg(long)]
    pub section: Option<Section>,
    /// Interleave the contenders in short rounds instead of running criterion
    #[arg(long)]
    pub quick: bool,
    /// Time per row with --quick
    #[arg(long, default_value_t = 1.0)]
    pub seconds: f32,
    /// Time only the contenders whose label contains one of these, say for a profiler
    #[arg(long, value_delimiter = ',')]
    pub only: Vec<String>,
    /// Check that the contenders agree, and time nothing
    #[arg(long, conflicts_with = "quick")]
    pub check: bool,
    /// Replace the section in the manual, and its charts
    #[arg(long, conflicts_with_all = ["filters", "only", "check"])]
    pub publish: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    /// Reads the process's arguments.
    pub fn from_args() -> Self {
        Self::parse()
    }

    /// Whether the row with this id should run.
    pub fn wants(&self, id: &str) -> bool {
        selects(&self.filters, id)
    }

    pub(crate) fn times(&self, label: &str) -> bool {
        selects(&self.only, label)
    }
}

fn selects(patterns: &[String], text: &str) -> bool {
    patterns.is_empty() || patterns.iter().any(|pattern| text.contains(pattern))
}
