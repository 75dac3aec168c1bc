//! The library, used through its public interface.

mod against_model;
mod allocator;
#[cfg(not(miri))]
mod compile;
mod declarations;
mod design;
mod drops;
mod events;
mod game;
mod handles;
mod lookups;
mod model;
mod parallel;
mod paths;
mod prefabs;
mod schedules;
mod spawning;
mod system_extras;
mod systems;
mod tracking;
