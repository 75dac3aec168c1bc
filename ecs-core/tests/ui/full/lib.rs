//! The types and worlds that the cases share.

pub use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};

macro_rules! data {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
        pub struct $name(pub u32);
    )*};
}

data!(Position, Velocity, Sprite, Health, Player, Enemy, Score, Hit, Stranger);

/// Implements nothing.
pub struct Bare;

define_world! {
    pub struct World {
        components {
            position: Position,
            #[requires(position)]
            velocity: Velocity,
            sprite: Sprite,
            #[track]
            health: Health,
            player: Player,
            enemy: Enemy,
        }
        resources { score: Score }
        events { hit: Hit }
        archetypes { Good { position, velocity, sprite } }
    }
}
