//! The recipe for a sound.

/// The colour of a tone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure: bells and thuds.
    Sine,
    /// Soft, like a flute.
    Triangle,
    /// Hollow, like an old console.
    Square,
    /// A buzz.
    Saw,
    /// A hiss or a rumble, with little in it above the tone's pitch.
    Noise,
}

/// One struck note, which dies away. A sound is a slice of them; see [`Sounds`](crate::Sounds).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub(super) wave: Wave,
    pub(super) first_hertz: f32,
    pub(super) last_hertz: f32,
    pub(super) seconds: f32,
    pub(super) gain: f32,
    pub(super) delay: f32,
    pub(super) swell: f32,
}

impl Tone {
    /// A note that takes `seconds`, at most 10, to die away.
    pub const fn new(wave: Wave, hertz: f32, seconds: f32) -> Self {
        let (first_hertz, last_hertz) = (hertz, hertz);
        Self { wave, first_hertz, last_hertz, seconds, gain: 1.0, delay: 0.0, swell: 0.002 }
    }

    /// The same, gliding to this pitch by its end.
    #[must_use]
    pub const fn slide_to(self, hertz: f32) -> Self {
        Self { last_hertz: hertz, ..self }
    }

    /// The same with its loudness multiplied, to balance it against the other tones of its sound.
    #[must_use]
    pub const fn gain(self, gain: f32) -> Self {
        Self { gain: self.gain * gain, ..self }
    }

    /// The same, starting this much later.
    #[must_use]
    pub const fn after(self, seconds: f32) -> Self {
        Self { delay: self.delay + seconds, ..self }
    }

    /// The same, rising for this long before it starts to die away.
    #[must_use]
    pub const fn swell(self, seconds: f32) -> Self {
        Self { swell: seconds, ..self }
    }

    /// The same with its pitch multiplied: 2 is an octave up.
    #[must_use]
    pub const fn transpose(self, ratio: f32) -> Self {
        Self { first_hertz: self.first_hertz * ratio, last_hertz: self.last_hertz * ratio, ..self }
    }
}
