//! The crate through its public API.

mod awkward;
mod editor;
mod evolution;
mod export;
mod files;
mod game;
mod geometry;
mod levels;
mod limits;
mod mutation;
mod pictures;
mod problems;
mod public_maps;
mod relations;
mod scenes;
mod serde_forms;
mod stored;
mod support;
mod tile_entities;
mod tile_layers;
