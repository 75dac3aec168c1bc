//! The filter for components that are chosen at run time.

use super::access::Access;
use super::iter::QueryIter;
use super::selection::Selection;
use super::state::Lent;
use super::term::{Borrows, Filters, QueryFilter, Term};
use crate::Entity;
use crate::kernel::declare::layout::Layout;
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{BitSet, Data, Matcher};
use core::marker::PhantomData;

/// The live entities that have all of `components`, disabled or not.
pub(crate) fn entities_with<W: Layout>(
    data: &Data<W>,
    components: W::Bits,
) -> QueryIter<'_, Entity, Having<W>> {
    // SAFETY: the iterator keeps `data` borrowed, and its items borrow nothing.
    unsafe {
        let mut selection = Selection::<Entity, Having<W>>::new(data).with_disabled();
        selection.filter.1 = components;
        QueryIter::new(selection)
    }
}

pub struct Having<W>(PhantomData<fn() -> W>);

impl<W: Layout> Having<W> {
    fn all((data, components): &<Self as Term>::State, word: impl Fn(&BitSet) -> u64) -> u64 {
        components.ones().fold(!0, |bits, index| bits & word(data.columns.header(index).present()))
    }
}

// SAFETY: it claims nothing about the rows that match.
unsafe impl<W: Layout> Term for Having<W> {
    type State = (Lent<Data<W>>, W::Bits);
    const NEEDS_COMPONENT: bool = false;

    fn summary(state: &Self::State, group: usize) -> u64 {
        Self::all(state, |present| present.summary(group))
    }

    unsafe fn word(state: &Self::State, block: usize) -> u64 {
        Self::all(state, |present| present.word(block))
    }
}

// SAFETY: it borrows no component.
unsafe impl<W: Layout> Borrows<W> for Having<W> {
    const ACCESS: Access = Access::NOTHING;

    unsafe fn borrow(data: &Data<W>) -> Self::State {
        // SAFETY: as the caller promises.
        (unsafe { Lent::new(data) }, W::Bits::NONE)
    }
}

#[diagnostic::do_not_recommend]
impl<W: Layout> QueryFilter for Having<W> {}
impl<W: Layout> Filters for Having<W> {}
