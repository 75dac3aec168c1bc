//! A workload with its contenders, before and after it is timed.

use bench_peers::Entry;

/// This library's name in every table.
pub const OURS: &str = "ecs-core";

/// One workload.
pub struct Row {
    /// What filters match: lower case with hyphens.
    pub id: String,
    /// What tables show.
    pub title: String,
    /// The contender whose time is divided by that of the fastest other.
    pub subject: &'static str,
    /// The highest acceptable ratio.
    pub target: Option<f64>,
    /// The contenders.
    pub entries: Vec<Entry>,
}

impl Row {
    /// A row about this library, with no target.
    pub fn new(id: impl Into<String>, title: impl Into<String>, entries: Vec<Entry>) -> Self {
        Self { id: id.into(), title: title.into(), subject: OURS, target: None, entries }
    }
}

/// How long one step of one contender takes.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The library or layout.
    pub name: &'static str,
    /// Which of its entries this was.
    pub idiom: &'static str,
    /// Nanoseconds.
    pub nanos: f64,
}

pub(crate) fn label(name: &str, idiom: &str) -> String {
    if idiom.is_empty() { name.into() } else { format!("{name} ({idiom})") }
}

impl Timing {
    /// The name, with the idiom if there is one.
    pub fn label(&self) -> String {
        label(self.name, self.idiom)
    }
}

/// A row and its timings.
pub struct Measured {
    /// The workload.
    pub row: Row,
    /// One timing for each entry that ran.
    pub timings: Vec<Timing>,
}

impl Measured {
    /// The best of a contender's idioms.
    pub fn best(&self, name: &str) -> Option<Timing> {
        self.fastest(|timing| timing.name == name)
    }

    /// The fastest contender other than the subject.
    pub fn rival(&self) -> Option<Timing> {
        self.fastest(|timing| timing.name != self.row.subject)
    }

    /// The subject's time over the rival's.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.best(self.row.subject)?.nanos / self.rival()?.nanos)
    }

    fn fastest(&self, keep: impl FnMut(&Timing) -> bool) -> Option<Timing> {
        self.timings.iter().copied().filter(keep).min_by(|a, b| a.nanos.total_cmp(&b.nanos))
    }
}
