//! The library, used through its public interface.

mod against_model;
mod allocator;
#[cfg(not(miri))]
mod compile;
mod declarations;
mod drops;
mod events;
mod game;
mod handles;
mod iteration;
mod lookups;
mod model;
mod named_queries;
mod options;
mod parallel;
mod prefabs;
mod schedules;
mod sorting;
mod spawning;
mod syntax;
mod system_params;
mod systems;
mod tracking;
mod via;
