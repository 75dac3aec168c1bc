//! Sorting a world's rows.

use crate::Ecs;

/// A world that is declared `#[compactable]`.
pub trait Compact: Ecs {}
