//! What each sound is made of.

use demo_shell::Tone;
use demo_shell::Wave::{Noise, Saw, Sine, Square, Triangle};

use crate::components::Effect;

const C4: f32 = 261.63;
const E4: f32 = 329.63;
const G4: f32 = 392.0;
const C5: f32 = 2.0 * C4;
const E5: f32 = 2.0 * E4;
const G5: f32 = 2.0 * G4;
const C6: f32 = 4.0 * C4;
const E6: f32 = 4.0 * E4;
const G6: f32 = 4.0 * G4;

/// The noise at the start of any impact.
const fn click(hertz: f32, gain: f32) -> Tone {
    Tone::new(Noise, hertz, 0.03).gain(gain)
}

/// The body of an impact, which falls in pitch as it dies.
const fn thump(hertz: f32, seconds: f32) -> Tone {
    Tone::new(Sine, hertz, seconds).slide_to(0.4 * hertz)
}

/// A note of a tune, on a `beat` of a tenth of a second.
const fn note(hertz: f32, beat: f32, seconds: f32) -> Tone {
    Tone::new(Square, hertz, seconds).gain(0.28).after(0.1 * beat)
}

const fn ping(hertz: f32, beat: f32) -> Tone {
    Tone::new(Triangle, hertz, 0.35).gain(0.5).after(0.1 * beat)
}

pub(super) const FLIPPER_FALLS: &[Tone] = &[thump(110.0, 0.06).gain(0.35), click(900.0, 0.15)];
pub(super) const RATCHET: &[Tone] = &[click(3200.0, 0.3)];
pub(super) const KICK_OUT: &[Tone] = &[thump(170.0, 0.14), click(1500.0, 0.7)];
pub(super) const NUDGE: &[Tone] = &[thump(80.0, 0.22), Tone::new(Noise, 300.0, 0.12).gain(0.6)];
pub(super) const DANGER: &[Tone] = &[note(220.0, 0.0, 0.15), note(220.0, 1.6, 0.15)];
pub(super) const TILT: &[Tone] = &[
    Tone::new(Saw, 110.0, 1.3).slide_to(55.0).gain(0.6),
    Tone::new(Saw, 116.5, 1.3).slide_to(58.0).gain(0.6),
];
pub(super) const START: &[Tone] =
    &[note(C4, 0.0, 0.2), note(G4, 1.0, 0.2), note(C5, 2.0, 0.2), note(G5, 3.0, 0.5)];
pub(super) const SAVED: &[Tone] = &[ping(G4, 2.0), ping(C5, 3.0), ping(G5, 4.0)];
pub(super) const COUNT: &[Tone] = &[note(C5, 0.0, 0.06)];
pub(super) const GAME_OVER: &[Tone] =
    &[note(C5, 0.0, 0.4), note(G4, 2.5, 0.4), note(E4, 5.0, 0.4), note(C4, 7.5, 1.0)];

pub(super) fn of(effect: Effect) -> &'static [Tone] {
    match effect {
        Effect::Silent => &[],
        Effect::Steel => const { &[click(2600.0, 0.5), thump(320.0, 0.05).gain(0.35)] },
        Effect::Rubber => const { &[thump(210.0, 0.08).gain(0.6), click(700.0, 0.3)] },
        Effect::Clack => const { &[click(7000.0, 0.7), Tone::new(Sine, 2900.0, 0.04).gain(0.5)] },
        Effect::Flipper => const { &[thump(150.0, 0.1), click(2200.0, 0.7)] },
        Effect::Plunger => {
            const {
                &[
                    thump(190.0, 0.12),
                    click(3000.0, 0.6),
                    Tone::new(Triangle, 130.0, 0.3).slide_to(420.0).gain(0.4),
                ]
            }
        }
        Effect::Bumper => {
            const { &[thump(240.0, 0.14), click(3000.0, 0.5), Tone::new(Triangle, G5, 0.25).gain(0.35)] }
        }
        Effect::Slingshot => {
            const { &[click(4500.0, 0.8), Tone::new(Triangle, 420.0, 0.11).slide_to(120.0).gain(0.9)] }
        }
        Effect::Target => const { &[click(3500.0, 0.6), ping(E5, 0.0)] },
        Effect::Drop => {
            const { &[click(2500.0, 0.7), ping(C5, 0.0), thump(140.0, 0.1).gain(0.8).after(0.06)] }
        }
        Effect::Rollover => const { &[note(C6, 0.0, 0.07), note(G6, 0.5, 0.12)] },
        Effect::Spinner => const { &[click(5000.0, 0.3), note(E6, 0.0, 0.035)] },
        Effect::Hole => {
            const { &[thump(130.0, 0.16), Tone::new(Triangle, G5, 0.35).slide_to(G4).gain(0.4)] }
        }
        Effect::Ramp => {
            const {
                &[
                    Tone::new(Noise, 500.0, 0.5).slide_to(4000.0).swell(0.15).gain(0.5),
                    Tone::new(Triangle, C4, 0.5).slide_to(C6).swell(0.1).gain(0.3),
                ]
            }
        }
        Effect::Drain => {
            const { &[thump(100.0, 0.25), Tone::new(Saw, E4, 0.8).slide_to(0.25 * E4).gain(0.35)] }
        }
        // A bell's overtones are no multiples of its note.
        Effect::Bell => {
            const {
                &[
                    Tone::new(Sine, C5, 0.9).gain(0.7),
                    Tone::new(Sine, 2.76 * C5, 0.45).gain(0.3),
                    Tone::new(Sine, 5.4 * C5, 0.2).gain(0.15),
                ]
            }
        }
        Effect::Zap => const { &[Tone::new(Saw, 1900.0, 0.2).slide_to(180.0).gain(0.5)] },
        Effect::Bubble => const { &[Tone::new(Sine, 260.0, 0.16).slide_to(950.0)] },
        Effect::Chime => const { &[ping(C5, 0.0), ping(E5, 0.8), ping(G5, 1.6)] },
        Effect::Fanfare => {
            const {
                &[
                    note(G4, 0.0, 0.2),
                    note(C5, 1.2, 0.2),
                    note(E5, 2.4, 0.2),
                    note(G5, 3.6, 0.35),
                    note(E5, 6.0, 0.2),
                    note(G5, 7.2, 0.9),
                    note(C5, 7.2, 0.9),
                ]
            }
        }
        Effect::Jackpot => {
            const { &[ping(C6, 0.0), ping(G5, 0.6), ping(E6, 1.2), ping(C6, 1.8), ping(G6, 2.4)] }
        }
    }
}
