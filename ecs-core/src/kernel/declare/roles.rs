//! A world's components, grouped at compile time by how they are declared.

use super::info::ComponentInfo;
use super::layout::Layout;
use crate::kernel::mask::bits::Bits;
use crate::kernel::mask::set::ComponentSet;
use core::marker::PhantomData;

/// The components of `W` for which an expression holds.
macro_rules! components_where {
    (|$info:ident| $picked:expr) => {{
        let (mut set, mut infos): (_, &[ComponentInfo]) = (ComponentSet::EMPTY, W::COMPONENTS);
        while let [$info, rest @ ..] = infos {
            if $picked {
                set.insert($info.index());
            }
            infos = rest;
        }
        set
    }};
}

pub(crate) struct Roles<W>(PhantomData<W>);

impl<W: Layout> Roles<W> {
    pub(crate) const LOCAL: ComponentSet = components_where!(|info| info.is_local());
    pub(crate) const RECLAIMED: ComponentSet = components_where!(|info| info.is_reclaimed());
    pub(crate) const RELATIONS: ComponentSet = ComponentSet::of(W::RELATIONS);
    pub(crate) const DISABLERS: ComponentSet = components_where!(|info| info.disables());
    pub(crate) const INDEXED: ComponentSet = components_where!(|info| info.is_indexed());
    pub(crate) const UNIQUE: ComponentSet = components_where!(|info| info.is_unique());
    const UNSAVED: ComponentSet = components_where!(|info| info.is_transient() || info.is_local());
    const DEMANDING: ComponentSet = components_where!(|info| {
        info.needs_drop
            || info.is_tracked()
            || info.is_relation()
            || info.is_reclaimed()
            || info.is_indexed()
    });

    pub(crate) const HAS_TRACKED: bool = !components_where!(|info| info.is_tracked()).is_empty();
    pub(crate) const HAS_LOCAL: bool = !Self::LOCAL.is_empty();
    pub(crate) const HAS_RECLAIMED: bool = !Self::RECLAIMED.is_empty();
    pub(crate) const HAS_DISABLERS: bool = !Self::DISABLERS.is_empty();
    pub(crate) const HAS_INDEXED: bool = !Self::INDEXED.is_empty();
    pub(crate) const HAS_UNIQUE: bool = !Self::UNIQUE.is_empty();
    pub(crate) const HAS_RELATIONS: bool = !W::RELATIONS.is_empty();

    #[inline]
    pub(crate) fn local() -> W::Bits {
        W::Bits::of(&Self::LOCAL)
    }

    /// The transient and the local components.
    #[inline]
    pub(crate) fn unsaved() -> W::Bits {
        W::Bits::of(&Self::UNSAVED)
    }

    /// The components that take more than clearing a bit to lose.
    #[inline]
    pub(crate) fn demanding() -> W::Bits {
        W::Bits::of(&Self::DEMANDING)
    }
}

/// The key of the block for an entity with this mask. What is not saved is left out, so that it has
/// no say in anything that is.
#[inline]
pub(crate) fn block_key<W: Layout>(mask: W::Bits) -> W::Bits {
    mask.minus(Roles::<W>::unsaved())
}
