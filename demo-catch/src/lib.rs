//! Catch the apples and dodge the bombs: the game that `docs/tutorial.md` builds.
//!
//! Read [`components`], [`world`], [`systems`] and [`schedule`], in that order. They are the whole
//! simulation; [`Catch`] joins it to the window.

#![forbid(unsafe_code)]

mod bot;
pub mod components;
mod edits;
mod game;
mod panel;
mod record;
pub mod resources;
pub mod schedule;
mod sounds;
pub mod systems;
pub mod tuning;
mod view;
mod watch;
pub mod world;

pub use game::{Catch, LEFT, Options, RESTART, RIGHT, START};
