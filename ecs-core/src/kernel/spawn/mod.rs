//! What entities are made from.

pub(crate) mod faults;
pub(crate) mod group;
pub(crate) mod kind;
pub(crate) mod live;
pub(crate) mod prefab;
pub(crate) mod template;
pub(crate) mod tree;
