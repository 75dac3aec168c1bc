//! What a game may ask of the shell between ticks.

use crate::{Align, Canvas, Pilot, Text, rgb};
use std::time::{Duration, Instant};

const NOTICE_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    Running,
    Paused,
    /// Paused with nothing drawn over the picture, and some ticks owed.
    Stepping(u32),
}

/// The shell, as [`Game::event`](crate::Game::event) and [`Game::frame`](crate::Game::frame) see it.
#[derive(Debug)]
pub struct Host {
    pilot: Pilot,
    recording: bool,
    pace: Pace,
    notices: Vec<(String, Instant)>,
}

impl Host {
    pub(crate) fn new(pilot: Pilot, recording: bool) -> Self {
        Self { pilot, recording, pace: Pace::Running, notices: Vec::new() }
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
        self.pace != Pace::Running
    }

    /// Stops the ticks and says so on screen.
    pub fn pause(&mut self) {
        self.pace = Pace::Paused;
    }

    /// Lets the ticks run again.
    pub fn resume(&mut self) {
        self.pace = Pace::Running;
    }

    /// Runs one more tick and then pauses, with the picture left clear.
    pub fn step(&mut self) {
        self.pace = Pace::Stepping(self.take_steps() + 1);
    }

    /// Shows a short line at the foot of the picture for a few seconds.
    pub fn notify(&mut self, message: impl Into<String>) {
        let message = message.into();
        self.notices.retain(|(shown, _)| *shown != message);
        self.notices.push((message, Instant::now()));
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
        if std::mem::take(&mut self.recording) {
            eprintln!("The recording ends here, because a replay cannot hold {action}.");
            self.notify(format!("Recording ended by {action}"));
        }
        true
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

    /// Draws the pause screen and the notices over a game's picture, in multiples of `text`.
    pub(crate) fn draw(&mut self, canvas: &mut Canvas, text: Text) {
        let (width, height) = canvas.size();
        let text = text.align(Align::Center);
        let mut shade = rgb(0x000000);
        shade.set_alpha(0.7);

        if self.pace == Pace::Paused {
            let heading = Text { size: text.size * 3.0, ..text };
            let middle = height / 2.0;
            canvas.fill_rect(0.0, 0.0, width, height, shade);
            canvas.text("PAUSED", width / 2.0, middle - heading.size, heading);
            canvas.text("P resumes   Esc quits", width / 2.0, middle + text.size, text);
        }

        self.notices.retain(|(_, since)| since.elapsed() < NOTICE_TIME);
        for (row, (message, _)) in (1u8..=4).zip(self.notices.iter().rev()) {
            let top = height - f32::from(row) * text.size * 2.0;
            canvas.fill_rect(0.0, top, width, text.size * 2.0, shade);
            canvas.text(message, width / 2.0, top + text.size / 2.0, text);
        }
    }
}
