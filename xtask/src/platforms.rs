//! `cargo xtask platforms`: runs on aarch64 under QEMU, and checks the builds for Windows and macOS.
//!
//! All of it builds from cold, so it is not part of `.ci/run`. `docs/platforms.md` has the results.

use crate::package::libraries;
use crate::process::{self, output, root, target_dir};
use crate::toolchain::Toolchain;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

const ARM: &str = "aarch64-unknown-linux-gnu";
const WINDOWS: &str = "x86_64-pc-windows-msvc";
const MACOS: &str = "aarch64-apple-darwin";

/// Pinball's stored replays, and the checksums on which they end on x86-64.
const REPLAYS: [(&str, &str); 2] =
    [("nova-v1.replay", "e1247f1a418a2442"), ("abyss-v1.replay", "71514195aad2eed5")];

#[derive(clap::Args)]
pub struct Args {
    /// What to do; everything, if none is given
    jobs: Vec<Job>,
    /// A toolchain with bin/cargo and bin/rustc, used if the default one lacks the targets
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Job {
    /// Run ecs-core's tests on aarch64, those that pin checksums among them
    ArmTests,
    /// Play pinball's stored replays on aarch64
    ArmReplays,
    /// Check the libraries and the demos for Windows
    Windows,
    /// Check the libraries for macOS
    Macos,
}

pub fn run(args: Args) -> Result<()> {
    let folder = args.toolchain.unwrap_or(target_dir().join("cross-toolchain"));
    let toolchain = Toolchain::with_targets(&[ARM, WINDOWS, MACOS], &folder)?;
    for job in if args.jobs.is_empty() { Job::value_variants() } else { &args.jobs } {
        match job {
            Job::ArmTests => arm_tests(&toolchain)?,
            Job::ArmReplays => arm_replays(&toolchain)?,
            Job::Windows => check(&toolchain, WINDOWS, &["demo-catch", "demo-pinball"])?,
            Job::Macos => check(&toolchain, MACOS, &[])?,
        }
    }
    Ok(())
}

fn cargo(toolchain: &Toolchain, verb: &str, target: &str) -> Result<Command> {
    let mut cargo = toolchain.tool("cargo")?;
    cargo.args([verb, "--quiet", "--target", target]);
    cargo.env("CARGO_TARGET_DIR", target_dir().join("platforms"));
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "0").env("CARGO_INCREMENTAL", "0");
    Ok(cargo)
}

/// A cargo that links for aarch64, and runs what it has built under QEMU.
fn cargo_on_arm(toolchain: &Toolchain, verb: &str) -> Result<Command> {
    let (linker, emulator) = ("aarch64-linux-gnu-gcc", "qemu-aarch64");
    for program in [linker, emulator] {
        output(Command::new(program).arg("--version"))
            .context("install qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross")?;
    }
    let mut cargo = cargo(toolchain, verb, ARM)?;
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker);
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", emulator);
    cargo.env("QEMU_LD_PREFIX", "/usr/aarch64-linux-gnu");
    Ok(cargo)
}

/// The tests of compile errors are left out, as they would only start this machine's compiler.
fn arm_tests(toolchain: &Toolchain) -> Result<()> {
    let tests = ["--package=ecs-core", "--tests", "--no-fail-fast", "--", "--skip=compile::"];
    process::run(cargo_on_arm(toolchain, "test")?.args(tests))?;
    println!("{ARM}: ecs-core's tests pass");
    Ok(())
}

fn arm_replays(toolchain: &Toolchain) -> Result<()> {
    for (file, checksum) in REPLAYS {
        let mut play = cargo_on_arm(toolchain, "run")?;
        play.args(["--package=demo-pinball", "--", "--headless", "--json", "--replay"]);
        let printed = output(play.arg(root().join("demo-pinball/tests/fixtures").join(file)))?;
        let summary: Value = serde_json::from_str(printed.lines().last().unwrap_or_default())
            .with_context(|| format!("pinball did not end with a JSON summary: {printed}"))?;
        ensure!(summary["checksum"] == checksum, "{file} must end on {checksum}: {summary}");
        println!("{ARM}: {file} ends on {checksum}, as on x86-64");
    }
    Ok(())
}

/// Checks the libraries, with all their features but the other versions of egui, and `programs`.
fn check(toolchain: &Toolchain, target: &str, programs: &[&str]) -> Result<()> {
    let mut check = cargo(toolchain, "check", target)?;
    for library in libraries()? {
        let features = library.features().into_iter().filter(|it| !it.starts_with("egui-"));
        check.args(features.map(|feature| format!("--features={}/{feature}", library.name)));
        check.arg(format!("--package={}", library.name));
    }
    process::run(check.args(programs.iter().map(|name| format!("--package={name}"))))?;
    println!("{target}: {} compile", [&["the libraries"], programs].concat().join(", "));
    Ok(())
}
