//! This library with a `#[compactable]` world.

use ecs_core::{Compact, prelude};

const NAME: &str = benches::COMPACTABLE;

macro_rules! world {
    ($($world:tt)*) => { ecs_core::define_world! { #[compactable] $($world)* } };
}

fn settle(world: &mut ours::World) {
    world.compact();
}

#[expect(clippy::duplicate_mod, reason = "the same code, compiled for another world")]
#[path = "ours.rs"]
mod ours;
pub use ours::Ours;
