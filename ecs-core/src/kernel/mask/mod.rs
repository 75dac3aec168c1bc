//! Sets of components chosen at run time.

pub(crate) mod bits;
pub(crate) mod set;

use crate::Ecs;
use crate::kernel::declare::bundle::{Bundle, Masks};
use crate::kernel::declare::info::ComponentInfo;
use crate::kernel::mask::bits::Bits;
use core::fmt;
use core::ops::BitOr;

/// A set of the world `W`'s component types, for tools that learn of them at run time.
///
#[doc = example!()]
/// let entity = world.spawn_good();
/// let wanted = Mask::named("sprite").unwrap() | Mask::of::<Position>();
/// assert!(world.mask(entity).unwrap().contains(wanted));
/// assert!(world.query_mask(wanted).eq([entity]));
/// ```
pub struct Mask<W: Ecs>(pub(crate) W::Bits);

impl<W: Ecs> Mask<W> {
    /// The set of no components.
    pub const EMPTY: Self = Self(W::Bits::NONE);

    /// The components of a bundle.
    pub fn of<B: Bundle<W>>() -> Self {
        Self(Masks::<W, B>::mask())
    }

    /// The one component with this name or alias, if the world has it.
    pub fn named(name: &str) -> Option<Self> {
        let mut mask = Self::EMPTY;
        mask.0.set(W::COMPONENTS.iter().position(|info| info.answers_to(name))?, true);
        Some(mask)
    }

    /// Whether every component of `other` is in this set.
    pub fn contains(self, other: Self) -> bool {
        self.0.covers(other.0)
    }

    /// The components in the set, in the order of the declaration.
    pub fn iter(self) -> impl Iterator<Item = &'static ComponentInfo> {
        self.0.ones().map(|index| &W::COMPONENTS[index])
    }
}

impl<W: Ecs> BitOr for Mask<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }
}

impl<W: Ecs> Clone for Mask<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W: Ecs> Copy for Mask<W> {}

impl<W: Ecs> PartialEq for Mask<W> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<W: Ecs> Eq for Mask<W> {}

impl<W: Ecs> fmt::Debug for Mask<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(ComponentInfo::name)).finish()
    }
}
