//! Saves and checksums.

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

mod buffered_edits;
mod checksums;
mod damage;
mod earlier_damage;
mod edits;
mod every_shape;
mod limits;
mod nested;
mod other_formats;
mod patches;
mod pinned;
mod repair;
mod round_trips;
mod stored;
mod type_edits;
