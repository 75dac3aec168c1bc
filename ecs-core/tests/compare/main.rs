//! Comparing and measuring worlds.

#[allow(dead_code)]
#[path = "../support/heap.rs"]
mod heap;

mod differences;
mod memory;
mod sets;
mod values;
