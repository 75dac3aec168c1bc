//! Which types an `#[incremental]` world may leave alone when nothing has borrowed them mutably.
//!
//! A value can also change behind a shared reference. `Copy` rules that out, and `RefUnwindSafe` rules
//! out cells, but no bound rules out atomics and locks.

use core::marker::PhantomData;
use core::panic::RefUnwindSafe;

/// Whether two values are the same.
pub type Same<T> = fn(&T, &T) -> bool;

/// How copies and checksums treat a type.
#[doc(hidden)]
pub enum Copying<T> {
    /// They go through every value, every time.
    Whole,
    /// They skip what has not been written.
    Skipping,
    /// Likewise, and a debug build compares what it skips.
    Checked(Same<T>),
}

impl<T> Copying<T> {
    /// Takes the four constants of [`Traits`].
    pub const fn choose(
        is_copy: bool,
        has_no_cell: bool,
        equal: Option<Same<T>>,
        same_hash: Option<Same<T>>,
    ) -> Self {
        match (is_copy, has_no_cell, equal, same_hash) {
            (true, ..) => Self::Skipping,
            (_, true, Some(same), _) | (_, true, _, Some(same)) => Self::Checked(same),
            _ => Self::Whole,
        }
    }

    pub(crate) const fn skips(&self) -> bool {
        !matches!(self, Self::Whole)
    }

    /// How to check skipped values, if this build does.
    pub(crate) const fn check(&self) -> Option<Same<T>> {
        match *self {
            Self::Checked(same) if cfg!(debug_assertions) => Some(same),
            _ => None,
        }
    }
}

/// Each constant is the inherent one if `T` has the trait, and else that of [`LacksTrait`].
#[doc(hidden)]
pub struct Traits<T>(PhantomData<T>);

impl<T: Copy> Traits<T> {
    pub const IS_COPY: bool = true;
}

impl<T: RefUnwindSafe> Traits<T> {
    pub const HAS_NO_CELL: bool = true;
}

impl<T: PartialEq> Traits<T> {
    #[allow(clippy::eq_op, reason = "a value that holds a NaN is not even equal to itself")]
    pub const EQUAL: Option<Same<T>> = Some(|a, b| a == b || a != a && b != b);
}

#[doc(hidden)]
pub trait LacksTrait<T> {
    const IS_COPY: bool = false;
    const HAS_NO_CELL: bool = false;
    const EQUAL: Option<Same<T>> = None;
    const SAME_HASH: Option<Same<T>> = None;
}

impl<T> LacksTrait<T> for Traits<T> {}
