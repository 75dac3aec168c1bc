//! Input that `define_world!` must accept, with nothing for the compiler or clippy to remark on.

#![forbid(unsafe_code)]
#![deny(warnings, unused, clippy::all, clippy::pedantic)]

mod attributes;
mod names;
mod parts;
mod roles;
mod sizes;
mod types;
