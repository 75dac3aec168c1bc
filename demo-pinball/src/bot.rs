//! A player of fair skill, for the attract mode and `--autoplay`.
//!
//! It only reads the world and holds buttons, and it knows no table: it finds the flippers by
//! their components. It misjudges its timing, now and then looks away, and tires.

use ecs_core::prelude::*;
use fastrand::Rng;
use glam::Vec2;

use crate::World;
use crate::components::{Ball, Button, Flipper, Motion, RigidBody, Shape, Transform};
use crate::physics::{BALL_RADIUS, Rolling};
use crate::resources::{Game, Input, Nudge, Phase, TICK_RATE, Tick, Tilt};
use crate::rules::WARNING_SWING;

/// How far ahead the bot guesses where a ball will be. Its reactions take about as long.
const FORESIGHT: f32 = 3.0 * Tick::SECONDS;
/// A ball this close above a flipper's axis is within its stroke.
const STRIKE_HEIGHT: f32 = 2.6 * BALL_RADIUS;
/// After this long the bot no longer flips, so that every game ends.
const STAMINA_SECONDS: f32 = 480.0;

/// How long the bot admires its score before it starts again.
pub(crate) const PAUSE_TICKS: u32 = 5 * TICK_RATE;

/// Whether a run with no player holds the plunger now. That is just enough to get a game played.
pub(crate) fn plunges_blindly(world: &World) -> bool {
    let is_ready = world.resource::<Game>().phase == Phase::Ready;
    is_ready && world.resource::<Tick>().0 % (2 * TICK_RATE) < TICK_RATE
}

/// Plays pinball. The same seed plays the same game.
#[derive(Clone, Debug)]
pub struct Bot {
    rng: Rng,
    left: Finger,
    right: Finger,
    plunger: Finger,
}

/// What one finger is about to do, in ticks: wait, then hold, then rest.
#[derive(Clone, Copy, Debug, Default)]
struct Finger {
    wait: u32,
    hold: u32,
    rest: u32,
    /// How far along the flipper it lets a rolling ball get, from 0 to 1.
    aim: f32,
    /// Whether it means to catch the next slow ball rather than shoot it.
    cradle: bool,
}

impl Finger {
    fn is_idle(&self) -> bool {
        self.wait + self.hold + self.rest == 0
    }

    /// Lets a tick pass, and says whether the button is down during it.
    fn advance(&mut self) -> bool {
        let down = self.wait == 0 && self.hold > 0;
        let stages = [&mut self.wait, &mut self.hold, &mut self.rest];
        if let Some(stage) = stages.into_iter().find(|ticks| **ticks > 0) {
            *stage -= 1;
        }
        down
    }
}

/// A ball as it will soon stand to a flipper at rest.
struct Approach {
    /// From 0 at the pivot to 1 at the tip.
    along: f32,
    /// Its height above the flipper's axis.
    height: f32,
    /// Its speed towards that axis.
    falling: f32,
    speed: f32,
}

impl Approach {
    fn new(flipper: &Flipper, shape: &Shape, home: &Transform, ball: Vec2, velocity: Vec2) -> Self {
        let (axis, length) = home.rotation.rotate(shape.tip()).normalize_and_length();
        let up = axis.perp() * flipper.swing.signum();
        let offset = ball + velocity * FORESIGHT - home.position;
        Self {
            along: offset.dot(axis) / length,
            height: offset.dot(up),
            falling: -velocity.dot(up),
            speed: velocity.length(),
        }
    }
}

impl Bot {
    /// A bot whose choices and mistakes follow from `seed`.
    pub fn new(seed: u64) -> Self {
        let idle = Finger { aim: 0.7, ..Finger::default() };
        Self { rng: Rng::with_seed(seed), left: idle, right: idle, plunger: idle }
    }

    /// What it holds down during the next tick.
    pub fn play(&mut self, world: &World) -> Input {
        let tiredness = world.resource::<Tick>().seconds() / STAMINA_SECONDS;
        let lapses = 0.015 + tiredness * tiredness * tiredness;
        let mut in_danger = false;
        for (flipper, shape, motion) in world.query::<(&Flipper, &Shape, &Motion)>() {
            let balls = world.query_filtered::<(&Transform, &RigidBody), (With<Ball>, Rolling)>();
            for (at, body) in balls {
                let ball = Approach::new(flipper, shape, &motion.home, at.position, body.velocity);
                in_danger |= ball.along > 1.15 && ball.along < 1.5 && ball.height.abs() < 40.0;
                self.watch(flipper.button, &ball, lapses);
            }
        }

        if world.resource::<Game>().phase == Phase::Ready && self.plunger.is_idle() {
            let (wait, hold) = (self.rng.u32(30..70), self.rng.u32(6..60));
            self.plunger = Finger { wait, hold, rest: 150, ..self.plunger };
        }
        let daring = if world.resource::<Tilt>().swing < WARNING_SWING { 0.05 } else { 0.005 };
        let nudge = (in_danger && self.rng.f32() < daring)
            .then(|| if self.rng.bool() { Nudge::Left } else { Nudge::Right });
        Input {
            left: self.left.advance(),
            right: self.right.advance(),
            launch: self.plunger.advance(),
            nudge,
        }
    }

    /// Decides whether to go for a ball.
    fn watch(&mut self, button: Button, ball: &Approach, lapses: f32) {
        let finger = match button {
            Button::Left => &mut self.left,
            Button::Right => &mut self.right,
        };
        if !finger.is_idle() || !(-4.0 * BALL_RADIUS..STRIKE_HEIGHT).contains(&ball.height) {
            return;
        }
        let catches = finger.cradle && ball.speed < 330.0 && (-0.7..0.0).contains(&ball.along);
        let earliest = if ball.falling > 200.0 { 0.0 } else { finger.aim };
        if !catches && !(earliest..1.25).contains(&ball.along) {
            return;
        }
        let rng = &mut self.rng;
        let hold = if catches { rng.u32(70..130) } else { rng.u32(6..12) };
        *finger = Finger {
            wait: if rng.f32() < lapses { rng.u32(20..40) } else { rng.u32(0..2) + rng.u32(0..2) },
            hold: if lapses < 1.0 { hold } else { 0 },
            rest: rng.u32(5..8),
            aim: 0.35 + 0.6 * rng.f32(),
            cradle: !catches && rng.f32() < 0.3,
        };
    }
}
