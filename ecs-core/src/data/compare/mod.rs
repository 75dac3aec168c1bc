//! Comparing and measuring worlds.

pub(crate) mod public {}

pub(crate) mod prelude {}
