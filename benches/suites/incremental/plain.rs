//! The peers' workloads on a plain world.

use ecs_core::prelude;

const NAME: &str = crate::PLAIN;

macro_rules! world {
    ($($world:tt)*) => { ecs_core::define_world! { $($world)* } };
}

fn settle(_: &mut ours::World) {}

#[expect(clippy::duplicate_mod, reason = "the same code, compiled for another world")]
#[path = "../peers/ours.rs"]
mod ours;
pub use ours::Ours;
