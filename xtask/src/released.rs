//! `cargo xtask released`: programs written against the released commit still build and pass.

mod checkout;

use crate::process::{self, root, target_dir};
use anyhow::{Context, Result};
use checkout::{Checkout, today};
use clap::ValueEnum;
use std::fs;
use std::process::Command;
use std::time::Instant;

const GAMES: [&str; 2] = ["demo-catch", "demo-pinball"];

#[derive(clap::Args)]
pub struct Args {
    /// Run only these checks
    checks: Vec<Check>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Check {
    /// The released games, examples and manual, with their tests, on today's libraries and shell
    Libraries,
    /// The released programs, tests and pages that call the games, on today's games
    Games,
    /// A user's game, if ../shared/survivors is there
    Survivors,
}

pub fn run(args: Args) -> Result<()> {
    for check in if args.checks.is_empty() { Check::value_variants() } else { &args.checks } {
        let start = Instant::now();
        let outcome = match check {
            Check::Libraries => libraries(),
            Check::Games => games(),
            Check::Survivors => survivors(),
        };
        outcome.with_context(|| format!("the {check:?} check of released programs failed"))?;
        println!("{check:?}: done in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn libraries() -> Result<()> {
    let old = on_todays_libraries("libraries")?;
    old.set_members(&["demo-*"])?;
    reexport(&old, "demo-shell")?;
    // Enough to play its tests' games, and quicker to build.
    old.replace("Cargo.toml", "demo-pinball.opt-level = 2", "demo-pinball.opt-level = 1")?;

    // What the released libraries built and ran for themselves.
    old.append("demo-manual/Cargo.toml", LIBRARY_EXAMPLES)?;
    old.append("demo-manual/src/lib.rs", &doctests(&["ecs-tiled/README.md", "docs/tiled.md"]))?;
    process::run(&mut old.cargo(&["test", "--quiet", "--workspace", "--no-fail-fast"]))
}

const LIBRARY_EXAMPLES: &str = r#"
ecs-tiled.workspace = true
fastrand.workspace = true
ggrs = { version = "0.13", default-features = false }
tempfile.workspace = true

[[example]]
name = "released-rollback"
path = "../ecs-core/examples/rollback/main.rs"
test = true
harness = false

[[example]]
name = "released-dump"
path = "../ecs-tiled/examples/dump.rs"
"#;

/// The games' tests are only built. They compare the games with the released tables and Tiled
/// project, which a game may outgrow, and today's tests play the stored replays and saves.
fn games() -> Result<()> {
    let old = on_todays_libraries("games")?;
    old.set_members(&GAMES)?;
    old.replace("Cargo.toml", "demo-pinball.opt-level = 2\n", "")?;
    GAMES.into_iter().try_for_each(|game| reexport(&old, game))?;
    old.append("demo-catch/src/lib.rs", &doctests(&["docs/tutorial.md", "docs/demos.md"]))?;
    old.append("demo-pinball/src/lib.rs", &doctests(&["docs/pinball.md"]))?;
    process::run(&mut old.cargo(&["build", "--quiet", "--workspace", "--all-targets"]))?;
    process::run(&mut old.cargo(&["test", "--quiet", "--workspace", "--doc"]))
}

fn survivors() -> Result<()> {
    let check = root().join("../shared/survivors/check");
    if !check.is_file() {
        println!("Survivors: skipped, as there is no {}", check.display());
        return Ok(());
    }
    // With the workspace's versions and profile, it finds most of its dependencies built.
    let folder = target_dir().join("released/survivors");
    fs::create_dir_all(&folder)?;
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let debug = "CARGO_PROFILE_DEV_DEBUG";
    process::run(
        Command::new("bash")
            .args([&check, root(), &folder])
            .env("CARGO_TARGET_DIR", target_dir())
            .env(debug, std::env::var_os(debug).unwrap_or("line-tables-only".into())),
    )
}

/// `cargo bench` for the suite that times today's `ecs-core` against the released one. No manifest
/// in the workspace can depend on the latter, so this makes a package that does.
pub fn cargo_bench() -> Result<Command> {
    let old = Checkout::new("bench")?;
    old.set_members(&["compare"])?;
    old.replace("Cargo.toml", ", version = \"=0.1.0\"", "")?;
    let [core, benches, peers] = ["ecs-core", "benches", "benches/peers"].map(today);
    let manifest = format!(
        r#"
        [package]
        name = "compare"
        edition = "2024"

        [dependencies]
        anyhow.workspace = true
        baseline = {{ package = "ecs-core", path = "../ecs-core", features = ["serde"] }}
        bench-peers = {{ {peers} }}
        benches = {{ {benches} }}
        ecs-core = {{ {core}, features = ["serde"] }}

        [[bench]]
        name = "compare"
        harness = false
        "#
    );
    old.write("compare/Cargo.toml", &manifest)?;
    let suite = root().join("benches/suites/released/compare/mod.rs");
    let main = format!("#[path = {suite:?}] mod compare; use baseline; use compare::main;");
    old.write("compare/benches/compare.rs", &main)?;
    Ok(old.cargo(&["bench", "--package=compare", "--bench=compare"]))
}

fn on_todays_libraries(name: &str) -> Result<Checkout> {
    let old = Checkout::new(name)?;
    for library in ["ecs-core", "ecs-tiled"] {
        let released = format!("path = \"{library}\", version = \"0.1.0\"");
        old.replace("Cargo.toml", &released, &today(library))?;
    }
    // With the same features in each check, the libraries are built once for all of them.
    old.replace("Cargo.toml", "ecs-core = { ", "ecs-core = { features = [\"rayon\"], ")?;
    old.replace("Cargo.toml", "path = \"demo-shell\"", &today("demo-shell"))?;
    Ok(old)
}

/// Swaps a released crate's library for today's, and leaves it its programs and tests.
fn reexport(old: &Checkout, name: &str) -> Result<()> {
    let dependency = format!("\n[dependencies.today]\npackage = \"{name}\"\n{}\n", today(name));
    old.append(&format!("{name}/Cargo.toml"), &dependency)?;
    old.write(&format!("{name}/src/lib.rs"), "//! Today's library.\npub use today::*;\n")
}

/// Lines for a crate's `lib.rs` that run the snippets of these pages.
fn doctests(pages: &[&str]) -> String {
    let item = |(index, page)| {
        format!("#[cfg(doctest)]\n#[doc = include_str!(\"../../{page}\")]\nstruct Page{index};\n")
    };
    pages.iter().enumerate().map(item).collect()
}
