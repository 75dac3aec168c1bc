//! The command line that every game shares.

use std::path::PathBuf;

// A game with flags of its own takes these in with `#[command(flatten)]`.
/// The shell's flags.
#[derive(Clone, Debug, Default, clap::Parser)]
#[command(about = None, long_about = None)]
pub struct Flags {
    /// Seed the game's randomness [default: a random seed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Let the bot play
    #[arg(long, conflicts_with = "replay")]
    pub autoplay: bool,
    /// Open no window, run at full speed, and stop at game over
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Save a replay of this run
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play a replay, with its own seed and length
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Save a picture of the last frame
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Print the summary as one line of JSON, last
    #[arg(long)]
    pub json: bool,
    /// Save the sound of this run
    #[arg(long, value_name = "FILE.wav")]
    pub sound: Option<PathBuf>,
    /// Start with the sound off
    #[arg(long)]
    pub mute: bool,
    /// Start on the full screen
    #[arg(long, conflicts_with = "headless")]
    pub fullscreen: bool,
}
