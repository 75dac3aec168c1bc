//! The crate through its public API.

mod changed_game;
mod damaged_files;
mod export;
mod game;
mod generated_maps;
mod geometry;
mod indexes;
mod kinds;
mod levels;
mod limits;
mod older_formats;
mod overrides;
mod pictures;
mod problems;
mod public_maps;
mod real_editor;
mod relations;
mod serde_forms;
mod stored_levels;
mod support;
mod text_and_paths;
mod tile_entities;
mod tile_layers;
mod world_files;
mod xml_syntax;
