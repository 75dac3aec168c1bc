//! A world as a whole: its methods, events, snapshots and `Debug` text.

pub(crate) mod debug;
pub(crate) mod ecs;
pub(crate) mod events;
pub(crate) mod reclaim;
pub(crate) mod snapshots;
pub(crate) mod ticks;
pub(crate) mod watcher;
pub(crate) mod written;
