//! Builds the site: the pages in `demo-shell/site`, and each game as WebAssembly.

use super::index;
use crate::process::{self, cargo, root, target_dir};
use crate::screenshots::Demo;
use crate::toolchain::{Toolchain, WASM};
use anyhow::{Context, Result};
use flate2::{Compression, read::GzEncoder};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// What both games' pages load.
const COMMON: [&str; 3] = ["load.js", "page.js", "style.css"];

pub fn folder() -> PathBuf {
    target_dir().join("web")
}

pub fn build_games(toolchain: &Toolchain) -> Result<()> {
    let games = Demo::selected(None);
    let build_dir = target_dir().join("web-build");
    let mut build = toolchain.tool("cargo")?;
    build.args(["build", "--bins", "--profile", "web", "--target", WASM]);
    build.args(games.iter().flat_map(|game| ["--package", game.package()]));
    // The rasteriser has vector code for WebAssembly. The physics stays scalar, so checksums hold.
    build.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-Ctarget-feature=+simd128");
    process::run(build.env("CARGO_TARGET_DIR", &build_dir))?;

    for game in games {
        let module = build_dir.join(WASM).join("web").join(game.package()).with_extension("wasm");
        let mut bind =
            cargo(&["run", "--quiet", "--package=xtask", "--bin=bind", "--features=bind"]);
        process::run(bind.arg(module).arg(folder().join(game.name())))?;
    }
    Ok(())
}

/// Puts the pages around the games that have been built.
pub fn write_pages() -> Result<()> {
    let (pages, site) = (root().join("demo-shell/site"), folder());
    for file in COMMON {
        copy(&pages.join(file), &site.join(file))?;
    }
    let readme = fs::read_to_string(root().join("README.md"))?;
    let page = index::fill(&fs::read_to_string(pages.join("index.html"))?, &readme)?;
    fs::write(site.join("index.html"), page)?;

    for game in Demo::selected(None) {
        let (name, picture) = (game.name(), format!("{}.png", game.name()));
        copy(&root().join("docs/images").join(&picture), &site.join(&picture))?;
        let module = site.join(name).join("game_bg.wasm").metadata();
        let bytes = module.with_context(|| format!("{name} has not been built"))?.len();
        let title = name[..1].to_uppercase() + &name[1..];
        let page = fs::read_to_string(pages.join("game.html"))?;
        let page = page.replace("{title}", &title).replace("{bytes}", &bytes.to_string());
        fs::write(site.join(name).join("index.html"), page)?;
        println!("{name}: {:.2} MB with gzip", download_size(game)? as f64 / 1e6);
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}

/// The bytes that a first visit to a game fetches, from a server that uses gzip.
pub fn download_size(game: Demo) -> Result<u64> {
    let own =
        ["index.html", "game.js", "game_bg.wasm"].map(|it| folder().join(game.name()).join(it));
    let gzipped = |path: PathBuf| {
        let file =
            fs::File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(io::copy(&mut GzEncoder::new(file, Compression::default()), &mut io::sink())?)
    };
    own.into_iter().chain(COMMON.map(|file| folder().join(file))).map(gzipped).sum()
}
