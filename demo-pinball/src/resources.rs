//! The state that belongs to no entity. It lives in the world, so it is saved and rewound too.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::components::{Button, Gauge};
pub use crate::time::{TICK_RATE, Tick};

/// What the player holds down during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// The left flipper button.
    pub left: bool,
    /// The right flipper button.
    pub right: bool,
    /// The plunger.
    pub launch: bool,
    /// A shove of the cabinet.
    pub nudge: Option<Nudge>,
}

impl Input {
    /// Whether a flipper button is down.
    pub fn holds(self, button: Button) -> bool {
        match button {
            Button::Left => self.left,
            Button::Right => self.right,
        }
    }
}

/// The way that a shove sends the balls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nudge {
    /// To the left.
    Left,
    /// To the right.
    Right,
    /// Up the table.
    Up,
}

impl Nudge {
    /// The direction, a little up the table in every case.
    pub fn direction(self) -> Vec2 {
        match self {
            Self::Left => Vec2::new(-0.9, -0.4),
            Self::Right => Vec2::new(0.9, -0.4),
            Self::Up => Vec2::NEG_Y,
        }
    }
}

/// The input of this tick and the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// This tick's.
    pub now: Input,
    /// The last tick's.
    pub before: Input,
    /// Whether the machine is drawing the plunger back by itself.
    pub auto_launch: bool,
}

impl Controls {
    /// Begins a tick in which the player holds `input`.
    pub fn take(&mut self, input: Input) {
        self.before = std::mem::replace(&mut self.now, input);
    }

    /// Whether a flipper button went down on this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.now.holds(button) && !self.before.holds(button)
    }
}

/// Where a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// The next ball is about to be served.
    #[default]
    NextBall,
    /// A ball is served, and has scored nothing yet.
    Ready,
    /// The ball is in play.
    Playing,
    /// The ball is lost, and its bonus is on show.
    Bonus {
        /// When it drained.
        since: Tick,
    },
    /// The last ball is lost.
    Over,
}

/// The score, and the rest of what the backglass shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// Where the game stands.
    pub phase: Phase,
    /// The player's points.
    pub score: u64,
    /// The ball being played, from 1.
    pub ball: u32,
    /// Balls won and not yet played.
    pub extra_balls: u32,
    /// What points and the bonus are multiplied by during this ball.
    pub multiplier: u32,
    /// The end-of-ball bonus so far, before the multiplier.
    pub bonus: u64,
    /// Seconds left on the ball saver.
    pub saver: f32,
    /// Balls on the table or waiting to be served.
    pub in_play: u32,
    /// Those of them that are waiting.
    pub to_serve: u32,
}

impl Game {
    /// The highest multiplier.
    pub const MAX_MULTIPLIER: u32 = 5;
    /// The most balls in play at once.
    pub const MAX_IN_PLAY: u32 = 6;

    /// What a gauge reads.
    pub fn reading(&self, gauge: Gauge) -> u32 {
        match gauge {
            Gauge::Multiplier => self.multiplier,
            Gauge::SaverSeconds => self.saver.ceil() as u32,
            Gauge::BallsInPlay => self.in_play,
            Gauge::ExtraBalls => self.extra_balls,
        }
    }

    /// The bonus that the ball would pay if it drained now.
    pub fn bonus_due(&self) -> u64 {
        self.bonus.saturating_mul(self.multiplier.into())
    }
}

/// The pendulum that catches a player who shoves too much.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tilt {
    /// How widely it swings. The table tilts at 1.
    pub swing: f32,
    /// Whether the table is dead until the next ball.
    pub tilted: bool,
    /// The latest shove, which shakes the picture.
    pub last_nudge: Option<(Nudge, Tick)>,
}

/// The latest message for the player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Banner {
    /// What it says.
    pub text: String,
    /// When it went up.
    pub since: Tick,
}

impl Banner {
    /// Replaces the message.
    pub fn show(&mut self, text: &str, now: Tick) {
        text.clone_into(&mut self.text);
        self.since = now;
    }
}

/// Things that never happen on a sound table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faults {
    /// Balls that left the table other than by a drain.
    pub escaped: u32,
    /// Balls that came to rest out of the player's reach.
    pub stuck: u32,
}
