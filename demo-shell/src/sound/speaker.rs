//! Sound as it happens: the mixer, shared between the game's ticks and the audio device.

use super::mixer::Mixer;
use super::{Sounds, output};
use crate::Instant;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A device that has asked for no samples in this many ticks is taken to be gone or asleep.
const PATIENCE: u32 = 30;
/// A device that has asked for no samples in this long is opened again.
const RETRY: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Shared {
    mixer: Mixer,
    /// Runs out unless the device asks for samples, so that sounds never pile up unheard.
    patience: u32,
    /// When the device was opened or last asked for samples, whichever is later.
    alive_at: Option<Instant>,
    /// Whether the player has been told of this silence.
    has_complained: bool,
}

/// The device's end of a [`Speaker`].
#[derive(Clone, Default)]
pub struct Feed(Arc<Mutex<Shared>>);

impl Feed {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn fill(&self, frames: &mut [[f32; 2]]) {
        let mut shared = self.lock();
        shared.patience = PATIENCE;
        shared.alive_at = Some(Instant::now());
        shared.has_complained = false;
        shared.mixer.fill(frames);
    }

    /// Says why there is no sound, once for each silence.
    pub fn complain(&self, cause: impl Display) {
        if !std::mem::replace(&mut self.lock().has_complained, true) {
            eprintln!("No sound ({cause:#}).");
        }
    }
}

/// Silent until it is connected, and also if there is no device.
#[derive(Default)]
pub struct Speaker {
    feed: Feed,
    output: Option<output::Output>,
    muted: bool,
}

impl Speaker {
    /// Opens the device, unless it is playing or has only just been tried. Calling this often
    /// brings the sound back after a server restarts, a headset is unplugged or a phone is locked.
    pub fn connect(&mut self, now: Instant) {
        let is_alive = self.feed.lock().alive_at.is_some_and(|then| now < then + RETRY);
        if !is_alive && self.output.as_ref().is_none_or(output::Output::may_be_lost) {
            self.feed.lock().alive_at = Some(now);
            self.output = Some(output::Output::open(self.feed.clone()));
        }
    }

    pub fn is_muted(&self) -> bool {
        self.muted
    }

    pub fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
        self.feed.lock().mixer = Mixer::default();
    }

    pub fn hear(&self, sounds: &Sounds) {
        let mut shared = self.feed.lock();
        if !self.muted && shared.patience > 0 {
            shared.patience -= 1;
            shared.mixer.hear(sounds);
        }
    }
}
