//! `cargo xtask portability`: every feature combination, a program without `std`, and WebAssembly.
//!
//! The programs are in `xtask/probes`. Each prints how one seeded simulation ends, and all must agree.

use crate::package::libraries;
use crate::process::{self, cargo, output, root, target_dir};
use crate::toolchain::{Toolchain, WASM, WasmArgs};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    wasm: WasmArgs,
}

pub fn run(args: Args) -> Result<()> {
    let wasm_toolchain = Toolchain::with_wasm(&args.wasm)?;
    output(Command::new("node").arg("--version")).context("the WebAssembly check needs Node.js")?;

    check_every_feature_combination()?;

    // The probes get the versions that the workspace is tested with.
    fs::copy(root().join("Cargo.lock"), probes().join("Cargo.lock"))
        .context("could not copy Cargo.lock to the probes")?;
    lint_probes()?;

    let native = run_probe("native", "std,serde")?;
    print!("{native}");
    let results: Vec<_> = native.lines().filter_map(|line| Some(line.split_once(':')?.1)).collect();
    ensure!(
        results.len() > 2 && results.iter().collect::<HashSet<_>>().len() == results.len(),
        "the report does not depend on the seed, so agreeing with it would prove nothing"
    );

    if cfg!(unix) {
        let unsaved: String =
            native.split_inclusive('\n').filter(|line| !line.contains("checksum")).collect();
        agree("no_std", &run_probe("bare", "")?, &unsaved)?;
        agree("no_std with serde", &run_probe("bare", "serde")?, &native)?;
    } else {
        println!("no_std: skipped, as the program needs a Unix C library");
    }
    agree("WebAssembly under Node", &run_wasm_probe(&wasm_toolchain)?, &native)
}

fn agree(platform: &str, report: &str, native: &str) -> Result<()> {
    ensure!(report == native, "{platform} printed\n{report}but the native build printed\n{native}");
    println!("{platform}: the same as the native build");
    Ok(())
}

/// Each version of egui has a test of its own, so here the inspector keeps to the default one.
fn check_every_feature_combination() -> Result<()> {
    for library in libraries()? {
        let (eguis, features): (Vec<_>, Vec<_>) =
            library.features().into_iter().partition(|feature| feature.starts_with("egui-"));
        let egui = eguis.into_iter().find(|&feature| feature == "egui-0.33");
        for subset in 0..1_u32 << features.len() {
            let chosen = features.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
            let chosen = chosen.map(|(_, &it)| it).chain(egui).collect::<Vec<_>>().join(",");
            process::run(
                cargo(&["rustc", "--quiet", "--profile=check", "--lib", "--package", library.name])
                    .args(["--no-default-features", "--features", &chosen])
                    .args(["--", "--deny", "warnings"]),
            )?;
            println!("{} [{chosen}]: compiles with no warnings", library.name);
        }
    }
    Ok(())
}

fn probes() -> PathBuf {
    root().join("xtask/probes")
}

fn probe_target_dir() -> PathBuf {
    target_dir().join("probes")
}

/// The workspace's own `cargo fmt` and `cargo clippy` do not reach the probes.
fn lint_probes() -> Result<()> {
    let cargo = || cargo_in_probes(&Toolchain::Default);
    process::run(cargo()?.args(["fmt", "--check"]))?;
    for targets in
        ["--bin=bare", "--bin=bare --features=serde", "--bin=native --bin=wasm --all-features"]
    {
        process::run(
            cargo()?
                .args(["clippy", "--quiet", "--release"])
                .args(targets.split(' '))
                .args(["--", "--deny", "warnings"]),
        )?;
    }
    Ok(())
}

fn run_probe(name: &str, features: &str) -> Result<String> {
    let mut cargo = cargo_in_probes(&Toolchain::Default)?;
    output(cargo.args(["run", "--quiet", "--release", "--bin", name, "--features", features]))
}

fn run_wasm_probe(toolchain: &Toolchain) -> Result<String> {
    let build = ["build", "--quiet", "--release", "--bin=wasm", "--all-features", "--target", WASM];
    process::run(cargo_in_probes(toolchain)?.args(build))?;
    let module = probe_target_dir().join(WASM).join("release/wasm.wasm");
    output(Command::new("node").arg(probes().join("run.mjs")).arg(module))
}

fn cargo_in_probes(toolchain: &Toolchain) -> Result<Command> {
    let mut command = toolchain.tool("cargo")?;
    command.current_dir(probes()).env("CARGO_TARGET_DIR", probe_target_dir());
    Ok(command)
}
