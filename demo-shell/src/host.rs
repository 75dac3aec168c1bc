//! What a game may ask of the shell between ticks.

use crate::{Buttons, Instant, Pilot};
use std::time::Duration;

const NOTICE_TIME: Duration = Duration::from_secs(3);
/// A long notice stays for this much per byte, if that is longer.
const READING_TIME: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    Running,
    Paused,
    /// Paused with nothing drawn over the picture, and some ticks owed.
    Stepping(u32),
}

/// A question that waits for a yes or a no.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// The shell's own, before it ends a game.
    Restart,
    /// From [`Host::ask`].
    Game(String),
}

/// The shell, as [`Game::event`](crate::Game::event) and [`Game::frame`](crate::Game::frame) see it.
#[derive(Debug)]
pub struct Host {
    pilot: Pilot,
    recording: bool,
    /// [`Game::IS_SHARED`](crate::Game::IS_SHARED).
    pub(crate) is_shared: bool,
    pressed: Buttons,
    pace: Pace,
    speed: f32,
    panel_is_open: bool,
    has_touch: bool,
    notices: Vec<(String, Instant)>,
    problem: Option<String>,
    pub(crate) question: Option<Question>,
}

impl Host {
    pub(crate) fn new(pilot: Pilot, recording: bool) -> Self {
        Self {
            pilot,
            recording,
            is_shared: false,
            pressed: Buttons::NONE,
            pace: Pace::Running,
            speed: 1.0,
            panel_is_open: false,
            has_touch: crate::platform::prefers_touch(),
            notices: Vec::new(),
            problem: None,
            question: None,
        }
    }

    /// A host with no window behind it, for testing a game's handlers.
    pub fn detached(pilot: Pilot) -> Self {
        Self::new(pilot, false)
    }

    /// Who holds the buttons.
    pub fn pilot(&self) -> Pilot {
        self.pilot
    }

    /// Whether ticks have stopped.
    pub fn is_paused(&self) -> bool {
        self.pace != Pace::Running || self.question.is_some() && !self.is_shared
    }

    /// Whether the ticks have stopped with the picture left clear, by a hold or a step.
    pub fn is_held(&self) -> bool {
        matches!(self.pace, Pace::Stepping(_))
    }

    /// Holds `buttons` for the next tick that runs, as a tap of their keys would. It does nothing
    /// unless a person is playing.
    pub fn press(&mut self, buttons: impl Into<Buttons>) {
        if self.pilot == Pilot::Human {
            self.pressed.0 |= buttons.into().0;
        }
    }

    /// What [`press`](Self::press) has asked for since the last call. The shell calls it each tick.
    pub fn take_pressed(&mut self) -> Buttons {
        std::mem::take(&mut self.pressed)
    }

    /// Stops the ticks and says so on screen unless the panel is open.
    pub fn pause(&mut self) {
        self.stop(Pace::Paused);
    }

    /// Stops the ticks and leaves the picture clear, for a screen of the game's own.
    pub fn hold(&mut self) {
        self.stop(Pace::Stepping(0));
    }

    /// Stops the ticks until the player has said yes or no, and then sends
    /// [`Event::Answer`](crate::Event::Answer). It takes the place of any earlier question.
    ///
    /// ```
    /// let mut host = demo_shell::Host::detached(demo_shell::Pilot::Human);
    /// host.ask("End this game?");
    /// assert!(host.is_paused() && host.question() == Some("End this game?"));
    /// ```
    pub fn ask(&mut self, question: impl Into<String>) {
        self.question = Some(Question::Game(question.into()));
    }

    /// The question that is on screen.
    pub fn question(&self) -> Option<&str> {
        self.question.as_ref().map(|question| match question {
            Question::Restart => "End this game and start another?",
            Question::Game(text) => text,
        })
    }

    /// Takes the question off the screen, with no answer.
    pub fn withdraw_question(&mut self) {
        self.question = None;
    }

    /// Lets the ticks run again.
    pub fn resume(&mut self) {
        self.pace = Pace::Running;
    }

    /// Runs one more tick and then pauses, with the picture left clear.
    pub fn step(&mut self) {
        let owed = self.take_steps() + 1;
        self.stop(Pace::Stepping(owed));
    }

