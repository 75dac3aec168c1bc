//! The shell as a page in a browser.

mod events;
mod page;
mod screen;
pub mod store;

pub use page::{can_fill_screen, copy, prefers_touch};

use crate::session::Session;
use crate::window::Stage;
use crate::{Flags, Game, Launch, Pilot, address};
use anyhow::{Result, ensure};
use std::process::ExitCode;

/// Whether Escape can end the program.
pub const CAN_QUIT: bool = false;

/// Reads a game's flags from the page's address: `?seed=1&autoplay` means `--seed 1 --autoplay`.
/// A name that is no flag is ignored, and a bad value ends the program with a message.
pub fn parse_args<A: clap::Parser>() -> A {
    A::try_parse_from(address::command_line(&A::command(), page::query()))
        .unwrap_or_else(|error| wasm_bindgen::throw_str(&error.to_string()))
}

/// The whole of a game's `main`: starts it on the page, or shows why it cannot.
/// `new_game` is called again for each replay that is dropped.
pub fn start<G: Game + 'static>(
    flags: Flags,
    new_game: impl FnMut(Launch<'_>) -> Result<G> + 'static,
) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
    match launch(&flags, new_game) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            page::fail(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn launch<G: Game + 'static>(
    flags: &Flags,
    mut new_game: impl FnMut(Launch<'_>) -> Result<G> + 'static,
) -> Result<()> {
    let files = [&flags.record, &flags.replay, &flags.screenshot, &flags.sound];
    ensure!(files.iter().all(|file| file.is_none()), "a page has no files: drop a replay on it");
    let pilot = if flags.autoplay { Pilot::Bot } else { Pilot::Human };
    let session = Session::start(flags, pilot, None, &mut new_game)?;
    events::show(Stage::new(session, Box::new(new_game)), flags)
}

pub fn random_seed(below: u64) -> u64 {
    (js_sys::Math::random() * below as f64) as u64
}
