//! How systems tell each other what happened: a [`Hit`] or a [`Signal`] makes an entity fire,
//! and every rule reacts to [`Fired`].

use ecs_core::Entity;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A body has struck a collider or entered a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// The body.
    pub ball: Entity,
    /// What it met.
    pub target: Entity,
    /// Where.
    pub point: Vec2,
    /// The body's velocity as it arrived.
    pub velocity: Vec2,
}

/// Asks an entity to fire on the next tick. The delay keeps a loop of switches from hanging.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signal(pub Entity);

/// An entity fires.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fired {
    /// The entity.
    pub entity: Entity,
    /// The hit that caused it, unless a signal did.
    pub hit: Option<Hit>,
}
