//! The shell as a program on a desktop: a command line, files and a window.

mod blit;
mod display;
mod drops;
mod events;
mod interrupt;
mod launch;
mod outputs;
pub mod store;

pub use launch::{Outcome, play, play_with, run, start};

/// Whether Escape can end the program.
pub const CAN_QUIT: bool = true;

/// Reads a game's flags from the command line. In a browser they come from the page's address:
/// `?seed=1&autoplay` means `--seed 1 --autoplay`. A bad flag ends the program with a message.
pub fn parse_args<A: clap::Parser>() -> A {
    A::parse()
}

pub fn random_seed(below: u64) -> u64 {
    fastrand::u64(..below)
}

/// Whether to expect fingers before one has landed.
pub fn prefers_touch() -> bool {
    false
}
