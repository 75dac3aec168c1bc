//! The crate through its public API.

mod public_maps;
