//! `cargo xtask bench`: runs the suites in `benches/` with the build flags that each section needs.

use crate::process::{cargo, run as run_command, target_dir};
use anyhow::Result;
use clap::ValueEnum;
use std::process::Command;
use std::time::Instant;

/// Keeps glibc from handing freed memory back to the kernel. Whether it does depends on what ran
/// before, and the page faults that follow would swamp the spawning workloads.
const PINNED_ALLOCATOR: &str =
    "glibc.malloc.trim_threshold=4294967296:glibc.malloc.mmap_threshold=33554432";

#[derive(clap::Args)]
pub struct Args {
    /// Run only the rows whose id contains one of these
    filters: Vec<String>,
    /// Add the other libraries. With --quick or a filter, run their table alone
    #[arg(long)]
    peers: bool,
    /// Run these sections instead
    #[arg(long, value_delimiter = ',')]
    section: Vec<Section>,
    /// Run every section of the manual, with the other libraries
    #[arg(long, conflicts_with_all = ["section", "filters"])]
    all: bool,
    /// Interleave the contenders in short rounds instead of running criterion
    #[arg(long)]
    quick: bool,
    /// Time per row with --quick [default: 1]
    #[arg(long, requires = "quick")]
    seconds: Option<f32>,
    /// Time only the contenders whose label contains one of these, say for a profiler
    #[arg(long, value_name = "A,B")]
    only: Option<String>,
    /// Check that the contenders agree, and time nothing
    #[arg(long, conflicts_with = "quick")]
    check: bool,
    /// Build the suites, and run nothing
    #[arg(long)]
    no_run: bool,
    /// Write the tables and charts into docs/
    #[arg(long, conflicts_with_all = ["filters", "only", "check"])]
    publish: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Section {
    /// Struct of arrays against array of structs
    Layouts,
    /// The other libraries, with default release flags (hecs alone without --peers)
    Peers,
    /// The same with `-C target-cpu=native`
    Native,
    /// Iteration in a debug build
    Debug,
    /// Iteration in a world with holes
    Aged,
    /// Propagating, spawning and reparenting trees
    Relations,
    /// What `compact()` costs
    Compaction,
    /// Costs that must not grow with the size of a world or its number of kinds
    Cliffs,
    /// Threads, unused features and snapshots
    Features,
    /// Resident memory with many rare components
    Memory,
    /// Build times
    Builds,
    /// Small games, beside the other libraries
    Small,
    /// Named queries, sorting and `Via`
    Queries,
    /// Lookup by value, and kinds from data
    Indexes,
    /// What an `#[incremental]` world saves and costs
    Incremental,
    /// Saving and loading
    Saves,
    /// Template files, edits and copies whose cost must not grow too fast
    Data,
}

impl Section {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn suite(self) -> String {
        match self {
            Self::Native | Self::Debug | Self::Aged | Self::Compaction => Self::Peers.name(),
            _ => self.name(),
        }
    }
}

impl Args {
    fn sections(&self) -> Vec<Section> {
        let every = Section::value_variants().iter().copied();
        match self {
            Self { all: true, .. } => every.collect(),
            Self { section, .. } if !section.is_empty() => section.clone(),
            Self { peers: false, .. } => vec![Section::Layouts],
            _ if self.quick || !self.filters.is_empty() => vec![Section::Peers],
            _ => vec![Section::Layouts, Section::Peers],
        }
    }

    /// `cargo bench` for the section's suite, without the suite's own arguments.
    fn cargo_bench(&self, section: Section) -> Command {
        let mut command = cargo(&["bench", "--package", "benches", "--bench", &section.suite()]);
        if self.peers || self.all {
            command.args(["--features", "peers"]);
        }
        match section {
            Section::Debug => command.args(["--profile", "dev"]),
            // In a directory of its own, so that neither set of flags makes the other rebuild.
            Section::Native => command
                .env("RUSTFLAGS", "-C target-cpu=native")
                .env("CFLAGS", "-march=native")
                .arg("--target-dir")
                .arg(target_dir().join("native")),
            _ => &mut command,
        };
        command
    }

    fn suite_arguments(&self, section: Section) -> Vec<String> {
        let flags = [("--quick", self.quick), ("--check", self.check), ("--publish", self.publish)];
        let mut arguments = vec![format!("--section={}", section.name())];
        arguments.extend(flags.iter().filter(|(_, on)| *on).map(|(flag, _)| flag.to_string()));
        arguments.extend(self.seconds.map(|seconds| format!("--seconds={seconds}")));
        arguments.extend(self.only.iter().map(|only| format!("--only={only}")));
        arguments.extend(self.filters.iter().cloned());
        arguments
    }
}

pub fn run(args: Args) -> Result<()> {
    let sections = args.sections();
    // Build everything first, so that a compile error does not come minutes into a run.
    for &section in &sections {
        run_command(args.cargo_bench(section).arg("--no-run"))?;
    }
    if args.no_run {
        return Ok(());
    }
    let mut durations = Vec::new();
    for &section in &sections {
        let start = Instant::now();
        let mut command = args.cargo_bench(section);
        command.args(["--quiet", "--"]).args(args.suite_arguments(section));
        run_command(command.env("GLIBC_TUNABLES", PINNED_ALLOCATOR))?;
        durations.push(format!("{} {} s", section.name(), start.elapsed().as_secs()));
    }
    if sections.len() > 1 && !args.check {
        for name in sections.iter().map(|section| section.name()) {
            let report = std::fs::read_to_string(target_dir().join(format!("bench/{name}.md")))?;
            print!("\n## {name}\n\n{report}");
        }
        println!("The charts are in {}", target_dir().join("bench/charts").display());
    }
    println!("Took: {}", durations.join(", "));
    Ok(())
}
