//! Systems: functions whose parameters borrow parts of a world.

mod by_name;
mod call;
mod claim;
mod commands;
mod param;
mod queue;
mod run;

pub(crate) use call::{Items, Reusable, ReusableWith, Takes};
pub use call::{ReadOnlySystem, System};
pub(crate) use claim::{Claim, check_group};
pub use commands::Commands;
pub(crate) use param::{Param, ReadOnlyParam};
pub use param::{Removed, Res, ResMut};
pub(crate) use run::{check, check_params, lend, lend_ref, run, run_ref};

/// What the crate's root exports.
pub(crate) mod public {
    pub use super::{Commands, ReadOnlySystem, Removed, Res, ResMut, System};
    /// Makes a struct of system parameters a parameter itself.
    ///
    /// Each field is anything that a [`System`] can take, such as another derived struct. The struct has
    /// at most one lifetime. It borrows what its fields do, and a clash fails the build.
    ///
    /// If you have renamed the dependency, import its prelude, or write `use engine as ecs_core;`.
    ///
    #[doc = example!()]
    /// #[derive(SystemParam)]
    /// struct Combat<'w> {
    ///     healths: Query<'w, &'w mut Health>,
    ///     hits: EventsMut<'w, Hit>,
    /// }
    ///
    /// impl Combat<'_> {
    ///     fn strike(&mut self, victim: Entity) {
    ///         if let Some(health) = self.healths.get_mut(victim) {
    ///             health.0 -= 1;
    ///             self.hits.send(Hit(1));
    ///         }
    ///     }
    /// }
    ///
    /// let orc = world.spawn(Health(5));
    /// world.run(|mut combat: Combat| combat.strike(orc));
    /// assert_eq!(world.get::<Health>(orc), Some(&Health(4)));
    /// ```
    pub use ecs_macros::SystemParam;
}

/// What the prelude takes.
pub(crate) mod prelude {
    pub use super::{Commands, Removed, Res, ResMut};
    #[doc(no_inline)]
    pub use ecs_macros::SystemParam;
}

/// What derived code needs.
pub(crate) mod private {
    pub use super::claim::Claim;
    pub use super::param::{Context, Param, ReadOnlyParam};
    pub use crate::__derive as derive;
    pub use crate::kernel::query::private::*;
    pub use ecs_macros::derive_at;
}

/// Hands `$crate` to a derive, as `define_world!` does to its macro. So the unsafe impls that it makes
/// can name only this crate's items.
#[doc(hidden)]
#[macro_export]
macro_rules! __derive {
    ($($input:tt)*) => {
        $crate::__private::derive_at! { [$crate] $($input)* }
    };
}
