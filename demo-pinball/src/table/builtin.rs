//! The tables that are built into the program.

use std::path::Path;

use ecs_tiled::Source;

use crate::World;

/// A table that comes with the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Builtin {
    /// Fast and flowing, with two orbits and a ramp
    #[default]
    Nova,
    /// Slow and strange, with a third flipper, a moving target and a whirlpool
    Abyss,
}

/// A map in `tables/`, and its templates in the folder of the same name.
macro_rules! embed {
    ($table:literal: $($template:literal),*) => {
        Source::embedded(concat!($table, ".tmx"), include_bytes!(concat!("../../tables/", $table, ".tmx")))
        $(.with_file(
            concat!($table, "/", $template, ".tx"),
            include_bytes!(concat!("../../tables/", $table, "/", $template, ".tx")),
        ))*
    };
}

impl Builtin {
    pub(crate) const TITLES: [&str; 2] = ["Nova", "Abyss"];

    /// The table's title.
    pub(crate) fn title(self) -> &'static str {
        Self::TITLES[self as usize]
    }

    /// The table, before the first ball.
    pub fn load(self) -> World {
        let source = match self {
            Self::Nova => embed!("nova": "arrow", "bumper", "drop-target", "fuel-target", "lamp",
                "lane-guide", "lane-switch", "post", "top-lane"),
            Self::Abyss => {
                embed!("abyss": "arrow", "jellyfish", "lamp", "lane-guide", "lane-switch",
                "plank", "post", "top-lane")
            }
        };
        match super::load(source, Path::new("built-in table")) {
            Ok(loaded) => loaded.world,
            Err(error) => panic!("{self:?} was built in broken:\n{error}"),
        }
    }
}
