//! What is seen and heard, and has no say in the game.

use ecs_core::define_part;

use crate::components::*;

define_part! {
    pub looks {
        parts { super::geometry::geometry }
        components {
            #[requires(shape)]
            sprite: Sprite,
            #[requires(shape)]
            caption: Caption,
            #[requires(shape)]
            speckles: Speckles,
            #[requires(shape)]
            picture: Picture,
            #[requires(transform, depth)]
            backdrop: Backdrop,
            sound: Sound,
        }
        archetypes {
            /// Art that the ball ignores.
            Paint: Part { sprite: painted(0x304070) }
        }
    }
}

pub(super) fn painted(fill: u32) -> Sprite {
    Sprite { fill: rgb(fill), ..Sprite::default() }
}

pub(super) fn solid(fill: u32, stroke: u32, width: f32) -> Sprite {
    Sprite { stroke: rgb(stroke), width, finish: Finish::Raised, ..painted(fill) }
}
