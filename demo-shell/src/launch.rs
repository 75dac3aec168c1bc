//! From flags to a finished run.

use crate::file::check_writable;
use crate::session::{Playback, Session};
use crate::{Canvas, Flags, Game, Launch, Pilot, Summary, window, write_atomically};
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

/// A finished run.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome<G> {
    /// The game, as the last tick left it.
    pub game: G,
    /// What [`run`] prints.
    pub summary: Summary,
}

/// The whole of a game's `main`: [`play`]s, then prints the summary or the error.
pub fn run<G: Game>(flags: &Flags, new_game: impl FnOnce(Launch<'_>) -> Result<G>) -> ExitCode {
    let printed = play(flags, new_game).and_then(|Outcome { summary, .. }| {
        let line = if flags.json { summary.to_json().to_string() } else { summary.to_string() };
        writeln!(std::io::stdout(), "{line}").context("cannot print the summary")
    });
    match printed {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Builds a game and plays it as `flags` say, then writes the replay and screenshot they ask for.
///
/// A process can open a window only once, so tests set [`Flags::headless`].
pub fn play<G: Game>(
    flags: &Flags,
    new_game: impl FnOnce(Launch<'_>) -> Result<G>,
) -> Result<Outcome<G>> {
    let playback = flags.replay.as_deref().map(Playback::open::<G>).transpose()?;
    check_outputs(flags)?;

    let display = if flags.headless { None } else { find_display(flags) };
    let pilot = match (&playback, &display) {
        (Some(_), _) => Pilot::Replay,
        _ if flags.autoplay => Pilot::Bot,
        (None, Some(_)) => Pilot::Human,
        (None, None) if flags.headless => Pilot::Nobody,
        (None, None) => Pilot::Bot,
    };
    let mut session = Session::start(flags, pilot, playback, new_game)?;
    let played = match display {
        Some(display) => window::show(display, &mut session),
        None => session.run_headless(),
    };
    // A run that failed still leaves its files, which show how far it got.
    let saved = save_outputs(flags, &mut session);
    played.and(saved)?;
    Ok(Outcome { summary: session.summary(), game: session.game })
}

fn find_display(flags: &Flags) -> Option<window::Display> {
    let display = window::connect();
    if let Err(reason) = &display {
        let what = if flags.replay.is_some() { "the replay" } else { "one autoplay game" };
        eprintln!("No display ({reason}): playing {what} headless.");
    }
    display.ok()
}

/// Finds a mistyped path before the game is played, not after.
fn check_outputs(flags: &Flags) -> Result<()> {
    for path in [&flags.record, &flags.screenshot].into_iter().flatten() {
        check_writable(path).with_context(|| cannot_write(path))?;
    }
    if let Some(screenshot) = &flags.screenshot {
        let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let mut replays = [&flags.record, &flags.replay].into_iter().flatten();
        ensure!(
            replays.all(|replay| resolve(replay) != resolve(screenshot)),
            "the screenshot would overwrite the replay {}",
            screenshot.display()
        );
    }
    Ok(())
}

fn save_outputs<G: Game>(flags: &Flags, session: &mut Session<G>) -> Result<()> {
    if let (Some(path), Some(recording)) = (&flags.record, &session.recording) {
        write_atomically(path, &recording.to_bytes()).with_context(|| cannot_write(path))?;
    }
    if let Some(path) = &flags.screenshot {
        let png = Canvas::screenshot(&mut session.game).encode_png()?;
        write_atomically(path, &png).with_context(|| cannot_write(path))?;
    }
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
