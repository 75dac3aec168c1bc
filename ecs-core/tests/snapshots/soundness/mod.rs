//! What safe code may do to a world without harming it. Each test is small enough for Miri.

#![deny(unsafe_code)]

mod handles;
mod internals;
mod iterators;
mod layouts;
mod panics;
pub mod probe;
mod scene;
