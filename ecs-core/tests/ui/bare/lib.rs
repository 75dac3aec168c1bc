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

/// Lowers everything.
pub fn fall(mut heights: Query<&mut Height>) {
    heights.for_each(|height| height.0 -= 1);
}
