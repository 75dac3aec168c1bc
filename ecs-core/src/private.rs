//! What the code that `define_world!` generates needs. Not a stable interface.

pub use crate::kernel::declare::bundle::{Holds, One, Shape, Sink, Source};
pub use crate::kernel::declare::copying::{Copying, LacksTrait, Traits};
pub use crate::kernel::declare::info::{Declared, IndexKind, LocalKind, RelationKind, archetype};
pub use crate::kernel::declare::key::Key;
pub use crate::kernel::declare::layout::{Layout, ResourceInfo};
pub use crate::kernel::declare::visitor::Visitor;
pub use crate::kernel::mask::set::ComponentSet;
pub use crate::kernel::spawn::kind::kind_of;
pub use crate::kernel::spawn::template::template;
pub use crate::kernel::storage::Kind;
pub use crate::kernel::storage::{Column, Local, Shared, Storage, clone, clone_from, duplicate};
pub use crate::kernel::system::private::*;
pub use crate::kernel::world::debug::{Values, debug, show_component, show_events, show_resource};
pub use crate::kernel::world::events::EventQueue;
pub use crate::kernel::world::ticks::count_tick;
pub use crate::{__if_serde as if_serde, kernel::mask::bits::Lanes};
#[cfg(feature = "serde")]
pub use crate::{data::private::*, save::private::*};
pub use ecs_macros::{define_part, define_world, splice};
#[cfg(feature = "serde")]
pub use serde;

/// `Default`, with an error that names the fix.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Default`, so this entry needs a value",
    label = "needs a value",
    note = "write `name: value` in an archetype, or `name: Type = value` for a resource; or derive `Default` on the type"
)]
pub trait DefaultValue: Sized {
    fn default_value() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> DefaultValue for T {
    #[inline]
    fn default_value() -> Self {
        T::default()
    }
}

/// Stands in the error for a relation that has no field 0, which the compiler words by itself.
pub struct ARelationMustBeATupleStructWhoseFirstFieldIsAnEntity<T> {
    relation: T,
}

impl<T> core::ops::Deref for ARelationMustBeATupleStructWhoseFirstFieldIsAnEntity<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.relation
    }
}

/// `T`, unless `CHECK` has an error. Then the compiler says no more about whatever uses this.
pub type Checked<T, const CHECK: bool> = <T as IfChecked<CHECK>>::Itself;

pub trait IfChecked<const CHECK: bool> {
    type Itself;
}

impl<T, const CHECK: bool> IfChecked<CHECK> for T {
    type Itself = T;
}

/// The shape of an archetype struct.
pub struct Fields;

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ({ $($enabled:tt)* } else { $($disabled:tt)* }) => { $($enabled)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ({ $($enabled:tt)* } else { $($disabled:tt)* }) => { $($disabled)* };
}
