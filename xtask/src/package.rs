//! `cargo xtask package`: packages the libraries, then uses the project as a stranger would, from a
//! folder outside the checkout.

mod starter;

use crate::process::{self, cargo, output, root, target_dir};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const LIBRARIES: [&str; 5] = ["ecs-macros", "ecs-core", "ecs-tiled", "ecs-inspector", "ecs-net"];
/// Not all features, since each version of egui takes minutes to build.
const FEATURES: &str = "ecs-core/serde,ecs-core/rayon,ecs-net/replication,ecs-net/rollback";
const DEMOS: [&str; 2] = ["demo-catch", "demo-pinball"];
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

#[derive(clap::Args)]
pub struct Args {
    /// Also install both demos from a git URL and play them, which takes a release build
    #[arg(long)]
    demos: bool,
}

pub fn run(args: Args) -> Result<()> {
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    ensure!(!outside.starts_with(root()), "the temporary folder must be outside the checkout");

    let patch = package_and_build(&outside.join("packages"))?;
    run_readme_example(&outside.join("from-packages"), &format!("ecs-core = \"*\"\n\n{patch}"))?;
    println!("The README's example runs against the packaged crates.");

    let url = commit_tracked_files()?;
    let from_git = format!("ecs-core = {{ git = {} }}\n", json!(url));
    run_readme_example(&outside.join("from-git"), &from_git)?;
    println!("The README's example runs against a git URL.");

    copy_tracked_files(&outside.join("ecs"))?;
    starter::check(outside, &builds())?;

    if args.demos {
        DEMOS.into_iter().try_for_each(|demo| install_and_play(demo, &url, outside))?;
    }
    Ok(())
}

/// Packages the libraries, unpacks them in `folder` and builds them there. They name each other by
/// version, so this returns the `[patch]` section that stands in for the registry.
///
/// Cargo's own verification is not used: it caches a sibling package by version, and so builds against
/// the old code once that has changed.
fn package_and_build(folder: &Path) -> Result<String> {
    let libraries = libraries()?;
    libraries.iter().try_for_each(Library::check_metadata)?;
    let mut package = cargo(&["package", "--quiet", "--allow-dirty", "--no-verify"]);
    package.args(LIBRARIES.map(|name| format!("--package={name}")));
    process::run(package.env("CARGO_TARGET_DIR", builds()))?;

    fs::create_dir(folder)?;
    let mut patch = String::from("[patch.crates-io]\n");
    for library in &libraries {
        patch += &format!("{} = {{ path = {} }}\n", library.name, json!(library.unpack(folder)?));
    }
    let workspace = "[workspace]\nresolver = \"3\"\nmembers = [\"ecs-*\"]";
    fs::write(folder.join("Cargo.toml"), format!("{workspace}\n\n{patch}"))?;
    process::run(cargo_in(folder).args(["build", "--quiet", "--features", FEATURES]))?;
    println!("The libraries package, and their packages build.");
    Ok(patch)
}

/// A crate that gets published.
pub struct Library {
    pub name: &'static str,
    /// Its entry in `cargo metadata`.
    metadata: Value,
}

