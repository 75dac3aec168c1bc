//! The moving parts of a table.

use ecs_core::Entity;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One of the two flipper buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    /// The left button.
    #[default]
    Left,
    /// The right button.
    Right,
}

/// Swings a collider about its position while a button is held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flipper {
    /// The button that raises it.
    pub button: Button,
    /// How far it turns, clockwise. A left flipper's swing is negative.
    pub swing: f32,
    /// The top speed of its tip.
    pub speed: f32,
}

impl Default for Flipper {
    fn default() -> Self {
        Self { button: Button::Left, swing: -66.0, speed: 1380.0 }
    }
}

/// Draws a collider back while the launch button is held, then shoots it upward. New balls are
/// served on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plunger {
    /// How far it draws back.
    pub travel: f32,
    /// The launch speed after a tap.
    pub min_speed: f32,
    /// The launch speed after a full pull.
    pub max_speed: f32,
}

impl Default for Plunger {
    fn default() -> Self {
        Self { travel: 30.0, min_speed: 1180.0, max_speed: 1600.0 }
    }
}

/// Moves the entity in a loop. With a collider it bats the ball; without, it is scenery.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animator {
    /// Steady rotation, in degrees a second.
    pub spin: f32,
    /// How far it rocks to each side, in degrees.
    pub sway: f32,
    /// How far it slides to each side.
    pub travel: Vec2,
    /// The time that one sway or slide takes, there and back.
    pub period: f32,
}

impl Default for Animator {
    fn default() -> Self {
        Self { spin: 0.0, sway: 0.0, travel: Vec2::ZERO, period: 4.0 }
    }
}

/// Sinks a collider into the table while its light is lit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DropTarget;

/// Makes a sensor whirl when a ball passes, and fire again on every half turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spinner {
    /// The half turns that it loses each second, per second.
    pub drag: f32,
}

impl Default for Spinner {
    fn default() -> Self {
        Self { drag: 9.0 }
    }
}

/// Makes a sensor hold the ball for a moment and then kick it out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hole {
    /// How long it holds the ball.
    pub seconds: f32,
    /// The direction of the kick.
    pub heading: f32,
    /// The speed of the kick.
    pub speed: f32,
    /// Where the ball comes out, if not here.
    pub exit: Option<Entity>,
}

impl Default for Hole {
    fn default() -> Self {
        Self { seconds: 1.0, heading: 180.0, speed: 300.0, exit: None }
    }
}

/// Makes a sensor lift the ball onto a track above the table. A slow ball rolls back; one that
/// reaches the far end fires the track.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ramp {
    /// A polyline that starts at this sensor.
    pub track: Option<Entity>,
    /// The speed that a ball needs to get over the top.
    pub min_speed: f32,
}

impl Default for Ramp {
    fn default() -> Self {
        Self { track: None, min_speed: 520.0 }
    }
}

/// Makes a sensor take the ball out of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drain;
