//! The last line of a run.

use crate::Value;
use std::fmt;

/// How a run ended. A replay gives the very same summary as the run that it recorded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// [`Game::NAME`](crate::Game::NAME).
    pub game: &'static str,
    /// The seed that the game started from.
    pub seed: u64,
    /// How many ticks ran.
    pub ticks: u64,
    /// [`Game::score`](crate::Game::score).
    pub score: u64,
    /// [`Game::is_over`](crate::Game::is_over).
    pub game_over: bool,
    /// [`Game::checksum`](crate::Game::checksum).
    pub checksum: u64,
    /// [`Game::details`](crate::Game::details).
    pub details: Vec<(&'static str, Value)>,
}

impl Summary {
    /// The object that `--json` prints. Its checksum is a string of 16 hex digits, because many
    /// JSON readers round large numbers.
    pub fn to_json(&self) -> Value {
        let common = [
            ("game", self.game.into()),
            ("seed", self.seed.into()),
            ("ticks", self.ticks.into()),
            ("score", self.score.into()),
            ("game_over", self.game_over.into()),
            ("checksum", format!("{:016x}", self.checksum).into()),
        ];
        self.details.iter().cloned().chain(common).collect()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, score, seed, .. } = self;
        let ending = if self.game_over { "Game over" } else { "Stopped" };
        write!(f, "{ending} after {ticks} ticks with score {score} (seed {seed}).")
    }
}
