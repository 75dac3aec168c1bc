//! What entities are made from.

pub(crate) mod group;
pub(crate) mod pending;
pub(crate) mod prefab;
pub(crate) mod template;
pub(crate) mod tree;
