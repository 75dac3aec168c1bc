//! Components that name another entity.

use crate::{Ecs, Has};

/// The methods of a world that declares a `#[relation]`.
pub trait Relations: Ecs {}

/// A world whose component `R` is declared `#[relation]` or `#[relation(cascade)]`.
#[diagnostic::on_unimplemented(
    message = "`{R}` is not a relation of `{Self}`",
    label = "not a relation",
    note = "put `#[relation]` or `#[relation(cascade)]` on the component in `define_world!`"
)]
pub trait HasRelation<R>: Has<R> + Relations {}

/// A world whose component `R` is declared `#[relation(cascade)]`, and so forms trees.
#[diagnostic::on_unimplemented(
    message = "`{R}` is not a cascading relation of `{Self}`, so it may form a cycle",
    label = "not a cascading relation",
    note = "declare it `#[relation(cascade)]`, or go one step at a time with `children` and `get`"
)]
pub trait Cascades<R>: HasRelation<R> {}
