//! The `demo-shell` crate.
