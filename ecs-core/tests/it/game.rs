//! The world and helpers that most tests share.

pub use ecs_core::Error;
pub use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::panic::{AssertUnwindSafe, catch_unwind};

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

data! {
    pub struct Position(pub f32);
    pub struct Velocity(pub f32);
    pub struct Sprite(pub u32);
    pub struct Health(pub i32);
    pub struct Player;
    pub struct Enemy;
    pub struct Score(pub u32);
    pub struct Hit(pub u32);
    pub struct Miss;
}

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components {
            position: Position,
            #[requires(position)]
            velocity: Velocity,
            #[alias("image")]
            sprite: Sprite,
            #[track]
            health: Health,
            player: Player,
            enemy: Enemy,
        }
        resources {
            score: Score,
            cursor: Cursor<Hit>,
        }
        events {
            hit: Hit,
            miss: Miss,
        }
        archetypes {
            abstract Dropper { position, velocity: Velocity(1.0) }
            #[alias("Nice")]
            Good: Dropper { sprite: Sprite(13) }
            Bad: Dropper { velocity: Velocity(2.0), health: Health(3), enemy }
        }
    }
}

pub const NEEDS_POSITION: Error =
    Error::Requirement { component: "velocity", requires: "position" };

/// `size`, or `under_miri`, which is slow.
pub const fn scaled(size: usize, under_miri: usize) -> usize {
    if cfg!(miri) { under_miri } else { size }
}

pub fn all(world: &impl Ecs) -> Vec<Entity> {
    world.query::<Entity>().collect()
}

pub fn reloaded(world: &World) -> World {
    serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap()
}

/// The message that `work` panics with.
#[track_caller]
pub fn panic_message<T>(work: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(work)).err().expect("it should panic");
    let literal = payload.downcast_ref::<&str>().map(|text| text.to_string());
    literal.unwrap_or_else(|| *payload.downcast().unwrap())
}
