//! The value of an `#[index]` component, with its type hidden.

use core::any::Any;
use core::hash::{BuildHasher, Hash};
use rustc_hash::FxBuildHasher;

#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is declared `#[index]`, so it must be `Hash` and `Eq`",
    label = "not `Hash` and `Eq`",
    note = "put `#[derive(PartialEq, Eq, Hash)]` on `{Self}`. A float is neither, so index a whole number, such as a cell of a grid"
)]
pub trait Key: Any {
    /// Nothing that is saved, and no order, depends on it.
    fn hashed(&self) -> u32;
    fn equals(&self, other: &dyn Key) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: Hash + Eq + 'static> Key for T {
    #[inline]
    fn hashed(&self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
    }

    #[inline]
    fn equals(&self, other: &dyn Key) -> bool {
        <dyn Any>::downcast_ref(other) == Some(self)
    }
}
