//! A workload with its contenders, before and after it is timed.

use bench_peers::Entry;

/// This library's name in every table.
pub const OURS: &str = "ecs-core";
/// Its name when the world is `#[compactable]`. It runs beside [`OURS`], and is never its rival.
pub const COMPACTABLE: &str = "compactable";

/// One workload.
pub struct Row {
    /// What filters match: lower case with hyphens.
    pub id: String,
    /// What tables show.
    pub title: String,
    /// The contender whose time is divided by that of the fastest other.
    pub subject: &'static str,
    /// What the row should reach.
    pub targets: Vec<Target>,
    /// The contenders.
    pub entries: Vec<Entry>,
}

/// The highest acceptable ratio of one contender's time to that of the fastest of some others.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Whose time is divided.
    pub subject: &'static str,
    /// By whose. If there are none, by the row's rival's.
    pub against: &'static [&'static str],
    /// The limit.
    pub ratio: f64,
}

impl Row {
    /// A row about this library, with no target.
    pub fn new(id: impl Into<String>, title: impl Into<String>, entries: Vec<Entry>) -> Self {
        Self { id: id.into(), title: title.into(), subject: OURS, targets: Vec::new(), entries }
    }

    /// Makes another contender the subject.
    pub fn about(self, subject: &'static str) -> Self {
        Self { subject, ..self }
    }

    /// Adds a target for the subject against its rival.
    pub fn target(mut self, ratio: f64) -> Self {
        self.targets.push(Target { subject: self.subject, against: &[], ratio });
        self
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

    /// The fastest contender other than the subject and a compactable world.
    pub fn rival(&self) -> Option<Timing> {
        self.fastest(|timing| ![self.row.subject, COMPACTABLE].contains(&timing.name))
    }

    /// A contender's time over the rival's.
    pub fn ratio(&self, name: &str) -> Option<f64> {
        Some(self.best(name)?.nanos / self.rival()?.nanos)
    }

    /// The ratio that a target limits, and the contender that it divides by.
    pub fn reached(&self, target: &Target) -> Option<(f64, Timing)> {
        let rival = match target.against {
            [] => self.rival(),
            names => self.fastest(|timing| names.contains(&timing.name)),
        }?;
        Some((self.best(target.subject)?.nanos / rival.nanos, rival))
    }

    fn fastest(&self, keep: impl FnMut(&Timing) -> bool) -> Option<Timing> {
        self.timings.iter().copied().filter(keep).min_by(|a, b| a.nanos.total_cmp(&b.nanos))
    }
}
