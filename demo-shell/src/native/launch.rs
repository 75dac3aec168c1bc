//! From flags to a finished run.

use super::{display, events, interrupt, outputs};
use crate::session::{Playback, Session};
use crate::window::{NewGame, Stage};
use crate::{Buttons, Flags, Game, Launch, Pilot, Settings, Summary};
use anyhow::{Context, Result};
use std::io::Write;
use std::process::ExitCode;

/// A finished run.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome<G> {
    /// The game, as the last tick left it.
    pub game: G,
    /// What [`start`] prints.
    pub summary: Summary,
}

/// The whole of a game's `main`, on a desktop or in a browser: plays as `settings` say, then
/// prints the summary or the error. `new_game` is called again for each replay that is dropped.
pub fn start<G: Game + 'static>(
    settings: Settings,
    new_game: impl FnMut(Launch<'_>) -> Result<G> + 'static,
) -> ExitCode {
    play_and_print(&settings, Box::new(new_game))
}

/// As [`start`], for a game that runs only on a desktop and can be built only once.
pub fn run<G: Game>(flags: &Flags, new_game: impl FnOnce(Launch<'_>) -> Result<G>) -> ExitCode {
    play_and_print(&flags.clone().into(), once(new_game))
}

/// Builds a game and plays it as `flags` say, then writes the replay and screenshot they ask for.
///
/// A process can open a window only once, so tests set [`Flags::headless`].
pub fn play<G: Game>(
    flags: &Flags,
    new_game: impl FnOnce(Launch<'_>) -> Result<G>,
) -> Result<Outcome<G>> {
    play_with(&flags.clone().into(), new_game)
}

/// As [`play`], with the settings for sound too.
pub fn play_with<G: Game>(
    settings: &Settings,
    new_game: impl FnOnce(Launch<'_>) -> Result<G>,
) -> Result<Outcome<G>> {
    play_any(settings, once(new_game))
}

fn once<'a, G>(new_game: impl FnOnce(Launch<'_>) -> Result<G> + 'a) -> NewGame<'a, G> {
    let mut new_game = Some(new_game);
    Box::new(move |launch| new_game.take().context("Play that replay with --replay")?(launch))
}

fn play_and_print<G: Game>(settings: &Settings, new_game: NewGame<'_, G>) -> ExitCode {
    let played = (interrupt::catch().context("cannot watch for Ctrl-C"))
        .and_then(|()| play_any(settings, new_game));
    let printed = played.and_then(|Outcome { summary, .. }| {
        let json = settings.flags.json;
        let line = if json { summary.to_json().to_string() } else { summary.to_string() };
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

fn play_any<G: Game>(settings: &Settings, mut new_game: NewGame<'_, G>) -> Result<Outcome<G>> {
    let flags = &settings.flags;
    let playback = flags.replay.as_deref().map(|path| {
        let bytes = std::fs::read(path).with_context(|| Playback::cannot_play(path))?;
        Playback::new::<G>(path, &bytes)
    });
    let playback = playback.transpose()?;
    outputs::check(settings)?;

    let display = if flags.headless { None } else { find_display(flags) };
    let pilot = match (&playback, &display) {
        (Some(_), _) => Pilot::Replay,
        _ if flags.autoplay => Pilot::Bot,
        (None, Some(_)) => Pilot::Human,
        (None, None) if flags.headless => Pilot::Nobody,
        (None, None) => Pilot::Bot,
    };
    let mut session = Session::start(settings, pilot, playback, &mut new_game)?;
    match display {
        Some(display) => session = events::show(display, Stage::new(session, new_game), settings)?,
        None => {
            let played = run_headless(&mut session, settings);
            // A run that failed still leaves its files, which show how far it got.
            played.and(outputs::save(settings, &mut session))?;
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
fn run_headless<G: Game>(session: &mut Session<G>, settings: &Settings) -> Result<()> {
    const LONGEST_GAME_SECONDS: u64 = 15 * 60;
    let is_replay = session.host.pilot() == Pilot::Replay;
    session.last_tick.get_or_insert(LONGEST_GAME_SECONDS * u64::from(G::TICKS_PER_SECOND));
    while !session.is_finished() && (is_replay || !session.game.is_over()) && !interrupt::happened()
    {
        session.tick(Buttons::NONE)?;
        if settings.sound.is_some() {
            session.listen();
        }
    }
    Ok(())
}
