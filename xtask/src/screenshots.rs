//! `cargo xtask screenshots`: lets each game's bot play for a while, and saves the last frame.

use crate::process;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    /// Redraw only this game's picture
    game: Option<Demo>,
}

/// One of the demo games.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Demo {
    Catch,
    Pinball,
}

impl Demo {
    /// Just `only`, or else every game.
    pub fn selected(only: Option<Self>) -> Vec<Self> {
        only.map_or(vec![Self::Catch, Self::Pinball], |game| vec![game])
    }

    pub fn name(self) -> &'static str {
        &self.package()["demo-".len()..]
    }

    pub fn package(self) -> &'static str {
        match self {
            Self::Catch => "demo-catch",
            Self::Pinball => "demo-pinball",
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    std::fs::create_dir_all(process::root().join("docs/images"))?;
    for game in Demo::selected(args.game) {
        let (file, seed, ticks) = match game {
            Demo::Catch => ("docs/images/catch.png", "1", "2215"),
            Demo::Pinball => ("docs/images/pinball.png", "1", "1500"),
        };
        let mut play = process::cargo(&["run", "--quiet", "--package", game.package(), "--"]);
        play.args(["--headless", "--autoplay", "--seed", seed, "--ticks", ticks]);
        process::run(play.args(["--screenshot", file]))?;
        println!("Wrote {file}");
    }
    Ok(())
}
