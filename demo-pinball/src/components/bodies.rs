//! What moves freely, and what it runs into.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The radius of a ball, and the least that any body may have.
pub const BALL_RADIUS: f32 = 10.0;

/// Rolls under gravity and bounces: a ball in play, or a captive one placed in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RigidBody {
    /// In pixels a second.
    pub velocity: Vec2,
}

/// Balls bounce off the entity's outline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collider {
    /// The share of its speed that a slow ball keeps, from 0 to 1. Fast balls keep less.
    pub bounce: f32,
    /// How much the surface grips: about 0.02 for steel and 0.1 for rubber.
    pub friction: f32,
    /// The width of the outline, half of which lies on each side.
    pub thickness: f32,
}

impl Default for Collider {
    fn default() -> Self {
        Self { bounce: 0.45, friction: 0.02, thickness: 4.0 }
    }
}

/// Notices a ball that rolls over the entity, without touching it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sensor;

/// Makes a collider one-way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// The direction in which balls pass.
    pub heading: f32,
}

/// Makes a collider throw the ball back, as bumpers and slingshots do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kicker {
    /// The speed at which the ball leaves the surface.
    pub speed: f32,
    /// A softer hit than this is neither kicked nor scored.
    pub threshold: f32,
}

impl Default for Kicker {
    fn default() -> Self {
        Self { speed: 560.0, threshold: 0.0 }
    }
}

/// Accelerates the balls inside the entity: a magnet, a whirlpool or a current.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Towards the entity's position, in pixels a second squared.
    pub pull: f32,
    /// Clockwise about that position.
    pub swirl: f32,
    /// In one direction everywhere.
    pub push: Vec2,
}
