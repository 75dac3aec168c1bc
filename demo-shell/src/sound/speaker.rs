//! Sound as it happens: the mixer, shared between the game's ticks and the audio device.

use super::mixer::Mixer;
use super::{Sounds, output};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A device that has asked for no samples in this many ticks is taken to be gone or asleep.
const PATIENCE: u32 = 30;

#[derive(Default)]
struct Shared {
    mixer: Mixer,
    /// Runs out unless the device asks for samples, so that sounds never pile up unheard.
    patience: u32,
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
        shared.mixer.fill(frames);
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
    /// Opens the device, unless that has been tried.
    pub fn connect(&mut self) {
        self.output.get_or_insert_with(|| output::Output::open(self.feed.clone()));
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
