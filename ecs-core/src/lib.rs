//! The `ecs-core` crate.
