//! The panel, used as a person uses it: by clicking and typing.

mod entities;
mod globals;
mod indexes;
mod looking;
mod time;
mod undo;
mod user;
mod values;
mod world;
