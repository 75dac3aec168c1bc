//! A scratch copy of the released commit, rewired to today's crates.

use crate::process::{self, cargo, output, root, target_dir};
use anyhow::{Context, Result, ensure};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The commit that users have.
pub const COMMIT: &str = "5ade4d5b76c12bf7ad62abd596d3b7c6957c9340";

/// The released files in a folder of their own, as version 0.0.0, so that cargo tells their crates
/// from today's.
pub struct Checkout(PathBuf);

impl Checkout {
    /// Unpacks the commit afresh, under `target/released`. Files keep the commit's date, edited or
    /// not, so cargo rebuilds only what today's crates have changed.
    pub fn new(name: &str) -> Result<Self> {
        let folder = target_dir().join("released").join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let archive = tempfile::NamedTempFile::new()?;
        let mut git = Command::new("git");
        git.current_dir(root()).args(["archive", COMMIT, "--output"]).arg(archive.path());
        process::run(&mut git).context("a shallow clone needs `git fetch --unshallow` first")?;
        process::run(Command::new("tar").arg("-xf").arg(archive.path()).current_dir(&folder))?;

        // Dependencies are already built in today's versions, and with today's profiles.
        fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        let checkout = Self(folder);
        checkout.replace("Cargo.toml", &profiles(&checkout.0)?, &profiles(root())?)?;
        let version = |number| format!("[workspace.package]\nversion = \"{number}\"");
        checkout.replace("Cargo.toml", &version("0.1.0"), &version("0.0.0"))?;
        Ok(checkout)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    /// Replaces text that the released `file` is known to hold.
    pub fn replace(&self, file: &str, old: &str, new: &str) -> Result<()> {
        let text = fs::read_to_string(self.path(file))?;
        ensure!(text.contains(old), "the released {file} lacks {old:?}");
        self.write(file, &text.replacen(old, new, 1))
    }

    pub fn append(&self, file: &str, text: &str) -> Result<()> {
        self.write(file, &(fs::read_to_string(self.path(file))? + text))
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        let (path, date) = (self.path(file), self.path("README.md").metadata()?.modified()?);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&path, text).with_context(|| format!("could not write {}", path.display()))?;
        Ok(fs::File::options().write(true).open(path)?.set_modified(date)?)
    }

    /// Makes `members` the workspace, beside a package that keeps dependencies from being rebuilt.
    pub fn set_members(&self, members: &[&str]) -> Result<()> {
        self.write("same-features/src/lib.rs", "")?;
        self.write("same-features/Cargo.toml", &same_features()?)?;
        let members = json!([members, &["same-features"]].concat()).to_string();
        self.replace("Cargo.toml", r#"["ecs-*", "demo-*", "benches", "xtask"]"#, &members)
    }

    /// A cargo command in this copy that shares the workspace's target folder.
    pub fn cargo(&self, args: &[&str]) -> Command {
        let mut command = cargo(args);
        command.current_dir(&self.0).env("CARGO_TARGET_DIR", target_dir());
        command
    }
}

/// The `path` key of a dependency on one of today's crates.
pub fn today(folder: impl AsRef<Path>) -> String {
    format!("path = {}", json!(root().join(folder)))
}

/// The `[profile]` tables, which end the manifest of a workspace.
fn profiles(workspace: &Path) -> Result<String> {
    let mut manifest = fs::read_to_string(workspace.join("Cargo.toml"))?;
    let start = manifest.find("[profile.").context("the workspace has no profiles")?;
    Ok(manifest.split_off(start))
}

/// The manifest of a package that wants each of today's direct dependencies with the features that
/// `cargo test --workspace` gives it. With any others, cargo would compile it a second time, along
/// with all that depends on it.
fn same_features() -> Result<String> {
    let mut tree =
        cargo(&["tree", "--workspace", "--exclude=ecs-macros", "--depth=1", "--no-dedupe"]);
    tree.args(["--edges=normal,dev,no-proc-macro", "--prefix=none", "--format={p} {f}"]);
    let tree = output(&mut tree)?;
    let mut dependencies = BTreeMap::<_, BTreeSet<_>>::new();
    // The workspace's own crates have their folder in parentheses.
    for line in tree.lines().filter(|line| !line.contains('(')) {
        let mut words = line.split([' ', ',']).filter(|word| !word.is_empty());
        if let (Some(name), Some(version)) = (words.next(), words.next()) {
            // A requirement may not name the build, which follows a plus sign.
            let version = version.split_once('+').map_or(version, |(number, _)| number);
            dependencies.entry((name, version.replacen('v', "=", 1))).or_default().extend(words);
        }
    }
    let mut manifest = String::from("[package]\nname = \"same-features\"\nedition = \"2024\"\n");
    for (index, ((name, version), features)) in dependencies.into_iter().enumerate() {
        manifest += &format!(
            "[dependencies.d{index}]\npackage = \"{name}\"\nversion = \"{version}\"\n\
             default-features = false\nfeatures = {}\n",
            json!(features)
        );
    }
    Ok(manifest)
}
