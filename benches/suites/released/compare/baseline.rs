//! The same worlds, declared with the baseline's macro.

use crate::baseline::prelude;

pub const NAME: &str = "baseline";

macro_rules! world {
    ($($world:tt)*) => { crate::baseline::define_world! { $($world)* } };
}

fn settle(_: &mut ours::World) {}

#[path = "../../peers/ours.rs"]
mod ours;
#[path = "../../features/world.rs"]
mod world;
pub use {ours::Ours, world::World};
