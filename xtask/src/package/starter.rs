//! Takes the starter out of the repository as the manual says, and plays a map of its own in a window.

use crate::process::{self, wait_until};
use crate::window::desktop::{Desktop, Quit};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;

const PROJECT: &str = "assets/game.tiled-project";

/// A tileset that states no size and has a colour key, above a background of another colour.
const MAP: &str = r##"<map width="2" height="1" tilewidth="16" tileheight="16" backgroundcolor="#000080">
<tileset firstgid="1" tilewidth="1" tileheight="1" tilerendersize="grid">
 <image source="tiles.bmp" trans="ff00ff"/>
</tileset>
<layer><data encoding="csv">1,2</data></layer>
</map>"##;
const KEY: u32 = 0xff00ff;
const TILE: u32 = 0x00ff00;
const BACKGROUND: u32 = 0x000080;

/// `outside` holds a copy of the repository, named `ecs`. `builds` is the target folder.
pub fn check(outside: &Path, builds: &Path) -> Result<()> {
    let game = outside.join("my-game");
    fs::rename(outside.join("ecs/docs/starter"), &game)?;
    let manifest = fs::read_to_string(game.join("Cargo.toml"))?;
    fs::write(game.join("Cargo.toml"), manifest + "\n[lints.rust]\nwarnings = \"deny\"\n")?;
    for step in ["fmt --check", "build --quiet", "test --quiet"] {
        let mut cargo = Command::new("cargo");
        cargo.args(step.split(' ')).current_dir(&game).env("CARGO_TARGET_DIR", builds);
        // Clippy then lints while it builds. `cargo clippy` would go through every dependency again.
        process::run(cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver"))?;
    }
    println!("The starter builds outside the checkout, and passes rustfmt, clippy and its tests.");

    let project = fs::read(game.join(PROJECT))?;
    play(&builds.join("debug/starter"), &game).context("the starter failed in a window")?;
    ensure!(fs::read(game.join(PROJECT))? == project, "run the starter, and commit its {PROJECT}");
    Ok(())
}

/// The camera follows the player, so the tile moves on screen as the player walks.
fn play(program: &Path, game: &Path) -> Result<()> {
    fs::write(game.join("own.tmx"), MAP)?;
    fs::write(game.join("tiles.bmp"), bitmap([KEY, TILE]))?;
    let desktop = Desktop::start()?;
    let window = desktop.open(Command::new(program).arg("own.tmx").current_dir(game))?;
    let find = |colour| anyhow::Ok(desktop.picture()?.centre_of(colour));
    wait_until("the starter draws a map that it is given", || Ok(find(TILE)?.is_some()))?;
    ensure!(find(KEY)?.is_none(), "the colour key is drawn");

    desktop.xdotool(&["key", "F5"])?;
    wait_until("F5 saves", || Ok(game.join("own.save").exists()))?;
    let saved = find(TILE)?.context("the tile has gone")?;
    // The firefly covers a part of the tile, and never the same part.
    let is_near = |pixels| anyhow::Ok(find(TILE)?.is_some_and(|x| x.abs_diff(saved) <= pixels));
    desktop.xdotool(&["keydown", "Left"])?;
    wait_until("Left walks", || Ok(!is_near(40)?))?;
    desktop.xdotool(&["keyup", "Left", "key", "F9"])?;
    wait_until("F9 loads", || is_near(4))?;

    let is_covered = || anyhow::Ok(desktop.picture()?.pixel(40, 100) != BACKGROUND);
    wait_until("the background shows", || Ok(!is_covered()?))?;
    desktop.xdotool(&["key", "F1"])?;
    wait_until("F1 opens the inspector", is_covered)?;
    window.quit(Quit::Escape).map(drop)
}

/// A BMP file of two `0xRRGGBB` pixels, side by side.
fn bitmap(pixels: [u32; 2]) -> Vec<u8> {
    let (file_size, pixels_start, header_size, one_plane_of_32_bits) = (62, 54, 40, 32 << 16 | 1);
    let header = [file_size, 0, pixels_start, header_size, 2, 1, one_plane_of_32_bits];
    let words = header.into_iter().chain([0; 6]).chain(pixels);
    b"BM".iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect()
}
