//! What the user asks for. It waits until nothing is looking at the world.

use crate::edit::Edit;
use crate::value::Address;
use ecs_core::Entity;

pub enum Action {
    Select(Entity),
    Edit(Edit),
    /// Make this edit once an entity has been chosen for it.
    Pick(Edit),
    Plot(Address),
    /// Waits like the rest, so that a field which the click leaves can still hand in its text.
    Open(Tab),
    /// Show all of a text that its line cuts short.
    Read(String),
    Undo,
    Seek(u64),
    StepSystem,
    Tell(Notice),
}

/// A message that stays until the user's next action.
pub enum Notice {
    Refusal(String),
    Remark(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Entities,
    Resources,
    Events,
    Templates,
    Changes,
    Cost,
}
