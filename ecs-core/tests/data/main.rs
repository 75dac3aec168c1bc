//! Games made of data: values by name, template files and scenes.

#[macro_use]
#[allow(dead_code, unused_macros)]
#[path = "../support/game.rs"]
mod game;

mod by_name;
mod formats;
mod handles;
mod kinds;
mod merging;
mod scenes;
mod shapes;
mod skipped_fields;
mod template_files;
mod world;
