//! Which run is on show: the one that was launched, or a replay that was dropped over it.

use crate::session::{Playback, Session};
use crate::{Buttons, DroppedFile, Flags, Game, Launch, Pilot, Replay, Sounds};
use anyhow::Result;

pub type NewGame<'a, G> = Box<dyn FnMut(Launch<'_>) -> Result<G> + 'a>;

pub struct Stage<'a, G> {
    /// It waits untouched, recording and all, while a dropped replay plays.
    pub launched: Session<G>,
    dropped: Option<Session<G>>,
    new_game: NewGame<'a, G>,
    /// Why the last drop failed.
    refusal: String,
}

impl<'a, G: Game> Stage<'a, G> {
    pub fn new(launched: Session<G>, new_game: NewGame<'a, G>) -> Self {
        Self { launched, dropped: None, new_game, refusal: String::new() }
    }

    pub fn current(&mut self) -> &mut Session<G> {
        self.dropped.as_mut().unwrap_or(&mut self.launched)
    }

    /// What to say at the top of the picture about a dropped replay.
    pub fn label(&self) -> Option<&'static str> {
        let dropped = self.dropped.as_ref()?;
        Some(match (dropped.is_finished(), dropped.host.has_touch()) {
            (false, false) => "REPLAY: Esc leaves",
            (true, false) => "REPLAY OVER: Esc leaves",
            (false, true) => "REPLAY: tap to leave",
            (true, true) => "REPLAY OVER: tap to leave",
        })
    }

    /// Runs a tick and gives its sounds, unless the run has finished.
    pub fn tick(&mut self, held: Buttons) -> Result<Option<Sounds>> {
        let is_dropped = self.dropped.is_some();
        let session = self.current();
        if session.is_finished() {
            return Ok(None);
        }
        match session.tick(held) {
            Ok(()) => Ok(Some(session.listen())),
            Err(error) if is_dropped => {
                session.finish();
                session.host.set_problem(Some(format!("{error:#}")));
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// Goes back to the launched run, and says whether there was a dropped replay to leave.
    pub fn leave_replay(&mut self) -> bool {
        self.dropped.take().is_some()
    }

    /// Plays the replay among `files`, or else offers them to the game.
    pub fn open(&mut self, files: &[DroppedFile]) {
        if self.launched.host.refuses_as_shared("opening a file") {
            return;
        }
        self.launched.host.withdraw(&self.refusal);
        let opened = match files {
            [file] if Replay::is_one(&file.bytes) => self.watch(file),
            _ => {
                self.leave_replay();
                self.launched.game.open(files, &mut self.launched.host)
            }
        };
        if let Err(error) = opened {
            self.report(&error);
        }
    }

    pub fn report(&mut self, error: &anyhow::Error) {
        eprintln!("error: {error:#}");
        self.refusal = format!("{error:#}");
        let message = self.refusal.clone();
        self.current().host.notify(message);
    }

    fn watch(&mut self, file: &DroppedFile) -> Result<()> {
        let playback = Some(Playback::new::<G>(&file.path, &file.bytes)?);
        let mut replay =
            Session::start(&Flags::default(), Pilot::Replay, playback, &mut self.new_game)?;
        if self.launched.host.has_touch() {
            replay.host.note_touch();
        }
        self.dropped = Some(replay);
        self.launched.interrupt();
        Ok(())
    }
}
