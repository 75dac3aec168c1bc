//! Drawing. It only reads the world, and keeps nothing but caches.

mod card;
mod color;
mod compact;
mod display;
mod layer;
mod menu;
mod overlay;
mod panel;
mod picture;
mod playfield;
mod poses;
mod prompts;
mod renderer;
mod scene;
mod scenery;
mod sprite;
mod view;
mod words;

pub(crate) use color::ink;
pub(crate) use menu::draw as draw_menu;
pub(crate) use overlay::error as draw_error;
pub(crate) use panel::misfit_rules;
pub(crate) use prompts::{Hands, Prompts};
pub(crate) use renderer::Renderer;
#[cfg(not(target_family = "wasm"))]
pub(crate) use scene::Notice;
pub(crate) use scene::Scene;
pub(crate) use sprite::{Look, Pen};
pub(crate) use view::View;
pub(crate) use words::with_commas;
