//! The peers' workloads on an `#[incremental]` world.

use ecs_core::prelude;

const NAME: &str = crate::INCREMENTAL;

macro_rules! world {
    ($($world:tt)*) => { ecs_core::define_world! { #[incremental] $($world)* } };
}

fn settle(_: &mut ours::World) {}

#[path = "../peers/ours.rs"]
mod ours;
pub use ours::Ours;
