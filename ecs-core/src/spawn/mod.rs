//! What entities are made from.

pub(crate) mod bundle;
pub(crate) mod prefab;
pub(crate) mod template;
