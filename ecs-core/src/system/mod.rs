//! Systems: functions whose parameters borrow parts of a world.

mod claim;
mod commands;
mod param;
mod queue;
mod run;

pub use commands::Commands;
pub use param::{Removed, Res, ResMut};
pub use run::{ReadOnlySystem, System};
pub(crate) use run::{Takes, check, run, run_ref};
