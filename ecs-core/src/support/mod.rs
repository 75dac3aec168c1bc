//! Helpers that know nothing of entities.

#[macro_use]
mod macros;

pub(crate) mod compile_error;
pub(crate) mod dispatch;
pub(crate) mod memory;
#[cfg(feature = "serde")]
pub(crate) mod suggest;
pub(crate) mod unwind;
