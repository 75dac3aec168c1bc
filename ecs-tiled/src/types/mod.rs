//! Rust types as Tiled's custom types, learnt from their serde implementations alone.
//!
//! `probe` asks a `Deserialize` impl what it expects, and `trace` gathers the answers in a
//! [`Schema`]. Values travel as [`Data`]: `encode` and `decode` convert it from and to Rust values,
//! `from_tiled` and `to_tiled` from and to the editor's spelling.

mod data;
mod decode;
mod encode;
mod from_tiled;
mod probe;
mod schema;
mod to_tiled;
mod trace;

pub(crate) use data::{Data, DataError};
pub(crate) use decode::decode;
pub(crate) use encode::encode;
pub(crate) use from_tiled::FromTiled;
pub(crate) use schema::{ClassId, Schema};
pub(crate) use to_tiled::ToTiled;
pub(crate) use trace::Subject;
