//! The synthesiser: turns one tone or hum into stereo samples.

use super::{Hum, Played, RATE, Wave, within};
use std::f32::consts::{FRAC_PI_4, TAU};

const LONGEST_SECONDS: f32 = 10.0;
/// A tone ends at this part of its peak, 50 dB down.
const FAINTEST: f32 = 0.003;
/// A hum moves this part of the way to its new volume with each sample, so that it never clicks.
const GLIDE: f32 = 0.002;
/// A hum that no tick renews or ends, as in a pause, fades after this many samples.
const HUM_SAMPLES: u32 = RATE / 8;

/// Cycles per sample.
fn step(hertz: f32) -> f32 {
    within(hertz, 1.0, 16_000.0) / RATE as f32
}

fn samples(seconds: f32) -> u32 {
    (within(seconds, 0.0, LONGEST_SECONDS) * RATE as f32) as u32
}

/// The gain of each channel. The power is the same at any pan.
fn gains(volume: f32, pan: f32) -> [f32; 2] {
    let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
    [left * volume, right * volume]
}

struct Oscillator {
    wave: Wave,
    phase: f32,
    dice: fastrand::Rng,
    filters: [f32; 2],
}

impl Oscillator {
    fn new(wave: Wave, seed: u64) -> Self {
        Self { wave, phase: 0.0, dice: fastrand::Rng::with_seed(seed), filters: [0.0; 2] }
    }

    fn next(&mut self, step: f32) -> f32 {
        let phase = self.phase;
        self.phase = (phase + step).fract();
        match self.wave {
            Wave::Sine => (phase * TAU).sin(),
            Wave::Triangle => 4.0 * ((phase + 0.75).fract() - 0.5).abs() - 1.0,
            // These two are scaled down to sound about as loud as a sine.
            Wave::Saw => 0.7 * saw(phase, step),
            Wave::Square => 0.5 * (saw((phase + 0.5).fract(), step) - saw(phase, step)),
            Wave::Noise => {
                let pull = (step * TAU).min(1.0);
                let [first, second] = &mut self.filters;
                *first += pull * (self.dice.f32() * 2.0 - 1.0 - *first);
                *second += pull * (*first - *second);
                // The filters take away power in proportion to the band that they cut.
                *second / pull.sqrt()
            }
        }
    }
}

/// A ramp whose jump is rounded over two samples, since a sharp one would alias.
fn saw(phase: f32, step: f32) -> f32 {
    let near = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + near(phase) - near(1.0 - phase)
}

/// A tone that is sounding, or waiting to.
pub struct Note {
    oscillator: Oscillator,
    gains: [f32; 2],
    step: f32,
    /// What `step` and `level` are multiplied by with each sample.
    slide: f32,
    decay: f32,
    level: f32,
    /// In samples, as are the rest.
    age: u32,
    delay: u32,
    swell: u32,
    end: u32,
}

impl Note {
    pub fn new(&Played { tone, volume, pan }: &Played, seed: u64) -> Self {
        let (delay, swell) = (samples(tone.delay), samples(tone.swell).max(1));
        let fade = samples(tone.seconds).max(1);
        let (first, last) = (step(tone.first_hertz), step(tone.last_hertz));
        Self {
            oscillator: Oscillator::new(tone.wave, seed),
            gains: gains(volume * within(tone.gain, 0.0, 4.0), pan),
            step: first,
            slide: (last / first).powf(1.0 / (swell + fade) as f32),
            decay: FAINTEST.powf(1.0 / fade as f32),
            level: 1.0,
            age: 0,
            delay,
            swell,
            end: delay + swell + fade,
        }
    }

    /// The loudest that it will be from now on.
    pub fn loudness(&self) -> f32 {
        self.level * (self.gains[0] + self.gains[1])
    }

    /// Adds itself to `frames`, and says whether there is more to come.
    pub fn add_to(&mut self, frames: &mut [[f32; 2]]) -> bool {
        for frame in frames.iter_mut().take((self.end - self.age) as usize) {
            self.age += 1;
            let Some(sounded) = self.age.checked_sub(self.delay + 1) else { continue };
            let envelope = if sounded < self.swell {
                sounded as f32 / self.swell as f32
            } else {
                self.level *= self.decay;
                self.level
            };
            let sample = envelope * self.oscillator.next(self.step);
            self.step *= self.slide;
            frame[0] += sample * self.gains[0];
            frame[1] += sample * self.gains[1];
        }
        self.age < self.end
    }
}

/// A hum that is sounding.
pub struct Drone {
    pub id: u32,
    oscillator: Oscillator,
    step: f32,
    gains: [f32; 2],
    wanted: [f32; 2],
    samples_left: u32,
}

impl Drone {
    /// Silent until it is renewed.
    pub fn new(hum: &Hum) -> Self {
        let oscillator = Oscillator::new(hum.wave, hum.id.into());
        let (gains, wanted) = Default::default();
        Self { id: hum.id, oscillator, step: step(hum.hertz), gains, wanted, samples_left: 0 }
    }

    pub fn renew(&mut self, hum: &Hum) {
        self.oscillator.wave = hum.wave;
        self.step = step(hum.hertz);
        self.wanted = gains(hum.volume, hum.pan);
        self.samples_left = HUM_SAMPLES;
    }

    pub fn end(&mut self) {
        self.samples_left = 0;
    }

    /// Adds itself to `frames`, and says whether there is more to come.
    pub fn add_to(&mut self, frames: &mut [[f32; 2]]) -> bool {
        for frame in frames {
            let wanted = if self.samples_left > 0 { self.wanted } else { [0.0; 2] };
            self.samples_left = self.samples_left.saturating_sub(1);
            let sample = self.oscillator.next(self.step);
            for ((out, gain), wanted) in frame.iter_mut().zip(&mut self.gains).zip(wanted) {
                *gain += GLIDE * (wanted - *gain);
                *out += sample * *gain;
            }
        }
        self.samples_left > 0 || self.gains[0] + self.gains[1] > FAINTEST / 10.0
    }
}
