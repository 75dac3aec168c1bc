//! Components that the game adds and removes as it plays. Tiled never sees them.

use ecs_core::Entity;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Transform;
use crate::time::Tick;

/// A ball that the player can lose, as opposed to a captive one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    /// The spot that it has stayed close to.
    pub lingers_at: Vec2,
    /// Since when.
    pub lingers_since: Tick,
}

/// The surfaces and sensors that a body has met in the last few steps. Meeting one that is not
/// listed is a new hit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Touches(pub Vec<Touch>);

/// One entry of [`Touches`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Touch {
    /// What was met.
    pub entity: Entity,
    /// Where.
    pub point: Vec2,
    /// The direction from the surface to the body; zero for a sensor.
    pub normal: Vec2,
    /// Physics steps since.
    pub age: u32,
}

/// How far a driven part is from where the designer put it, and how fast it is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// Where the designer put it.
    pub home: Transform,
    /// Its offset from there.
    pub shift: Vec2,
    /// Its rotation from there, in radians.
    pub turn: f32,
    /// The rate of `shift`.
    pub velocity: Vec2,
    /// The rate of `turn`.
    pub spin: f32,
}

/// No ball can reach the entity during this tick, so the physics skips it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Asleep;

/// The entity's light is on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lit {
    /// When it came on.
    pub since: Tick,
}

/// The entity has just fired, and glows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flash {
    /// When it fired.
    pub since: Tick,
}

/// A drop target is below the playfield.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Down {
    /// The last tick on which its light was lit.
    pub last_lit: Tick,
}

/// A spinner is turning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spinning {
    /// The part of a half turn made since it last fired.
    pub phase: f32,
    /// Half turns a second.
    pub rate: f32,
}

/// A ball sits in a hole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    /// The hole.
    pub by: Entity,
    /// When it fell in.
    pub since: Tick,
}

/// A ball is on a ramp's track, above everything else.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Riding {
    /// The ramp's entrance.
    pub ramp: Entity,
    /// How far along the track it is.
    pub distance: f32,
    /// Its speed along the track; negative when it rolls back.
    pub speed: f32,
}

/// Points that float up from where they were scored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Popup {
    /// What scored them.
    pub source: Entity,
    /// The points, with the multiplier applied.
    pub points: u64,
    /// When they were scored.
    pub since: Tick,
}
