//! A pinball game whose tables are built in Tiled from components alone.
//!
//! All of a game is one [`World`], and [`tick`] is all that changes it:
//!
//! ```
//! use demo_pinball::{Bot, Builtin, resources::Game, tick};
//! use ecs_core::prelude::*;
//!
//! let mut world = Builtin::Nova.load();
//! let mut bot = Bot::new(7);
//! for _ in 0..600 {
//!     let input = bot.play(&world);
//!     tick(&mut world, input);
//! }
//! assert!(world.resource::<Game>().score > 0);
//! ```
//!
//! So a save is the world's bytes, rewinding and online play go back to a clone of it, and reloading
//! a table swaps one value. To read the code, start at [`world`], then [`components`], then [`tick`].

#![forbid(unsafe_code)]
#![expect(clippy::type_complexity, reason = "a query's type is what it asks for")]

mod app;
mod arcade;
mod bot;
pub mod components;
mod controls;
mod debugger;
pub mod events;
mod history;
mod layout;
mod menu;
pub mod physics;
mod records;
mod render;
pub mod resources;
mod review;
mod rules;
mod shelf;
mod sound;
pub mod storage;
mod summary;
pub mod table;
mod time;
mod touch;
#[cfg(not(target_family = "wasm"))]
pub mod two_players;
pub mod world;

pub use app::{Options, Pinball};
pub use bot::Bot;
pub use controls::buttons;
pub use review::review;
pub use rules::{schedule, tick};
pub use table::Builtin;
pub use world::World;
