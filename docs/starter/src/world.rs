//! The game's components and archetypes. Tiled's menus and the inspector both follow from these.

use ecs_core::prelude::*;
use ecs_tiled::{Gid, Level};
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};

/// The middle of an entity, in map coordinates.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Position(pub Vec2);

/// The tile that an entity is drawn with.
#[derive(Clone, Serialize, Deserialize)]
pub struct Look {
    pub tile: Gid,
    pub size: Vec2,
    /// Degrees clockwise.
    pub rotation: f64,
    pub flip: [bool; 2],
    pub opacity: f64,
    /// The index of its layer in the map.
    pub layer: usize,
    /// Within a layer, higher is drawn later.
    pub order: usize,
}

/// Pixels a second. The arrow keys move whatever has this.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Speed(pub f32);

/// What picking it up adds to the score.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Worth(pub u32);

/// How far it circles from its parent.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Orbit(pub f32);

#[derive(Clone, Serialize, Deserialize)]
pub struct ChildOf(pub Entity);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Game {
    pub score: u32,
    pub seconds: f32,
}

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    pub struct World {
        components {
            position: Position,
            #[requires(position)] look: Look,
            #[requires(position)] speed: Speed,
            #[requires(position)] worth: Worth,
            #[requires(position)] orbit: Orbit,
            #[relation(cascade)] child_of: ChildOf,
        }
        resources { game: Game, level: Level }
        archetypes {
            Coin { position, worth: Worth(1) }
            Firefly { position, orbit: Orbit(12.0) }
            #[children(child_of: Firefly)]
            Player { position, speed: Speed(80.0) }
        }
    }
}

/// A point of `ecs-tiled` as one of macroquad.
pub fn point([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}
