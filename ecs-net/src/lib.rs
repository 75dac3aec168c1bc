//! Online play for `ecs-core` worlds. Each half is a module behind the feature of its name.
//!
//! - `rollback`: every peer runs the whole game, and only inputs cross the network.
//! - `replication`: a server runs the game, and tells each client what it may see.

#![forbid(unsafe_code)]

#[cfg(any(feature = "rollback", feature = "replication"))]
mod crc;
#[cfg(feature = "replication")]
pub mod replication;
#[cfg(feature = "rollback")]
pub mod rollback;
