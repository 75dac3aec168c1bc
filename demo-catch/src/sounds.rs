//! What the game sounds like. Nothing here changes the world.

use crate::components::{Behaviour, Position, Sprite, State, Steering};
use crate::resources::Score;
use crate::world::{LANES, World};
use demo_shell::Wave::{Noise, Sine, Square, Triangle};
use demo_shell::{Sounds, Tone};
use ecs_core::prelude::*;

/// A blip, this many seconds into a tune.
const fn note(hertz: f32, after: f32) -> Tone {
    Tone::new(Square, hertz, 0.25).after(after).gain(0.6)
}

const START: &[Tone] = &[note(392.0, 0.0), note(523.3, 0.08), note(659.3, 0.16)];
const STEP: &[Tone] = &[Tone::new(Triangle, 200.0, 0.08).slide_to(320.0).gain(0.5)];
const RUSTLE: &[Tone] = &[Tone::new(Noise, 5000.0, 0.15).swell(0.08).gain(0.12)];
const CATCH: &[Tone] = &[note(784.0, 0.0), note(1046.5, 0.06)];
const FASTER: &[Tone] = &[note(1318.5, 0.14), note(1568.0, 0.2), note(2093.0, 0.26)];
const SPLAT: &[Tone] = &[Tone::new(Noise, 1800.0, 0.25).slide_to(300.0)];
const FIZZLE: &[Tone] = &[Tone::new(Noise, 6000.0, 0.4).slide_to(1500.0).gain(0.3)];
const BANG: &[Tone] = &[
    Tone::new(Noise, 2500.0, 1.0).slide_to(80.0).gain(1.6),
    Tone::new(Sine, 110.0, 0.6).slide_to(35.0),
];
const LOST: &[Tone] = &[note(392.0, 0.35), note(311.1, 0.55), note(261.6, 0.75), note(196.0, 0.95)];

#[derive(Default)]
pub struct Effects {
    /// The player's lane at the tick before.
    lane: Option<usize>,
}

impl Effects {
    pub fn play(&mut self, world: &World, sounds: &mut Sounds) {
        // Every third point speeds the items up.
        let speeds_up = world.resource::<Score>().0.is_multiple_of(3);
        for (position, sprite, behaviour) in world.query::<(&Position, &Sprite, &Behaviour)>() {
            let effects: &[&[Tone]] = match (sprite, behaviour.state) {
                _ if behaviour.timer > 0 => continue,
                (Sprite::Farmer, State::Spawning) => {
                    self.lane = None;
                    &[START]
                }
                (_, State::Spawning) => &[RUSTLE],
                (Sprite::Apple | Sprite::Pear, State::Caught) if speeds_up => &[CATCH, FASTER],
                (Sprite::Apple | Sprite::Pear, State::Caught) => &[CATCH],
                (Sprite::Apple | Sprite::Pear, State::Landed) => &[SPLAT, LOST],
                (Sprite::Bomb, State::Caught) => &[BANG, LOST],
                (Sprite::Bomb, State::Landed) => &[FIZZLE],
                _ => continue,
            };
            effects.iter().for_each(|effect| sounds.play(effect, 0.8, pan(position.x)));
        }

        let lane = world.query::<&Steering>().next().map(|steering| steering.lane);
        if let Some((from, to)) = std::mem::replace(&mut self.lane, lane).zip(lane)
            && from != to
        {
            sounds.play(STEP, 0.8, LANES.get(to).map_or(0.0, |&x| pan(x)));
        }
    }
}

/// The outer lanes are half way to each side.
fn pan(x: f32) -> f32 {
    (x - LANES[1]) / (LANES[2] - LANES[0])
}
