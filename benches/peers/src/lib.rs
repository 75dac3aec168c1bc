//! The benchmark workloads, each written once against [`Library`], and the other libraries'
//! implementations of that trait.
//!
//! This package does not depend on `ecs-core`, so a change there does not rebuild the peers.

mod case;
pub mod components;
mod libraries;
mod library;
pub mod queries;
pub mod saves;
pub mod small;
pub mod systems;
pub mod trees;
pub mod workloads;

pub use case::{Case, Digest, Entry, Steps};
pub use libraries::{aged_peer, peers};
pub use library::{Ages, Handle, Idiom, Library, Operation, Reshapes, Spawn, Systems};

#[doc(hidden)]
pub use paste::paste;
