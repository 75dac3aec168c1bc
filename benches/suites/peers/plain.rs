//! This library with a world that declares nothing special.

use ecs_core::prelude;

const NAME: &str = benches::OURS;

macro_rules! world {
    ($($world:tt)*) => { ecs_core::define_world! { $($world)* } };
}

fn settle(_: &mut ours::World) {}

#[path = "ours.rs"]
mod ours;
pub use ours::Ours;
