//! `cargo xtask portability`: every feature combination, a program without `std`, and WebAssembly.
//!
//! The programs are in `xtask/probes`. Each prints how one seeded simulation ends, and all must agree.

use crate::package::libraries;
use crate::process::{self, cargo, output, root, target_dir};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const WASM: &str = "wasm32-unknown-unknown";

#[derive(clap::Args)]
pub struct Args {
    /// A toolchain with bin/cargo and bin/rustc, used if the default one lacks wasm32-unknown-unknown
    #[arg(long, value_name = "DIR")]
    wasm_toolchain: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let wasm_toolchain = Toolchain::with_wasm(args.wasm_toolchain.as_deref())?;
    output(Command::new("node").arg("--version")).context("the WebAssembly check needs Node.js")?;

    build_every_feature_combination()?;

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

fn build_every_feature_combination() -> Result<()> {
    for library in libraries()? {
        let features = library.features();
        for subset in 0..1_u32 << features.len() {
            let chosen = features.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
            let chosen = chosen.map(|(_, &feature)| feature).collect::<Vec<_>>().join(",");
            process::run(
                cargo(&["rustc", "--quiet", "--lib", "--package", library.name])
                    .args(["--no-default-features", "--features", &chosen])
                    .args(["--", "--deny", "warnings"]),
            )?;
            println!("{} [{chosen}]: builds with no warnings", library.name);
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
    let cargo = || Toolchain::Default.cargo_in_probes();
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
    let mut cargo = Toolchain::Default.cargo_in_probes()?;
    output(cargo.args(["run", "--quiet", "--release", "--bin", name, "--features", features]))
}

fn run_wasm_probe(toolchain: &Toolchain) -> Result<String> {
    let build = ["build", "--quiet", "--release", "--bin=wasm", "--all-features", "--target", WASM];
    process::run(toolchain.cargo_in_probes()?.args(build))?;
    let module = probe_target_dir().join(WASM).join("release/wasm.wasm");
    output(Command::new("node").arg(probes().join("run.mjs")).arg(module))
}

enum Toolchain {
    Default,
    /// The folder that holds `cargo` and `rustc`.
    In(PathBuf),
}

impl Toolchain {
    fn with_wasm(fallback: Option<&Path>) -> Result<Self> {
        if Self::Default.has_wasm()? {
            return Ok(Self::Default);
        }
        let folder = fallback.with_context(|| {
            format!("Rust lacks {WASM}: run `rustup target add {WASM}`, or pass --wasm-toolchain")
        })?;
        let toolchain = Self::In(std::path::absolute(folder)?.join("bin"));
        ensure!(toolchain.has_wasm()?, "the toolchain in {} lacks {WASM}", folder.display());
        Ok(toolchain)
    }

    fn has_wasm(&self) -> Result<bool> {
        let folder = output(self.tool("rustc")?.args(["--print=target-libdir", "--target", WASM]))?;
        Ok(Path::new(folder.trim()).is_dir())
    }

    fn tool(&self, name: &str) -> Result<Command> {
        let Self::In(bin) = self else { return Ok(Command::new(name)) };
        // First on the path, so that its cargo finds its own rustc and linker.
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)))?;
        let mut command = Command::new(bin.join(name));
        command.env("PATH", path).env_remove("RUSTC");
        Ok(command)
    }

    fn cargo_in_probes(&self) -> Result<Command> {
        let mut command = self.tool("cargo")?;
        command.current_dir(probes()).env("CARGO_TARGET_DIR", probe_target_dir());
        Ok(command)
    }
}
