//! Snapshots, saves, rollback and soundness. They are a binary of their own, because they count
//! allocations with a global allocator.

#[macro_use]
mod game;

mod checksums;
mod damage;
mod data;
mod edits;
mod formats;
mod heap;
mod other_formats;
mod released;
mod repair;
mod rollback;
mod saves;
mod snapshots;
mod soundness;
mod steady;
mod stored;
mod structure;
mod together;
