//! What a game chooses about a session, and what it cannot.

use std::time::Duration;

/// How many seats a session has. The host is player 0.
pub const MAX_PLAYERS: usize = 16;

/// The most frames that a peer plays beyond the confirmed one, and so the most worlds that it keeps.
pub(super) const MAX_UNCONFIRMED: u32 = 128;

/// How a [`Session`](super::Session) plays.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Names the game and its rules, in at most 256 bytes. The host refuses a guest with another.
    pub revision: String,
    /// Frames between a press and its effect, from 0 to 32. More means fewer wrong guesses.
    pub input_delay: usize,
    /// How many frames a peer may guess before it waits, from 1 to 32.
    pub max_prediction: usize,
    /// How many times a second the game calls [`advance`](super::Session::advance).
    pub fps: usize,
    /// How long a peer may be silent before it counts as having left.
    pub timeout: Duration,
}

impl Settings {
    /// A delay of 2 frames, 8 frames of guessing, 60 frames a second and a timeout of 10 seconds.
    pub fn new(revision: impl Into<String>) -> Self {
        let (revision, timeout) = (revision.into(), Duration::from_secs(10));
        Self { revision, input_delay: 2, max_prediction: 8, fps: 60, timeout }
    }

    #[track_caller]
    pub(super) fn assert_in_range(&self) {
        assert!(self.revision.len() <= 256, "`revision` is longer than 256 bytes");
        assert!(self.input_delay <= 32, "`input_delay` is over 32");
        assert!((1..=32).contains(&self.max_prediction), "`max_prediction` is not from 1 to 32");
        assert!(self.fps > 0, "`fps` is 0");
    }
}
