//! Comparing and measuring worlds.

mod memory;
mod mismatch;
mod owned;
mod parts;
mod text;

use super::reflect::ValueError;
use crate::save::hash::try_hash;
use crate::{Ecs, Savable};
use alloc::vec::Vec;
use mismatch::Mismatch;
use serde::Serialize;

pub(crate) mod public {
    pub use super::mismatch::Mismatch;
    pub use super::parts::UnlikePart;
    pub use super::{Compare, checksum_of};
}

pub(crate) mod prelude {
    pub use super::Compare as _;
}

/// Comparing and measuring worlds that derive `Serialize`. The prelude brings these methods.
pub trait Compare: Ecs + Savable {
    /// Everything that [`checksum`](crate::Saves::checksum) sees differently in two worlds, with what
    /// each has there. "Ours" is `self`.
    ///
    /// # Panics
    ///
    /// If a value's `Serialize` fails.
    ///
    #[doc = example!(serde)]
    /// let entity = world.spawn_good();
    /// let mut other = world.clone();
    /// other.get_mut::<Position>(entity).unwrap().x = 1.0;
    /// other.resource_mut::<Score>().0 = 5;
    ///
    /// let lines: Vec<_> = world.differences(&other).iter().map(|it| it.to_string()).collect();
    /// assert_eq!(lines, [
    ///     "`position` of entity 0v0 differs: x is 0.0 in ours and 1.0 in theirs",
    ///     "resource `score` differs: 0 in ours and 5 in theirs",
    /// ]);
    /// ```
    fn differences(&self, other: &Self) -> Vec<Mismatch> {
        mismatch::all(self, other)
    }

    /// How many bytes the world takes: itself, its columns and tables, and what its saved values own.
    /// To budget snapshots, ask a snapshot, which has none of the original's spare room.
    ///
    /// The world's own share is exact. What a value owns is worked out from its `Serialize`, so it
    /// counts strings, boxes and collections by their length, and leaves out what lies behind an `Arc`
    /// or `Rc`, which copies share. It cannot see what is owned by a `#[serde(skip)]` field, or by a
    /// `#[transient]` or `#[local]` value. It reads only the columns whose type can own something.
    ///
    #[doc = example!(serde)]
    /// let empty = world.memory();
    /// world.spawn_batch((0..1000).map(|_| Position::default()));
    /// assert!(world.memory() >= empty + 1000 * size_of::<Position>());
    /// ```
    fn memory(&self) -> usize {
        memory::of(self)
    }
}

impl<W: Ecs + Savable> Compare for W {}

/// One value's hash, made as a world's [`checksum`](crate::Saves::checksum) is: the same on every
/// platform and in every release, whatever the order of a `HashMap` or `HashSet`.
///
/// # Errors
///
/// If the value's `Serialize` fails.
///
/// ```
/// use ecs_core::checksum_of;
///
/// assert_eq!(checksum_of("key")?, checksum_of(&String::from("key"))?);
/// assert_ne!(checksum_of(&[1, 2])?, checksum_of(&[2, 1])?);
/// # Ok::<(), ecs_core::reflect::ValueError>(())
/// ```
pub fn checksum_of(value: &(impl Serialize + ?Sized)) -> Result<u64, ValueError> {
    try_hash(value).map_err(ValueError::new)
}
