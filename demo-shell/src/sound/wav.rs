//! A run's sound as a WAV file.

use super::mixer::Mixer;
use super::{RATE, Sounds};
use std::io::{self, BufWriter, Seek, Write};

/// A WAV file states its length in 32 bits.
const LONGEST_HOURS: usize = 6;

/// Writes 16-bit stereo that lasts exactly as long as `ticks`.
pub fn write(file: impl Write + Seek, ticks: &[Sounds], ticks_per_second: u32) -> io::Result<()> {
    if ticks.len() > LONGEST_HOURS * 3600 * ticks_per_second as usize {
        return Err(io::Error::other(format!("a WAV file holds at most {LONGEST_HOURS} hours")));
    }
    encode(BufWriter::new(file), ticks, ticks_per_second).map_err(io::Error::other)
}

fn encode(file: impl Write + Seek, ticks: &[Sounds], ticks_per_second: u32) -> hound::Result<()> {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format };
    let mut wav = hound::WavWriter::new(file, spec)?;
    let (mut mixer, mut frames) = (Mixer::default(), Vec::new());
    let first_frame = |tick: u64| tick * u64::from(RATE) / u64::from(ticks_per_second);
    for (tick, sounds) in (0..).zip(ticks) {
        frames.resize((first_frame(tick + 1) - first_frame(tick)) as usize, [0.0; 2]);
        mixer.hear(sounds);
        mixer.fill(&mut frames);
        for sample in frames.as_flattened() {
            wav.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
    }
    wav.finalize()
}
