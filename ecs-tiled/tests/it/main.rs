//! The crate through its public API.

mod editor;
mod evolution;
mod export;
mod files;
mod game;
mod geometry;
mod levels;
mod limits;
mod mutation;
mod problems;
mod public_maps;
mod serde_forms;
mod stored;
mod support;
