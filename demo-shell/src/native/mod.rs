//! The shell as a program on a desktop: a command line, files and a window.

mod blit;
mod display;
mod drops;
mod events;
mod interrupt;
mod launch;
mod outputs;
pub mod store;

pub use launch::{Outcome, play, start};

use arboard::Clipboard;
use std::cell::RefCell;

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

pub fn can_fill_screen() -> bool {
    true
}

/// Puts `text` on the system's clipboard.
pub fn copy(text: &str) {
    thread_local! {
        /// Under X11 the text is on offer only for as long as this lives.
        static CLIPBOARD: RefCell<Result<Clipboard, arboard::Error>> = Clipboard::new().into();
    }
    CLIPBOARD.with_borrow_mut(|clipboard| {
        let clipboard = clipboard.as_mut().map_err(|error| error.to_string());
        let copied = clipboard.and_then(|it| it.set_text(text).map_err(|error| error.to_string()));
        copied.unwrap_or_else(|error| eprintln!("Cannot copy ({error})."));
    });
}