/// The crates that get published.
pub fn libraries() -> Result<Vec<Library>> {
    let metadata = output(&mut cargo(&["metadata", "--no-deps", "--format-version=1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo listed no packages")?;
    let library = |name| {
        let found = packages.iter().find(|package| package["name"] == name);
        let metadata = found.with_context(|| format!("the workspace has no {name}"))?.clone();
        Ok(Library { name, metadata })
    };
    LIBRARIES.into_iter().map(library).collect()
}

impl Library {
    /// Its features, other than `default`.
    pub fn features(&self) -> Vec<&str> {
        let names = self.metadata["features"].as_object().into_iter().flat_map(|map| map.keys());
        names.map(String::as_str).filter(|&name| name != "default").collect()
    }

    fn check_metadata(&self) -> Result<()> {
        let Self { name, metadata } = self;
        for field in ["description", "readme", "keywords", "categories", "rust_version"] {
            let value = &metadata[field];
            ensure!(!value.is_null() && *value != json!([]), "{name}/Cargo.toml has no {field}");
        }
        let licence = "MIT OR Apache-2.0";
        ensure!(metadata["license"] == licence, "the licence of {name} is not {licence}");
        Ok(())
    }

    /// Unpacks its `.crate` file under `parent`, checks the licences in it, and returns the folder.
    fn unpack(&self, parent: &Path) -> Result<PathBuf> {
        let version = self.metadata["version"].as_str().context("a package has no version")?;
        let stem = format!("{}-{version}", self.name);
        let archive = builds().join(format!("package/{stem}.crate"));
        process::run(Command::new("tar").arg("-xzf").arg(archive).current_dir(parent))?;
        let folder = parent.join(stem);
        for licence in LICENCES {
            ensure!(
                fs::read(folder.join(licence)).ok() == Some(fs::read(root().join(licence))?),
                "copy {licence} into {}: its package lacks it, or has another text",
                self.name
            );
        }
        Ok(folder)
    }
}

/// One target folder for every build here, so that dependencies compile once.
fn builds() -> PathBuf {
    target_dir().join("outside")
}

fn cargo_in(folder: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(folder).env("CARGO_TARGET_DIR", builds());
    command
}

/// Makes a new project of the README's first Rust block, and runs it.
fn run_readme_example(project: &Path, dependencies: &str) -> Result<()> {
    let readme = fs::read_to_string(root().join("README.md"))?;
    let block = readme.lines().skip_while(|&line| line != "```rust").skip(1);
    let program = block.take_while(|&line| line != "```").collect::<Vec<_>>().join("\n");
    ensure!(program.contains("fn main"), "the README's first Rust block is not a whole program");

    fs::create_dir_all(project.join("src"))?;
    fs::write(project.join("src/main.rs"), format!("#![deny(warnings)]\n{program}"))?;
    let package = "[package]\nname = \"readme-example\"\nedition = \"2024\"";
    fs::write(project.join("Cargo.toml"), format!("{package}\n\n[dependencies]\n{dependencies}"))?;
    process::run(cargo_in(project).args(["run", "--quiet"]))
}

fn copy_tracked_files(folder: &Path) -> Result<()> {
    let tracked = output(Command::new("git").args(["ls-files", "-z"]).current_dir(root()))?;
    for file in tracked.split('\0').filter(|file| root().join(file).is_file()) {
        let copy = folder.join(file);
        fs::create_dir_all(copy.parent().unwrap_or(folder))?;
        fs::copy(root().join(file), copy).with_context(|| format!("could not copy {file}"))?;
    }
    Ok(())
}

/// Commits the tracked files, edits included, to a new repository, and returns its URL. The
/// checkout's own history would miss the edits, and may be too shallow to fetch from.
fn commit_tracked_files() -> Result<String> {
    let repository = builds().join("repository");
    if repository.exists() {
        fs::remove_dir_all(&repository)?;
    }
    copy_tracked_files(&repository)?;
    // With a fixed date the same files make the same commit, which cargo need not build again.
    let date = "2000-01-01T00:00:00Z";
    for step in ["init --quiet", "add --all --force", "commit --quiet --no-gpg-sign -m Snapshot"] {
        process::run(
            Command::new("git")
                .args(["-c", "user.name=xtask", "-c", "user.email="])
                .args(step.split(' '))
                .envs([("GIT_AUTHOR_DATE", date), ("GIT_COMMITTER_DATE", date)])
                .current_dir(&repository),
        )?;
    }
    Ok(format!("file://{}", repository.display()))
}

/// Installs a demo under `outside`, and lets its bot play in an empty folder with no display.
fn install_and_play(demo: &str, url: &str, outside: &Path) -> Result<()> {
    let (installed, folder) = (outside.join("installed"), outside.join(demo));
    process::run(
        cargo_in(outside)
            .args(["install", "--locked", "--git", url, demo, "--root"])
            .arg(&installed),
    )?;
    fs::create_dir(&folder)?;
    let printed = output(
        Command::new(installed.join("bin").join(demo))
            .args(["--headless", "--autoplay", "--seed=1", "--json", "--screenshot=end.png"])
            .current_dir(&folder)
            .env_clear()
            .env("HOME", &folder),
    )?;
    let summary: Value = serde_json::from_str(printed.lines().last().unwrap_or_default())
        .with_context(|| format!("{demo} did not end with a JSON summary: {printed}"))?;
    ensure!(summary["score"].as_u64() > Some(0), "the bot of {demo} did not score: {summary}");
    ensure!(folder.join("end.png").is_file(), "{demo} drew no screenshot");
    println!("{demo} installs and plays: {summary}");
    Ok(())
}
