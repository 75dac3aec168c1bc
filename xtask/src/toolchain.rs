//! A Rust toolchain that can build for WebAssembly.

use crate::process::{self, output, root, target_dir};
use anyhow::{Context, Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const WASM: &str = "wasm32-unknown-unknown";
/// The version to take from conda-forge, where Rust's own installer cannot add the target.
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
    /// Finds one, or else installs it with rustup or, failing that, micromamba.
    pub fn with_wasm(args: &WasmArgs) -> Result<Self> {
        if Self::Default.has_wasm()? {
            return Ok(Self::Default);
        }
        let folder = args.wasm_toolchain.clone().unwrap_or(target_dir().join("wasm-toolchain"));
        if !folder.exists() {
            println!("Installing {WASM}");
            if process::run(Command::new("rustup").args(["target", "add", WASM])).is_ok() {
                return Ok(Self::Default);
            }
            install_from_conda(&folder).with_context(|| {
                format!("Rust lacks {WASM}, and rustup cannot add it: pass --wasm-toolchain")
            })?;
        }
        let toolchain = Self::In(std::path::absolute(&folder)?.join("bin"));
        ensure!(toolchain.has_wasm()?, "the toolchain in {} lacks {WASM}", folder.display());
        Ok(toolchain)
    }

    fn has_wasm(&self) -> Result<bool> {
        let folder = output(self.tool("rustc")?.args(["--print=target-libdir", "--target", WASM]))?;
        Ok(Path::new(folder.trim()).is_dir())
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

fn install_from_conda(folder: &Path) -> Result<()> {
    let packages = ["rust", &format!("rust-std-{WASM}")].map(|it| format!("{it}={CONDA_VERSION}"));
    let create = ["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"];
    process::run(Command::new("micromamba").args(create).arg(folder).args(packages))
}
