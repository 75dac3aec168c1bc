//! Systems: functions whose parameters borrow parts of a world.

mod by_name;
mod claim;
mod commands;
mod param;
mod queue;
mod reusable;
mod run;

pub(crate) use claim::{Claim, check_group};
pub use commands::Commands;
pub(crate) use param::{Param, ReadOnlyParam};
pub use param::{Removed, Res, ResMut};
pub(crate) use reusable::{Items, Reusable, ReusableWith, TakesWith};
pub use run::{ReadOnlySystem, System};
pub(crate) use run::{Takes, check, check_params, lend, lend_ref, run, run_ref};

/// What the crate's root exports.
pub(crate) mod public {
    pub use super::{Commands, ReadOnlySystem, Removed, Res, ResMut, System};
}

/// What the prelude takes.
pub(crate) mod prelude {
    pub use super::{Commands, Removed, Res, ResMut};
}

/// What derived code needs.
pub(crate) mod private {}
