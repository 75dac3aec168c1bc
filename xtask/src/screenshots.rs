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

    /// Lets the bot play with no window, and returns the summary.
    pub fn bot_summary(self, flags: &[&str]) -> Result<serde_json::Value> {
        let mut play = process::cargo(&["run", "--quiet", "--package", self.package(), "--"]);
        play.args(["--headless", "--autoplay", "--json"]).args(flags);
        Ok(serde_json::from_str(&process::output(&mut play)?)?)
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
        let pictures: &[(&str, &[&str])] = match game {
            Demo::Catch => &[("docs/images/catch.png", &["--ticks=2215"])],
            Demo::Pinball => &[
                ("docs/images/pinball.png", &["--ticks=1500"]),
                (
                    "docs/images/pinball-starter.png",
                    &["--ticks=700", "--table=demo-pinball/tables/starter.tmx"],
                ),
            ],
        };
        for &(file, flags) in pictures {
            game.bot_summary(&[flags, &["--seed=1", "--screenshot", file]].concat())?;
            println!("Wrote {file}");
        }
    }
    Ok(())
}
