//! `cargo xtask tiled`: checks exported types, cells and pictures against the real editor.
//!
//! The checks are the ignored tests in `ecs-tiled/tests/it`. CI leaves them out, since the
//! editor's version moves. They compare:
//!
//! - the Rust defaults of a test world with what Tiled resolves for bare objects;
//! - the cells of a collection of public maps, if that is present, with Tiled's own export;
//! - pictures drawn from our quads with `tmxrasterizer`'s, on 12 grids in all five orientations. Every
//!   pixel must match, except 0.1% along the edges of hexagonal tiles that are turned by 60 degrees.

use crate::process::{self, cargo, root, target_dir};
use anyhow::{Context, Result, ensure};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

#[derive(clap::Args)]
pub struct Args {
    /// The executable of Tiled 1.12 or later, with tmxrasterizer beside it. Without it, one is
    /// fetched into the target folder
    editor: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let editor = match args.editor {
        // The tests run in other folders. A bare name is left for the search path.
        Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
        Some(name) => name,
        None => fetch()?,
    };
    let version = process::output(Command::new(&editor).arg("--version"))?;
    let mut tests =
        cargo(&["test", "-p", "ecs-tiled", "--test", "it", "--", "--ignored", "--nocapture"]);
    let rasterizer = editor.with_file_name(format!("tmxrasterizer{EXE_SUFFIX}"));
    process::run(tests.env("TILED", &editor).env("TMXRASTERIZER", rasterizer))?;
    println!("{} agrees with the exported types, the cells and the pictures", version.trim());
    Ok(())
}

fn fetch() -> Result<PathBuf> {
    let folder = target_dir().join("tiled");
    let editor = folder.join("tiled");
    if !editor.exists() {
        let script = root().join("../shared/tools/get-tiled");
        ensure!(
            script.exists(),
            "no editor to check against; name one: cargo xtask tiled PATH/TO/tiled"
        );
        process::run(Command::new(script).arg(&folder)).context("could not fetch Tiled")?;
    }
    // The script leaves a wrapper for the editor alone. A copy keeps its permission to run.
    let rasterizer = folder.join("tmxrasterizer");
    fs::copy(&editor, &rasterizer)?;
    fs::write(
        rasterizer,
        fs::read_to_string(&editor)?.replace("bin/tiled ", "bin/tmxrasterizer "),
    )?;
    Ok(editor)
}
