//! What there is to draw.

use super::prompts::Prompts;
use crate::World;
use crate::arcade::Mode;
use crate::layout::Layout;
use crate::storage::HighScore;
use crate::table::Gallery;

/// All that a frame shows.
pub(crate) struct Scene<'a> {
    pub world: &'a World,
    pub mode: Mode,
    /// Changes whenever the world becomes another game, perhaps on another table.
    pub edition: u32,
    pub gallery: &'a Gallery,
    pub layout: Layout,
    pub prompts: Prompts,
    /// How much of the rewind is there, from 0 to 1.
    pub rewindable: f32,
    pub high_scores: &'a [HighScore],
    /// Which of them was just set.
    pub rank: Option<usize>,
    /// Whether a high score could not be written.
    pub has_unwritten: bool,
    pub notice: Option<&'a Notice>,
}

/// A sign that stands over the table in place of the game's own.
pub(crate) struct Notice {
    pub heading: &'static str,
    pub text: String,
}
