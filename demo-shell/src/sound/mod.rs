//! Sound. A game says what each tick sounds like, and none of it is part of the game's state.

mod mixer;
mod output;
mod speaker;
mod tone;
mod voice;

#[cfg(not(target_family = "wasm"))]
pub(crate) mod wav;

pub(crate) use speaker::Speaker;
pub use tone::{Tone, Wave};

/// Samples a second in each channel.
const RATE: u32 = 44_100;

/// What one tick sounds like, as [`Game::sounds`](crate::Game::sounds) tells it.
///
/// A volume runs from 0 to 1, and a pan from -1 (left) to 1 (right). Others are clamped.
///
/// ```
/// use demo_shell::{Sounds, Tone, Wave};
///
/// const THUD: &[Tone] = &[
///     Tone::new(Wave::Sine, 180.0, 0.2).slide_to(60.0),
///     Tone::new(Wave::Noise, 2000.0, 0.03).gain(0.4),
/// ];
/// let mut sounds = Sounds::default();
/// sounds.play(THUD, 0.8, -0.5);
/// assert_eq!(sounds.played().len(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sounds {
    played: Vec<Played>,
    hums: Vec<Hum>,
}

/// One tone of a call to [`Sounds::play`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// What sounds.
    pub tone: Tone,
    /// From 0 to 1.
    pub volume: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

/// A call to [`Sounds::hum`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hum {
    /// Joins it to the same hum in the tick before.
    pub id: u32,
    /// Its colour.
    pub wave: Wave,
    /// Its pitch.
    pub hertz: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

impl Sounds {
    /// Starts a sound, which then rings out by itself.
    pub fn play(&mut self, tones: &[Tone], volume: f32, pan: f32) {
        let (volume, pan) = (within(volume, 0.0, 1.0), within(pan, -1.0, 1.0));
        self.played.extend(tones.iter().map(|&tone| Played { tone, volume, pan }));
    }

    /// Keeps a steady sound going for this tick. It fades at the first tick that leaves out its `id`.
    pub fn hum(&mut self, id: u32, wave: Wave, hertz: f32, volume: f32, pan: f32) {
        let (volume, pan) = (within(volume, 0.0, 1.0), within(pan, -1.0, 1.0));
        self.hums.push(Hum { id, wave, hertz, volume, pan });
    }

    /// The tones that start on this tick.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// The steady sounds of this tick.
    pub fn hums(&self) -> &[Hum] {
        &self.hums
    }
}

/// Clamps, with NaN as 0: one NaN in a sum would silence every other voice.
fn within(value: f32, least: f32, most: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }.clamp(least, most)
}
