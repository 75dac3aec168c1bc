//! The field, and the world that lives on it.

use crate::components::*;
use crate::resources::*;
use ecs_core::prelude::*;

/// The field's width and height in pixels.
pub const FIELD: (u32, u32) = (320, 240);
/// The x of each lane.
pub const LANES: [f32; 3] = [128.0, 160.0, 192.0];
/// The y at which an item has landed.
pub const GROUND: f32 = 208.0;
/// The fastest that items fall, in pixels per tick.
pub const TOP_SPEED: f32 = 8.0;
/// The height of the player's collider.
pub const BASKET_HEIGHT: f32 = 8.0;

// An item moves no further in one tick than the basket is deep, so it cannot pass through.
const _: () = assert!(TOP_SPEED <= BASKET_HEIGHT);

define_world! {
    /// The whole state of the game.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components {
            position: Position,
            #[requires(position)]
            velocity: Velocity,
            #[requires(position)]
            collider: Collider,
            #[requires(position)]
            sprite: Sprite,
            behaviour: Behaviour,
            #[requires(velocity)]
            steering: Steering,
            #[requires(collider, behaviour)]
            prize: Prize,
            #[requires(collider, behaviour)]
            hazard: Hazard,
        }
        resources {
            score: Score,
            best_score: BestScore,
            screen: Screen,
            dice: Dice,
            #[transient]
            edits: Edits,
        }
        archetypes {
            /// The farmer with the basket.
            Player {
                position: Position { x: LANES[1], y: 188.0 },
                velocity: Velocity { xv: 0.0, yv: 0.0, speed: 8.0 },
                collider: Collider {
                    shape: Shape::Rectangle { width: 24.0, height: BASKET_HEIGHT },
                    body: BodyType::Kinematic,
                },
                sprite: Sprite::Farmer,
                behaviour,
                steering: Steering { lane: 1 },
            }
            abstract Item {
                position: Position { x: LANES[1], y: 50.0 },
                velocity: Velocity { xv: 0.0, yv: 1.0, speed: 1.0 },
                collider: Collider {
                    shape: Shape::Circle { radius: 6.0 },
                    body: BodyType::Dynamic,
                },
                behaviour,
            }
            /// An item to catch.
            Good: Item { sprite: Sprite::Apple, prize }
            /// An item to dodge.
            Bad: Item { sprite: Sprite::Bomb, hazard }
        }
    }
}
