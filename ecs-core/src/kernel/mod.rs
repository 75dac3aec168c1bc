//! Entities, components, queries and systems. Nothing here names a layer above it, so it reads alone.
//! ARCHITECTURE.md gives a reading order.

#[macro_use]
pub(crate) mod support;

pub(crate) mod declare;
pub(crate) mod entity;
pub(crate) mod error;
pub(crate) mod find;
pub(crate) mod mask;
pub(crate) mod query;
pub(crate) mod relation;
pub(crate) mod spawn;
pub(crate) mod storage;
pub(crate) mod system;
pub(crate) mod world;
