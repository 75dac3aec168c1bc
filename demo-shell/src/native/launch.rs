//! From flags to a finished run.

use super::{display, events, interrupt, outputs};
use crate::session::{Playback, Session};
use crate::window::{NewGame, Stage};
use crate::{Buttons, Flags, Game, Launch, Pilot, Summary};
use anyhow::{Context, Result};
use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

/// A finished run.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome<G> {
    /// The game, as the last tick left it.
    pub game: G,
    /// What [`start`] prints.
    pub summary: Summary,
}

/// The whole of a game's `main`, on a desktop or in a browser: plays as `flags` say, then prints
/// the summary or the error. `new_game` is called again for each replay that is dropped.
pub fn start<G: Game + 'static>(
    flags: Flags,
    new_game: impl FnMut(Launch<'_>) -> Result<G> + 'static,
) -> ExitCode {
    let played = (interrupt::catch().context("cannot watch for Ctrl-C"))
        .and_then(|()| run(&flags, Box::new(new_game)));
    let printed = played.and_then(|Outcome { summary, .. }| {
        let line = if flags.json { summary.to_json().to_string() } else { summary.to_string() };
        writeln!(std::io::stdout(), "{line}").context("cannot print the summary")
    });
    match printed {
        Ok(()) if interrupt::happened() => interrupt::STATUS.into(),
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Builds a game and plays it as `flags` say, then writes the files that they ask for.
///
/// A process can open a window only once, so tests set [`Flags::headless`].
pub fn play<G: Game>(
    flags: &Flags,
    new_game: impl FnOnce(Launch<'_>) -> Result<G>,
) -> Result<Outcome<G>> {
    let mut new_game = Some(new_game);
    run(flags, Box::new(|it| new_game.take().context("Play that replay with --replay")?(it)))
}

fn run<G: Game>(flags: &Flags, mut new_game: NewGame<'_, G>) -> Result<Outcome<G>> {
    let playback = flags.replay.as_deref().map(|path| {
        let bytes = std::fs::read(path).with_context(|| Playback::cannot_play(path))?;
        Playback::new::<G>(path, &bytes)
    });
    let playback = playback.transpose()?;
    outputs::check(flags)?;

    let display = if flags.headless { None } else { find_display(flags) };
    let pilot = match (&playback, &display) {
        (Some(_), _) => Pilot::Replay,
        _ if flags.autoplay => Pilot::Bot,
        (None, Some(_)) => Pilot::Human,
        (None, None) if flags.headless => Pilot::Nobody,
        (None, None) => Pilot::Bot,
    };
    let mut session = Session::start(flags, pilot, playback, &mut new_game)?;
    outputs::check_sources(flags, &session.game.source_files())?;
    match display {
        Some(display) => session = events::show(display, Stage::new(session, new_game), flags)?,
        None => {
            let played = run_headless(&mut session, flags).and_then(|()| session.game.finish());
            // A run that failed still leaves its files, which show how far it got.
            played.and(outputs::save(flags, &mut session))?;
        }
    }
    Ok(Outcome { summary: session.summary(), game: session.game })
}

fn find_display(flags: &Flags) -> Option<display::Display> {
    let display = display::connect();
    if let Err(reason) = &display {
        let what = if flags.replay.is_some() { "the replay" } else { "one autoplay game" };
        eprintln!("No display ({reason}): playing {what} headless.");
    }
    display.ok()
}

/// Plays as fast as it can: a replay to its end, anything else until the game is over.
fn run_headless<G: Game>(session: &mut Session<G>, flags: &Flags) -> Result<()> {
    const LONGEST_GAME_SECONDS: u64 = 15 * 60;
    let is_replay = session.host.pilot() == Pilot::Replay;
    session.last_tick.get_or_insert(LONGEST_GAME_SECONDS * u64::from(G::TICKS_PER_SECOND));
    while !session.is_finished() && (is_replay || !session.game.is_over()) && !interrupt::happened()
    {
        if !session.game.is_ready()? {
            std::thread::sleep(Duration::from_millis(1));
            continue;
        }
        session.tick(Buttons::NONE)?;
        if flags.sound.is_some() {
            session.listen();
        }
    }
    Ok(())
}
