//! Balls, and what they run into.

use ecs_core::define_part;

use super::looks::solid;
use crate::components::*;
use crate::events::Hit;

define_part! {
    pub bodies {
        parts { super::looks::looks }
        components {
            #[requires(shape, touches)]
            rigid_body: RigidBody,
            #[requires(bounds)]
            collider: Collider,
            #[requires(bounds)]
            sensor: Sensor,
            #[requires(bounds)]
            field: Field,
            #[requires(collider)]
            gate: Gate,
            #[requires(collider)]
            kicker: Kicker,

            #[requires(rigid_body)]
            ball: Ball,
            touches: Touches,
            asleep: Asleep,
        }
        events {
            hit: Hit,
        }
        archetypes {
            /// A steel guide.
            Wall: Part { collider, sprite: solid(0x28304a, 0xb8c4dc, 4.0) }
            /// A guide that balls pass one way.
            OneWayGate: Wall { gate, sprite: solid(0x28304a, 0xffe9a0, 2.5) }
            /// A rubber ring.
            Post: Part {
                collider: Collider { bounce: 0.7, friction: 0.12, thickness: 4.0 },
                sprite: solid(0xd03848, 0xf4f0e6, 4.0),
            }

            /// What the plunger serves. Placed in Tiled, it is a captive ball.
            SteelBall {
                transform,
                shape: Shape::circle(BALL_RADIUS),
                rigid_body,
                touches,
                sprite: Sprite {
                    fill: rgb(0xffffff),
                    fill_to: rgb(0x4a546c),
                    gradient: Gradient::Sphere,
                    finish: Finish::Raised,
                    ..Sprite::default()
                },
            }
        }
    }
}
