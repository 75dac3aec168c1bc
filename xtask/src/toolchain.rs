//! A Rust toolchain that can build for other targets.

use crate::process::{self, output, root, target_dir};
use anyhow::{Context, Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const WASM: &str = "wasm32-unknown-unknown";
/// The version to take from conda-forge, where Rust's own installer cannot add a target.
const CONDA_VERSION: &str = "1.96.0";

#[derive(clap::Args)]
pub struct WasmArgs {
    /// A toolchain with bin/cargo and bin/rustc, used if the default one lacks wasm32-unknown-unknown
    #[arg(long, value_name = "DIR")]
    wasm_toolchain: Option<PathBuf>,
}

pub enum Toolchain {
    Default,
    /// The folder that holds `cargo` and `rustc`.
    In(PathBuf),
}

impl Toolchain {
    /// One that can build for WebAssembly.
    pub fn with_wasm(args: &WasmArgs) -> Result<Self> {
        let folder = args.wasm_toolchain.clone().unwrap_or(target_dir().join("wasm-toolchain"));
        Self::with_targets(&[WASM], &folder)
    }

    /// The default toolchain if it has the targets, or else the one in `folder`. If there is none, this
    /// adds them with rustup or, failing that, installs a toolchain there with micromamba.
    pub fn with_targets(targets: &[&str], folder: &Path) -> Result<Self> {
        if Self::Default.has(targets)? {
            return Ok(Self::Default);
        }
        let names = targets.join(", ");
        if !folder.exists() {
            println!("Installing {names}");
            if process::run(Command::new("rustup").args(["target", "add"]).args(targets)).is_ok() {
                return Ok(Self::Default);
            }
            install_from_conda(targets, folder).with_context(|| {
                format!("rustup cannot add {names}: put a toolchain in {}", folder.display())
            })?;
        }
        let toolchain = Self::In(std::path::absolute(folder)?.join("bin"));
        ensure!(toolchain.has(targets)?, "the toolchain in {} lacks {names}", folder.display());
        Ok(toolchain)
    }

    fn has(&self, targets: &[&str]) -> Result<bool> {
        for target in targets {
            let print = ["--print=target-libdir", "--target", target];
            if !Path::new(output(self.tool("rustc")?.args(print))?.trim()).is_dir() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// One of its programs, to start in the workspace root.
    pub fn tool(&self, name: &str) -> Result<Command> {
        let mut command = Command::new(name);
        if let Self::In(bin) = self {
            // First on the path, so that its cargo finds its own rustc and linker.
            let path = env::var_os("PATH").unwrap_or_default();
            let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)))?;
            command = Command::new(bin.join(name));
            command.env("PATH", path).env_remove("RUSTC");
        }
        command.current_dir(root());
        Ok(command)
    }
}

fn install_from_conda(targets: &[&str], folder: &Path) -> Result<()> {
    let libraries = targets.iter().map(|target| format!("rust-std-{target}"));
    let packages = libraries.chain(["rust".into()]).map(|it| format!("{it}={CONDA_VERSION}"));
    let create = ["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"];
    process::run(Command::new("micromamba").args(create).arg(folder).args(packages))
}
