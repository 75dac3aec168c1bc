//! A world in a crate that has no `std` and no `ecs_core` in scope.

#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

use engine::prelude::*;

/// How far up.
#[derive(Clone, Debug, PartialEq)]
pub struct Height(pub u32);

define_world! {
    #[derive(Clone, Debug)]
    pub struct World {
        components {
            #[track]
            height: Height,
            #[cfg(any())]
            absent: Absent,
        }
        resources { #[local] device: u8 = 4 }
        events { landed: Entity }
        archetypes { Ball { height: Height(10) } }
    }
}

/// What falls.
#[derive(QueryData)]
pub struct Faller<'w> {
    height: &'w mut Height,
}

/// What falling needs.
#[derive(SystemParam)]
pub struct Falling<'w> {
    fallers: Query<'w, Faller<'w>>,
}

/// Lowers everything.
pub fn fall(mut falling: Falling) {
    falling.fallers.for_each(|faller| faller.height.0 -= 1);
}

/// Derives without the prelude.
pub mod plainly {
    use engine as ecs_core;

    /// Anything alive.
    #[derive(engine::QueryData)]
    pub struct Anyone(pub engine::Entity);
}
