//! Snapshots, rollback, structure and soundness. They are a binary of their own, because they count
//! allocations with a global allocator.

#[macro_use]
#[allow(dead_code, unused_macros)]
#[path = "../support/game.rs"]
mod game;
#[allow(dead_code)]
#[path = "../support/formats.rs"]
mod formats;
#[allow(dead_code)]
#[path = "../support/heap.rs"]
mod heap;

mod backlog;
mod incremental;
mod indexes;
mod layers;
mod links;
mod mixed_game;
mod restores;
mod soundness;
mod steady;
mod structure;
