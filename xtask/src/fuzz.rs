//! `cargo xtask fuzz`: runs the targets in `fuzz/` under AddressSanitizer, one at a time.

use crate::process::{self, cargo, root};
use anyhow::{Context, Result};
use clap::ValueEnum;
use std::fs;
use std::path::Path;

#[derive(clap::Args)]
pub struct Args {
    /// Run only this target
    target: Option<Target>,
    /// How long each target runs
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// Operations on a world, against a naive model
    World,
    /// Saves in postcard and JSON
    Saves,
    /// Saves with relations and rows, and scenes, with some bytes changed
    Damage,
    /// Replay files
    Replays,
    /// Tiled maps, templates, tilesets and projects
    Tiled,
    /// A server's packets, with some bytes changed, as a client reads them
    Client,
    /// A client's packets, with some bytes changed, as a server reads them
    Server,
}

/// A fixture to start from.
struct Seed {
    path: &'static str,
    /// Which of the input's files it is. The Tiled target takes several, with zero bytes between.
    place: usize,
}

impl Target {
    fn seeds(self) -> Vec<Seed> {
        let first = |path| Seed { path, place: 0 };
        match self {
            Self::World | Self::Damage | Self::Client | Self::Server => Vec::new(),
            Self::Saves => vec![
                first("ecs-core/tests/fixtures/version-1.postcard"),
                first("ecs-core/tests/fixtures/version-1.json"),
                first("ecs-core/tests/fixtures/version-3.save"),
                first("ecs-core/tests/fixtures/version-3.json"),
            ],
            Self::Replays => vec![
                first("demo-shell/tests/fixtures/format-1.replay"),
                first("demo-catch/tests/fixtures/revision-1.replay"),
            ],
            Self::Tiled => vec![
                first("ecs-tiled/tests/fixtures/format-1/level.tmx"),
                first("ecs-tiled/tests/fixtures/format-1/level.tmj"),
                first("ecs-tiled/tests/fixtures/tiles/layers.tmx"),
                first("ecs-tiled/tests/fixtures/tiles/layers.tmj"),
                first("ecs-tiled/tests/fixtures/tiles/layers-old.tmj"),
                first("ecs-tiled/tests/fixtures/tiles/all.world"),
                Seed { path: "ecs-tiled/tests/fixtures/format-1/parts/heavy.tj", place: 1 },
                Seed { path: "ecs-tiled/tests/fixtures/format-1/parts/things.tsx", place: 2 },
                Seed { path: "ecs-tiled/tests/fixtures/format-1/game.tiled-project", place: 3 },
            ],
        }
    }

    /// Inputs are small, so one large allocation is a finding.
    fn limits(self) -> &'static [&'static str] {
        match self {
            Self::World => &["-max_len=1024", "-len_control=0"],
            Self::Damage => &["-max_len=24", "-len_control=0", "-malloc_limit_mb=8"],
            Self::Client | Self::Server => &["-max_len=128", "-malloc_limit_mb=8"],
            Self::Saves | Self::Replays => &["-max_len=8192", "-malloc_limit_mb=8"],
            Self::Tiled => &["-max_len=32768", "-malloc_limit_mb=256"],
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    process::output(&mut cargo(&["+nightly", "fuzz", "--version"])).context(
        "fuzzing needs `rustup toolchain install nightly` and `cargo install --locked cargo-fuzz`",
    )?;
    let targets =
        if args.target.is_some() { args.target.as_slice() } else { Target::value_variants() };
    targets.iter().try_for_each(|&target| fuzz(target, args.seconds))
}

fn fuzz(target: Target, seconds: u32) -> Result<()> {
    let value = target.to_possible_value().expect("no target is hidden");
    let name = value.get_name();
    sow(&root().join("fuzz/corpus").join(name), &target.seeds())?;
    let mut command = cargo(&["+nightly", "fuzz", "run", "--sanitizer=address", name, "--"]);
    command.args(target.limits()).args(["-timeout=60", "-print_final_stats=1"]);
    process::run(command.arg(format!("-max_total_time={seconds}")))
        .with_context(|| format!("`{name}` failed; an input at fault is in fuzz/artifacts/{name}"))
}

fn sow(corpus: &Path, seeds: &[Seed]) -> Result<()> {
    fs::create_dir_all(corpus).with_context(|| format!("could not make {}", corpus.display()))?;
    for (index, Seed { path, place }) in seeds.iter().enumerate() {
        let bytes =
            fs::read(root().join(path)).with_context(|| format!("could not read {path}"))?;
        let file = corpus.join(format!("seed-{index}"));
        fs::write(&file, [vec![0; *place], bytes].concat())
            .with_context(|| format!("could not write {}", file.display()))?;
    }
    Ok(())
}
