//! Adds up the voices that are sounding.

use super::Sounds;
use super::voice::{Drone, Note};

/// Past this many notes, a new one takes the place of the faintest.
const MOST_NOTES: usize = 64;
/// Past this many hums, a new one is not heard.
const MOST_DRONES: usize = 16;
/// Leaves room for a few loud tones at once before the limiter bends them.
const HEADROOM: f32 = 0.5;

#[derive(Default)]
pub struct Mixer {
    notes: Vec<Note>,
    drones: Vec<Drone>,
    /// Seeds each note's noise, so that a run always sounds the same.
    notes_begun: u64,
}

impl Mixer {
    pub fn hear(&mut self, sounds: &Sounds) {
        for played in sounds.played() {
            self.notes_begun += 1;
            self.notes.push(Note::new(played, self.notes_begun));
        }
        if self.notes.len() > MOST_NOTES {
            self.notes.sort_by(|a, b| b.loudness().total_cmp(&a.loudness()));
            self.notes.truncate(MOST_NOTES);
        }

        self.drones.iter_mut().for_each(Drone::end);
        for hum in sounds.hums() {
            let is_new = self.drones.iter().all(|drone| drone.id != hum.id);
            if is_new && self.drones.len() < MOST_DRONES {
                self.drones.push(Drone::new(hum));
            }
            if let Some(drone) = self.drones.iter_mut().find(|drone| drone.id == hum.id) {
                drone.renew(hum);
            }
        }
    }

    /// Overwrites `frames` with what comes next: left and right, each between -1 and 1.
    pub fn fill(&mut self, frames: &mut [[f32; 2]]) {
        frames.fill([0.0; 2]);
        self.notes.retain_mut(|note| note.add_to(frames));
        self.drones.retain_mut(|drone| drone.add_to(frames));
        for sample in frames.as_flattened_mut() {
            let sum = *sample * HEADROOM;
            *sample = sum / (1.0 + sum * sum).sqrt();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::{RATE, Tone, Wave};

    const WAVES: [Wave; 5] = [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Saw, Wave::Noise];

    /// The second that follows one tick.
    fn second(tick: impl FnOnce(&mut Sounds)) -> Vec<[f32; 2]> {
        let (mut mixer, mut sounds) = (Mixer::default(), Sounds::default());
        tick(&mut sounds);
        mixer.hear(&sounds);
        let mut frames = vec![[9.0; 2]; RATE as usize];
        frames.chunks_mut(500).for_each(|chunk| mixer.fill(chunk));
        frames
    }

    fn power(frames: &[[f32; 2]]) -> [f32; 2] {
        [0, 1].map(|side| frames.iter().map(|frame| frame[side].powi(2)).sum())
    }

    #[test]
    fn a_tone_has_its_pitch() {
        for &wave in &WAVES[..4] {
            let tone = Tone::new(wave, 220.0, 2.0).transpose(2.0);
            let frames = second(|sounds| sounds.play(&[tone], 1.0, 0.0));
            let falls = frames.windows(2).filter(|pair| pair[0][0] > 0.0 && pair[1][0] <= 0.0);
            assert!(falls.count().abs_diff(440) <= 1, "{wave:?}");
        }
    }

    #[test]
    fn loud_is_louder_and_left_is_left() {
        for wave in WAVES {
            let tone = [Tone::new(wave, 500.0, 0.3)];
            let heard = |volume, pan| power(&second(|sounds| sounds.play(&tone, volume, pan)));
            let ([loud, right], [soft, _]) = (heard(1.0, -0.6), heard(0.3, -0.6));
            assert!(loud > 8.0 * soft && soft > 0.0 && loud > 8.0 * right, "{wave:?}");
        }
    }

    #[test]
    fn a_tone_sounds_only_between_its_delay_and_its_end() {
        let tone = Tone::new(Wave::Saw, 300.0, 0.2).after(0.5);
        let frames = second(|sounds| sounds.play(&[tone], 1.0, 0.0));
        let tenths: Vec<_> = frames.chunks(4410).map(|tenth| power(tenth)[0] > 1e-3).collect();
        assert_eq!(tenths, [0, 0, 0, 0, 0, 1, 1, 0, 0, 0].map(|sounds| sounds == 1));
    }

    #[test]
    fn a_hum_that_is_not_renewed_fades() {
        let frames = second(|sounds| sounds.hum(1, Wave::Noise, 200.0, 1.0, 0.0));
        assert!(power(&frames[..4410])[0] > 1.0);
        assert_eq!(power(&frames[15_000..]), [0.0; 2]);
    }

    #[test]
    fn a_flood_of_senseless_sounds_stays_in_range() {
        let frames = second(|sounds| {
            for (id, x) in (0..100).zip([f32::NAN, f32::INFINITY, -1.0, 0.0, 1e30].repeat(20)) {
                let wave = WAVES[id as usize / 20];
                sounds.play(&[Tone::new(wave, x, x).slide_to(-x).gain(x).swell(x)], x, x);
                sounds.play(&[Tone::new(wave, x, 1.0)], 1.0, 0.0);
                sounds.hum(id, wave, x, x, x);
            }
        });
        assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
        assert!(power(&frames)[0] > 1.0);
    }
}
