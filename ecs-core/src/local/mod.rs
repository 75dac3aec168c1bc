//! Components outside the game's state.

use crate::{Ecs, Has};

/// The methods of a world that declares a `#[local(reclaim)]` component.
pub trait Reclaim: Ecs {}

/// A world whose component `T` is declared `#[local(reclaim)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not keep `{T}` to be reclaimed",
    label = "not a reclaimed component",
    note = "put `#[local(reclaim)]` on the component in `define_world!`"
)]
pub trait Reclaims<T>: Has<T> + Reclaim {}
