//! The data that entities are made of.

use serde::{Deserialize, Serialize};

/// Where an entity's centre is, in pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// Pixels from the left.
    pub x: f32,
    /// Pixels from the top.
    pub y: f32,
}

/// A direction, and how fast to go in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Velocity {
    /// From -1 (left) to 1 (right).
    pub xv: f32,
    /// From -1 (up) to 1 (down).
    pub yv: f32,
    /// Pixels per tick.
    pub speed: f32,
}

/// What an entity touches with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collider {
    /// Its outline, centred on the position.
    pub shape: Shape,
    /// What a touch does to it.
    pub body: BodyType,
}

/// The outline of a [`Collider`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// An upright rectangle.
    Rectangle {
        /// From side to side.
        width: f32,
        /// From top to bottom.
        height: f32,
    },
    /// A circle.
    Circle {
        /// From the centre to the edge.
        radius: f32,
    },
}

/// What a touch does to a [`Collider`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BodyType {
    /// Goes where it is steered, and catches dynamic bodies.
    Kinematic,
    /// Moves until it is caught or lands.
    Dynamic,
}

impl Collider {
    /// Whether this collider, `at` one position, touches `other` at its own.
    pub fn touches(&self, at: &Position, other: &Collider, other_at: &Position) -> bool {
        // Either shape is a box with a rounded margin, so one test serves every pair.
        let extents = |collider: &Collider| match collider.shape {
            Shape::Rectangle { width, height } => (width / 2.0, height / 2.0, 0.0),
            Shape::Circle { radius } => (0.0, 0.0, radius),
        };
        let ((ax, ay, a_margin), (bx, by, b_margin)) = (extents(self), extents(other));
        let gap_x = ((at.x - other_at.x).abs() - ax - bx).max(0.0);
        let gap_y = ((at.y - other_at.y).abs() - ay - by).max(0.0);
        let reach = a_margin + b_margin;
        gap_x * gap_x + gap_y * gap_y <= reach * reach
    }
}

/// Which picture to draw. No rule looks at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sprite {
    /// Someone holding up a basket.
    Farmer,
    /// A red apple.
    Apple,
    /// A bomb with a lit fuse.
    Bomb,
    /// A green pear. No declared archetype has it: it is for a tuning file.
    Pear,
}

/// A small state machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Behaviour {
    /// What the entity is doing.
    pub state: State,
    /// What it did before that.
    pub previous: State,
    /// Ticks since the state changed.
    pub timer: u32,
}

/// The states of a [`Behaviour`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// Appearing, and not yet moving.
    #[default]
    Spawning,
    /// Moving.
    Active,
    /// Dipping under a catch, before going back to the previous state.
    Bouncing,
    /// Stopped by a kinematic body, and about to vanish.
    Caught,
    /// Stopped by the ground, and about to vanish.
    Landed,
}

impl Behaviour {
    /// Changes state and restarts the timer.
    pub fn enter(&mut self, state: State) {
        if state != self.state {
            *self = Self { state, previous: self.state, timer: 0 };
        }
    }

    /// Whether the state changed to `state` during this tick.
    pub fn just_entered(&self, state: State) -> bool {
        self.state == state && self.timer == 0
    }

    /// Whether the entity has been caught or has landed.
    pub fn is_spent(&self) -> bool {
        matches!(self.state, State::Caught | State::Landed)
    }
}

/// Steered by the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steering {
    /// The lane to head for, as an index into [`LANES`](crate::world::LANES).
    pub lane: usize,
}

/// Scores a point when caught, and ends the game if it lands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prize;

/// Ends the game when caught.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hazard;