    /// How fast the ticks run, where 1 is the game's own rate.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Slows the ticks down or speeds them up, within 1/64 and 4. Closing the panel puts it back.
    pub fn set_speed(&mut self, speed: f32) {
        if !speed.is_nan() && !self.is_shared {
            self.speed = speed.clamp(1.0 / 64.0, 4.0);
        }
    }

    /// Whether [`Game::panel`](crate::Game::panel) is on show.
    pub fn panel_is_open(&self) -> bool {
        self.panel_is_open
    }

    /// Opens or closes the panel, as F1 does. A pause lasts through either.
    pub fn toggle_panel(&mut self) {
        self.panel_is_open = !self.panel_is_open;
        if !self.panel_is_open {
            self.speed = 1.0;
            if self.pace != Pace::Running {
                self.pause();
            }
        }
    }

    /// Whether the player seems to be using fingers, so that prompts should not name keys.
    pub fn has_touch(&self) -> bool {
        self.has_touch
    }

    /// Whether Escape ends the program. On a page it pauses.
    pub fn can_quit(&self) -> bool {
        crate::platform::CAN_QUIT
    }

    /// Whether F fills the screen. Some browsers cannot.
    pub fn can_fill_screen(&self) -> bool {
        crate::platform::can_fill_screen()
    }

    /// The error that is on screen.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Keeps an error at the foot of the picture, until it is replaced or set to `None`.
    pub fn set_problem(&mut self, problem: Option<String>) {
        self.problem = problem;
    }

    /// The messages that are on screen, oldest first.
    pub fn notices(&self) -> impl DoubleEndedIterator<Item = &str> {
        let now = Instant::now();
        self.notices.iter().filter(move |(_, until)| now < *until).map(|(notice, _)| &**notice)
    }

    /// Shows a message at the foot of the picture for a few seconds.
    pub fn notify(&mut self, message: impl Into<String>) {
        let message = message.into();
        let now = Instant::now();
        let time = NOTICE_TIME.max(READING_TIME * message.len().min(250) as u32);
        self.notices.retain(|(shown, until)| *shown != message && now < *until);
        self.notices.push((message, now + time));
    }

    /// Asks leave to change the simulation outside a tick, as loading a save does.
    ///
    /// A replay cannot hold such a change. So during a replay the answer is `false`, and a recording
    /// ends here, exact up to this tick. Either way the player is told, with `action` as the cause.
    ///
    /// ```
    /// use demo_shell::{Host, Pilot};
    ///
    /// assert!(Host::detached(Pilot::Human).replace_state("loading a save"));
    /// assert!(!Host::detached(Pilot::Replay).replace_state("loading a save"));
    /// ```
    #[must_use = "the state must stay as it is unless this returns true"]
    pub fn replace_state(&mut self, action: &str) -> bool {
        if self.pilot == Pilot::Replay {
            self.notify(format!("Not during a replay: {action}"));
            return false;
        }
        if self.refuses_as_shared(action) {
            return false;
        }
        if std::mem::take(&mut self.recording) {
            eprintln!("The recording ends here, because a replay cannot hold {action}.");
            self.notify(format!("Recording ended by {action}"));
        }
        true
    }

    fn stop(&mut self, pace: Pace) {
        if !self.refuses_as_shared("pausing") {
            self.pace = pace;
        }
    }

    /// Whether the game is shared, in which case the player is told that `action` cannot be done.
    pub(crate) fn refuses_as_shared(&mut self, action: &str) -> bool {
        if self.is_shared {
            self.notify(format!("Not in a game for two: {action}"));
        }
        self.is_shared
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.recording
    }

    pub(crate) fn take_steps(&mut self) -> u32 {
        match &mut self.pace {
            Pace::Stepping(owed) => std::mem::take(owed),
            Pace::Running | Pace::Paused => 0,
        }
    }

    pub(crate) fn shows_pause(&self) -> bool {
        self.pace == Pace::Paused && !self.panel_is_open
    }

    pub(crate) fn note_touch(&mut self) {
        self.has_touch = true;
    }

    /// Takes a notice off the screen early.
    pub(crate) fn withdraw(&mut self, message: &str) {
        self.notices.retain(|(shown, _)| shown != message);
    }
}
