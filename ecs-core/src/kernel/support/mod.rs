//! Helpers that know nothing of entities.

#[macro_use]
mod tuples;

pub(crate) mod compile_error;
pub(crate) mod dispatch;
pub(crate) mod memory;
pub(crate) mod unwind;
