//! Rust types as Tiled's custom types, learnt through `ecs_core::reflect`.
//!
//! `trace` gathers the shapes of a world's components in a [`Schema`]. Values travel as [`Data`],
//! which `from_tiled` and `to_tiled` convert from and to the editor's spelling.

mod data;
mod from_tiled;
mod schema;
mod to_tiled;
mod trace;
mod unshown;

// `Value` in this crate is a property's value.
pub(crate) use ecs_core::reflect::Value as Data;
pub(crate) use from_tiled::FromTiled;
pub(crate) use schema::{ClassId, Schema};
pub(crate) use to_tiled::ToTiled;
pub(crate) use trace::Subject;
