//! Sound on Windows, on macOS and in a browser.

use crate::sound::RATE;
use crate::sound::speaker::Feed;
use tinyaudio::{OutputDevice, OutputDeviceParameters};

/// A page refills its buffer between frames, so it needs a longer one than a thread does.
const FRAMES: usize = if cfg!(target_family = "wasm") { 2048 } else { 1024 };

/// Plays until it is dropped.
pub struct Output {
    _device: Option<OutputDevice>,
}

impl Output {
    pub fn open(feed: Feed) -> Self {
        let parameters = OutputDeviceParameters {
            sample_rate: RATE as usize,
            channels_count: 2,
            channel_sample_count: FRAMES,
        };
        let source = feed.clone();
        let fill = move |samples: &mut [f32]| source.fill(samples.as_chunks_mut().0);
        let device = tinyaudio::run_output_device(parameters, fill);
        Self { _device: device.inspect_err(|error| feed.complain(error)).ok() }
    }

    /// A device gives no word when it goes, so any silence may be that.
    pub fn may_be_lost(&self) -> bool {
        true
    }
}

/// Closing a device waits for its next request, which one that was unplugged never makes.
#[cfg(windows)]
impl Drop for Output {
    fn drop(&mut self) {
        if let Some(device) = self._device.take() {
            std::thread::spawn(move || drop(device));
        }
    }
}
