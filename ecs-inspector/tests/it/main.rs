//! The panel, used as a person uses it: by clicking and typing.

#[allow(dead_code)]
#[path = "../../../ecs-core/tests/support/heap.rs"]
mod heap;

mod entities;
mod globals;
mod indexes;
mod kinds;
mod looking;
mod time;
mod undo;
mod user;
mod values;
mod world;
