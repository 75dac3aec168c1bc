//! The shell, driven by a toy game.

mod drawing;
mod files;
mod fonts;
mod replays;
mod runs;
mod toy;
