//! `cargo xtask window`: plays the games in a real window, and checks what appears on the screen.

pub mod desktop;
mod sound;

use crate::process::{self, wait_until};
use crate::screenshots::Demo;
use anyhow::{Context, Result, bail, ensure};
use desktop::{Desktop, Quit, Running};
use serde_json::Value;
use sound::SoundServer;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// Check only this game
    game: Option<Demo>,
}

pub fn run(args: Args) -> Result<()> {
    for game in Demo::selected(args.game) {
        process::run(&mut process::cargo(&["build", "--quiet", "--package", game.package()]))?;
        let desktop = Desktop::start()?;
        let program = process::target_dir().join("debug").join(game.package());
        let checked = match game {
            Demo::Catch => check_catch(&desktop, &program),
            Demo::Pinball => check_pinball(&desktop, &program),
        };
        checked.with_context(|| format!("{} failed in a window", game.package()))?;
    }
    Ok(())
}

/// Every step waits for the picture that it expects, so a slow machine only takes longer.
fn check_catch(desktop: &Desktop, program: &Path) -> Result<()> {
    /// The colour of the player's overalls, which nothing else has.
    const OVERALLS: u32 = 0x3c80e0;
    let player = || anyhow::Ok(desktop.picture()?.centre_of(OVERALLS));
    let player_at = |x: usize| Ok(player()?.is_some_and(|found| found.abs_diff(x) <= 2));

    let speakers = SoundServer::start(desktop.folder())?;
    let game = Recorded::open(desktop, program)?;
    game.window.resize(640, 480)?;
    wait_until("the player stands in the middle lane", || player_at(2 * 160))?;

    // Space does nothing during a game, and starts another if this one is lost in the meantime.
    for (key, lane) in [("Left", 128), ("Right", 192), ("a", 128), ("d", 192)] {
        wait_until(&format!("{key} moves the player to x = {lane}"), || {
            let arrived = player_at(2 * lane)?;
            if !arrived {
                desktop.xdotool(&["key", "space", key])?;
            }
            Ok(arrived)
        })?;
    }

    desktop.xdotool(&["key", "p"])?;
    wait_until("P dims the picture", || Ok(player()?.is_none()))?;
    desktop.xdotool(&["key", "p"])?;
    wait_until("P resumes", || Ok(player()?.is_some()))?;

    wait_until("losing the focus pauses a game", || {
        desktop.xdotool(&["key", "F2", "Return", "sleep", "0.3"])?;
        game.window.look_away()?;
        Ok(player()?.is_none())
    })?;
    desktop.xdotool(&["key", "F2", "Return"])?;
    wait_until("F2 restarts from a pause", || player_at(2 * 160))?;

    // A new game has a jingle, so pressing R keeps the game from ever being quiet by itself.
    let loudest = |speakers: &SoundServer| {
        std::thread::scope(|scope| {
            let peak = scope.spawn(|| speakers.peak());
            desktop.xdotool(&["key", "--delay", "300", "r", "r", "r", "r", "r"])?;
            peak.join().expect("it does not panic")
        })
    };
    wait_until("sound reaches PulseAudio", || Ok(loudest(&speakers)? > 2000))?;
    drop(speakers);
    let speakers = SoundServer::start(desktop.folder())?;
    wait_until("sound comes back after its server restarts", || Ok(loudest(&speakers)? > 2000))?;
    desktop.xdotool(&["key", "m"])?;
    wait_until("M mutes", || Ok(loudest(&speakers)? == 0))?;

    game.window.resize(1200, 480)?;
    wait_until("a wide window keeps the aspect", || {
        let picture = desktop.picture()?;
        let lit = |x| picture.pixel(x, 240) != 0;
        Ok([279, 280, 919, 920].map(lit) == [false, true, true, false])
    })?;
    game.quit(Quit::CtrlC).map(drop)
}

/// Knows nothing of the table's art, so it cannot wait for a given picture. If the machine is too
/// slow for one attempt, the next allows three times as long.
fn check_pinball(desktop: &Desktop, program: &Path) -> Result<()> {
    const SIZE: (u32, u32) = (410, 400);
    let lower_quarter = || {
        let picture = desktop.picture()?;
        let (width, height) = (SIZE.0 as usize, SIZE.1 as usize);
        let rows = (height * 3 / 4..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        anyhow::Ok(rows.map(|(x, y)| picture.pixel(x, y)).collect::<Vec<_>>())
    };

    for beat in [400, 1200, 3600, 10_800].map(Duration::from_millis) {
        let hold =
            |action, key, beats| desktop.xdotool(&[action, key]).map(|()| sleep(beat * beats));
        let game = Recorded::open(desktop, program)?;
        game.window.resize(SIZE.0, SIZE.1)?;
        wait_until("the table is drawn", || Ok(lower_quarter()?.iter().any(|&pixel| pixel != 0)))?;
        hold("key", "Return", 2)?;

        let mut looks = Vec::new();
        for action in ["keydown", "keyup"].repeat(4) {
            hold(action, "Left", 1)?;
            looks.push(lower_quarter()?);
        }
        let flipped = pixels_that_follow(&looks);

        hold("keydown", "space", 3)?;
        hold("keyup", "space", 12)?;
        let score =
            game.quit(Quit::Escape)?["score"].as_u64().context("the summary has no score")?;
        println!("Left moved {flipped} pixels, and the ball that Space launched scored {score}");
        if flipped >= FLIPPER_PIXELS && score > 0 {
            return Ok(());
        }
    }
    bail!("Left raises no flipper, or Space launches no ball")
}

/// The fewest pixels that raising a flipper changes.
pub const FLIPPER_PIXELS: usize = 100;

/// How many pixels alternate through `looks`, which were taken with a key down and up in turn.
/// Lamps blink on their own; only a flipper changes each time that the key does.
pub fn pixels_that_follow(looks: &[Vec<u32>]) -> usize {
    let follows = |&i: &usize| {
        looks[0][i] != looks[1][i] && looks.windows(3).all(|three| three[0][i] == three[2][i])
    };
    (0..looks[0].len()).filter(follows).count()
}

/// A game in a window, with `--record` on.
struct Recorded<'a> {
    window: Running<'a>,
    program: &'a Path,
    replay: PathBuf,
}

impl<'a> Recorded<'a> {
    fn open(desktop: &'a Desktop, program: &'a Path) -> Result<Self> {
        let replay = desktop.folder().join("window.replay");
        let mut command = Command::new(program);
        command.args(["--seed", "1", "--json", "--record"]).arg(&replay);
        Ok(Self { window: desktop.open(&mut command)?, program, replay })
    }

    /// Ends the game, checks that the replay gives the same summary, and returns that.
    fn quit(self, how: Quit) -> Result<Value> {
        let played = self.window.quit(how)?;
        let mut replay = Command::new(self.program);
        let replayed =
            process::output(replay.args(["--headless", "--json", "--replay"]).arg(&self.replay))?;
        ensure!(played == replayed, "the window printed {played}but its replay printed {replayed}");
        println!("ok: the replay gives the same summary, {}", played.trim_end());
        serde_json::from_str(&played).context("the summary is not JSON")
    }
}
