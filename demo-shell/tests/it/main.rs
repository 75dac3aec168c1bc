//! The shell, driven by a toy game.

mod drawing;
mod files;
mod replays;
mod runs;
mod toy;
