//! Finding a column in the struct that `define_world!` generates.

use super::column::{Column, Header, MoveBuffers, Waiting};
use super::moves::Plan;
use super::revision::Revisions;
use super::row::Row;
use crate::Entity;
use crate::kernel::declare::layout::{Has, Layout, info};
use crate::kernel::declare::roles::Roles;
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::memory::Spare;

/// All of a world's columns. By the contract of [`Layout`] they lie in a row, like an array.
pub(crate) struct Columns<W: Layout>(W::Columns);

/// From one column's header to the next.
pub(crate) const STRIDE: usize = size_of::<Column<()>>();

impl<W: Layout> Columns<W> {
    pub(crate) fn new() -> Self {
        const { assert!(size_of::<W::Columns>() == W::COMPONENTS.len() * STRIDE) };
        let mut columns = Self(W::__columns());
        for info in W::COMPONENTS {
            columns.header_mut(info.index()).describe(info);
        }
        if Roles::<W>::HAS_RECLAIMED || W::INCREMENTAL {
            W::__each_component(&mut columns);
        }
        columns
    }

    /// The first column's header, from which all the others can be reached.
    #[inline]
    pub(crate) fn first_header(&self) -> *const Header {
        (&raw const self.0).cast()
    }

    #[inline]
    fn offset(index: usize) -> usize {
        assert!(index < W::COMPONENTS.len());
        index * STRIDE
    }

    #[inline]
    pub(crate) fn of<T>(&self) -> &Column<T>
    where
        W: Has<T>,
    {
        // SAFETY: `Has<T>` promises that the column at `INDEX` is a `Column<T>`.
        unsafe { &*(&raw const self.0).byte_add(<W as Has<T>>::INDEX * STRIDE).cast() }
    }

    /// A column, any of whose values may be written.
    #[inline]
    pub(crate) fn of_mut<T>(&mut self) -> &mut Column<T>
    where
        W: Has<T>,
    {
        self.header_mut(<W as Has<T>>::INDEX);
        self.unrevised()
    }

    /// A column, of whose values only those in `block` may be written.
    #[inline]
    pub(crate) fn block_mut<T>(&mut self, block: usize) -> &mut Column<T>
    where
        W: Has<T>,
    {
        self.revise(<W as Has<T>>::INDEX, block);
        self.unrevised()
    }

    /// Notes that a block of column `index` is written.
    #[inline]
    pub(super) fn revise(&self, index: usize, block: usize) {
        if W::INCREMENTAL {
            self.header(index).revisions().erase(block);
        }
    }

    /// A column, for a caller that changes no value that is present, or sees to the revisions itself.
    #[inline]
    pub(super) fn unrevised<T>(&mut self) -> &mut Column<T>
    where
        W: Has<T>,
    {
        // SAFETY: as in `of`.
        unsafe { &mut *(&raw mut self.0).byte_add(<W as Has<T>>::INDEX * STRIDE).cast() }
    }

    #[inline]
    pub(crate) fn header(&self, index: usize) -> &Header {
        // SAFETY: a column lies at this offset, and starts with its header.
        unsafe { &*(&raw const self.0).byte_add(Self::offset(index)).cast() }
    }

    /// As for [`of_mut`](Self::of_mut).
    #[inline]
    pub(crate) fn header_mut(&mut self, index: usize) -> &mut Header {
        let header = self.unrevised_header(index);
        if W::INCREMENTAL {
            header.revisions_mut().erase_all();
        }
        header
    }

    /// The values of `T` that wait to be reclaimed.
    #[inline]
    pub(crate) fn waiting_mut<T: 'static>(&mut self) -> &mut Waiting<T>
    where
        W: Has<T>,
    {
        self.unrevised::<T>().waiting_mut()
    }

    /// As for [`unrevised`](Self::unrevised).
    #[inline]
    pub(super) fn unrevised_header(&mut self, index: usize) -> &mut Header {
        // SAFETY: as in `header`.
        unsafe { &mut *(&raw mut self.0).byte_add(Self::offset(index)).cast() }
    }

    /// Empties an entity's row of column `index`. The value is dropped, or waits to be reclaimed.
    #[inline]
    pub(crate) fn discard(&mut self, index: usize, entity: Entity, row: Row) {
        self.revise(index, row.block());
        // SAFETY: a column lies at this offset, and `self` is borrowed mutably.
        unsafe {
            Header::discard((&raw mut self.0).byte_add(Self::offset(index)).cast(), entity, row)
        }
    }

    /// Empties rows of one block in each of `components`, without dropping their values.
    #[inline]
    pub(crate) fn forget(&mut self, components: W::Bits, block: usize, bits: u64) {
        for index in components.ones() {
            self.revise(index, block);
            self.unrevised_header(index).forget(block, bits);
        }
    }

    /// Applies [`Column::rearrange`] to each of `components`.
    pub(crate) fn rearrange(
        &mut self,
        components: W::Bits,
        plan: &dyn Plan,
        held: &mut MoveBuffers,
        spare: Spare,
    ) {
        W::__each_component(&mut Rearrange { columns: self, components, plan, held, spare });
    }
}

/// Sets each column up for what its component declares.
impl<W: Layout> Visitor<W> for Columns<W> {
    #[inline]
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        if const { info::<W, T>().is_reclaimed() } {
            self.of_mut::<T>().keep_discarded();
        }
        if const { <W as Has<T>>::COPYING.skips() } {
            *self.header_mut(<W as Has<T>>::INDEX).revisions_mut() = Revisions::new(true);
        }
    }
}

struct Rearrange<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    components: W::Bits,
    plan: &'a dyn Plan,
    held: &'a mut MoveBuffers,
    spare: Spare,
}

impl<W: Layout> Visitor<W> for Rearrange<'_, W> {
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        if self.components.get(<W as Has<T>>::INDEX) {
            self.columns.of_mut::<T>().rearrange(self.plan, self.held, self.spare);
        }
    }
}
