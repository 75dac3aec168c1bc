//! What a game gives the shell, and what it is told at the start.

use crate::{Button, Buttons, Canvas, DroppedFile, Host, Input, Key, Sounds, Summary, Value};
use std::path::PathBuf;

/// A game that the shell can show, record and replay.
///
/// Only [`tick`](Self::tick) may change the state that [`checksum`](Self::checksum) covers, unless
/// [`Host::replace_state`] has allowed it.
pub trait Game {
    /// Names the game in replays and summaries. It never changes.
    const NAME: &str;
    /// The window's title.
    const TITLE: &str;
    /// The picture's width and height in logical units, unless [`size_for`](Self::size_for) differs.
    const SIZE: (u32, u32);
    /// How the picture grows with the window.
    const STYLE: Style;
    /// The keys that hold each button. The shell keeps Escape, P and Pause for itself.
    const CONTROLS: &[(Key, Button)];
    /// The keys that [`event`](Self::event) uses and that a browser would otherwise act on, such
    /// as F5. With Ctrl, Alt or Cmd they are still the browser's.
    const OTHER_KEYS: &[Key] = &[];
    /// How often [`tick`](Self::tick) runs.
    const TICKS_PER_SECOND: u32 = 60;
    /// Raise this whenever the same buttons would give other checksums. If the rules changed too,
    /// keep the old ones for an older [`Launch::revision`], so that old replays play on.
    const REVISION: u32 = 1;
    /// The oldest revision whose replays still give their recorded checksums, and are held to them.
    const CHECKSUMS_SINCE: u32 = Self::REVISION;
    /// The button that starts a new game from anywhere. F2 presses it, and ends a pause. While a
    /// game [is in play](Self::is_in_play), F2 and a [`touch`](Self::touch) of it ask first.
    const RESTART: Option<Button> = None;
    /// Whether F1 opens [`panel`](Self::panel).
    const HAS_PANEL: bool = false;
    /// Whether someone elsewhere plays too. Then nothing pauses or slows the ticks, and drops and
    /// [`Host::replace_state`] are refused.
    const IS_SHARED: bool = false;

    /// Whether the tick that is due can run, as it cannot while another player lags. If not, it is
    /// neither counted nor recorded, and frames go on. An error ends the run.
    fn is_ready(&mut self) -> anyhow::Result<bool> {
        Ok(true)
    }

    /// Advances the game by one fixed step.
    fn tick(&mut self, input: Input);

    /// The buttons that the bot holds for the next tick, given the `last` tick's input.
    /// A replay does not run the bot, so the checksum must not cover the bot's memory.
    fn autoplay(&mut self, last: Input) -> Buttons;

    /// The buttons held in a headless run with no bot: just enough to get the game under way.
    fn unattended(&mut self, _last: Input) -> Buttons {
        Buttons::NONE
    }

    /// The picture's size in logical units, for a room of this many points (CSS pixels, on a page).
    /// A window asks before each frame, and the answer is the next [`Canvas::size`].
    fn size_for(&self, _room: (f32, f32)) -> (u32, u32) {
        Self::SIZE
    }

    /// Paints the whole canvas. The receiver is mutable only for the sake of caches.
    fn draw(&mut self, canvas: &mut Canvas);

    /// The current score.
    fn score(&self) -> u64;

    /// Whether a game has been played to its end.
    fn is_over(&self) -> bool;

    /// A hash of the simulation's state, the same on every platform.
    fn checksum(&self) -> u64;

    /// More fields for the summary.
    fn details(&self) -> Vec<(&'static str, Value)> {
        Vec::new()
    }

    /// Has the last word on a summary.
    fn amend(&self, _summary: &mut Summary) {}

    /// Runs once as a run on a desktop ends, before its screenshot and its summary.
    fn finish(&mut self) -> anyhow::Result<()> {
        Ok(())
    }

    /// What a replay needs besides the seed to start this same game, such as its level.
    /// It is asked for once, before the first tick, and comes back as [`Launch::setup`].
    fn setup(&self) -> Vec<u8> {
        Vec::new()
    }

    /// The files that the game reads. A run that would write over one is refused.
    fn source_files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Handles a key or click that is no part of the simulation. Only a window calls this.
    fn event(&mut self, _event: Event, _host: &mut Host) {}

    /// Runs before each frame's ticks, even while paused. Only a window calls this.
    fn frame(&mut self, _host: &mut Host) {}

    /// Says what the last tick sounded like. It follows each tick, unless nothing could hear it.
    fn sounds(&mut self, _sounds: &mut Sounds) {}

    /// Whether looking away would cost the player something, so that losing the focus should pause.
    fn is_in_play(&self) -> bool {
        !self.is_over()
    }

    /// The buttons that a finger holds from landing here until it lifts. The place is in logical
    /// units, and lies outside the picture if the finger is on a black bar. While the panel is
    /// closed, the left mouse button is a finger too.
    fn touch(&self, _x: f32, _y: f32) -> Buttons {
        Buttons::NONE
    }

    /// Takes the files of one drop, unless that is a replay. The player is shown any error.
    fn open(&mut self, _files: &[DroppedFile], _host: &mut Host) -> anyhow::Result<()> {
        anyhow::bail!("That is not a replay")
    }

    /// Fills the panel beside the picture, on each frame while it is open.
    ///
    /// An edit to the simulation needs [`Host::replace_state`], which a replay refuses.
    fn panel(&mut self, _ui: &mut egui::Ui, _host: &mut Host) {}
}

/// How a game's picture grows with the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Drawn at one pixel per logical unit, then enlarged with hard edges.
    Pixels,
    /// Drawn at the window's resolution; see [`Canvas::transform`].
    Smooth,
}

/// Something the player did outside the simulation. Replays do not hold these.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key that is not among the [`Game::CONTROLS`] went down, without Ctrl, Alt or Cmd.
    Key(Key),
    /// Such a key has stayed down for long enough to repeat.
    Repeat(Key),
    /// The left mouse button went down on the picture.
    Click {
        /// Logical units from the left.
        x: f32,
        /// Logical units from the top.
        y: f32,
    },
    /// The mouse moved after a click, with the button still down. It may be off the picture.
    Drag {
        /// Logical units from the left.
        x: f32,
        /// Logical units from the top.
        y: f32,
    },
    /// The button of a click came up. It may be off the picture.
    Release {
        /// Logical units from the left.
        x: f32,
        /// Logical units from the top.
        y: f32,
    },
    /// A finger landed where [`Game::touch`] has no button, or anywhere during a [`Host::hold`].
    Tap {
        /// Logical units from the left.
        x: f32,
        /// Logical units from the top.
        y: f32,
    },
    /// The player answered [`Host::ask`], with `true` for yes.
    Answer(bool),
}

/// Who holds the buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// Someone at the keyboard: the only pilot whose scores are worth keeping.
    Human,
    /// [`Game::autoplay`].
    Bot,
    /// A recording.
    Replay,
    /// [`Game::unattended`].
    Nobody,
}

/// What a game is built from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Launch<'a> {
    /// The source of all the game's randomness.
    pub seed: u64,
    /// Who will play. The checksum must not depend on it.
    pub pilot: Pilot,
    /// [`Game::REVISION`], or the earlier one that a replay was recorded with.
    pub revision: u32,
    /// In a replay, what [`Game::setup`] returned when it was recorded.
    pub setup: Option<&'a [u8]>,
}

impl Launch<'_> {
    /// A launch that is not from a replay, for testing a game without the shell.
    pub fn new(seed: u64, pilot: Pilot, revision: u32) -> Self {
        Self { seed, pilot, revision, setup: None }
    }
}
