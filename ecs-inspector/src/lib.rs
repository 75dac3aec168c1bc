//! A live [egui] inspector with time travel, for any `ecs-core` world that derives `Clone`,
//! `Serialize` and `Deserialize`. There is nothing to register.
//!
//! ```
//! use ecs_core::prelude::*;
//! use ecs_inspector::egui;
//!
//! #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! struct Health(u32);
//!
//! define_world! {
//!     #[derive(Clone, Serialize, Deserialize)]
//!     struct World {
//!         components { health: Health }
//!     }
//! }
//!
//! let mut world = World::new();
//! let hero = world.spawn(Health(10));
//! let mut inspector = ecs_inspector::Inspector::default();
//! inspector.select(hero);
//!
//! // In each frame, with your engine's `egui::Context`:
//! # let _ = egui::Context::default().run(Default::default(), |context| {
//! egui::Window::new("Inspector").show(context, |ui| inspector.show(ui, &mut world));
//! # });
//! ```
//!
//! That gives entities, values, resources, events, templates and undo. For pausing, stepping and the
//! timeline, put [`Inspector::take_turn`] and [`Inspector::run`] in the game's loop.
//!
//! The panel must use the same egui as your engine, so a feature chooses it: `egui-0.31`, `egui-0.33`
//! (the default), `egui-0.36` or `egui-0.38`. The default feature `default_fonts` turns on 0.33's fonts.

#![forbid(unsafe_code)]

mod action;
mod edit;
mod field;
mod inspector;
mod label;
mod search;
mod template_file;
mod time;
mod value;
mod version;
mod view;
mod widget;

pub use inspector::Inspector;
pub use version::egui;

use ecs_core::{Cloneable, SerdeWorld};

/// A world that derives `Clone`, `Serialize` and `Deserialize`. Every such world has this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that the inspector can show",
    note = "put `#[derive(Clone, Serialize, Deserialize)]` on the struct in `define_world!`"
)]
pub trait Inspect: SerdeWorld + Cloneable + Clone + serde::Serialize {}

impl<W: SerdeWorld + Cloneable + Clone + serde::Serialize> Inspect for W {}
