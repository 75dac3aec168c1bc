//! The world, in parts by topic, and the archetypes that Tiled offers as classes.
//!
//! Each part builds on the one before it. An archetype is only a set of default values: no system
//! asks which one an entity came from.

mod bodies;
mod geometry;
mod looks;
mod mechanisms;
mod rules;

use ecs_core::prelude::*;

pub use bodies::{OneWayGate, Post, SteelBall, Wall};
pub use looks::Paint;
pub use mechanisms::{Dropper, LeftFlipper, Outhole, RightFlipper, Saucer, Shooter, SpinnerPlate};
pub use rules::{Bumper, Insert, Playfield, Rollover, Slingshot, Standup};

define_world! {
    /// A table and the game being played on it.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        parts { geometry::geometry, looks::looks, bodies::bodies, rules::rules, mechanisms::mechanisms }
    }
}
