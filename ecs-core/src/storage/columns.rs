//! Finding a column in the struct that `define_world!` generates.

use super::bitset::{BLOCK, bit};
use super::column::{Column, Header};
use crate::declare::layout::{Has, Layout};
use crate::mask::bits::Bits;

/// All of a world's columns. By the contract of [`Layout`] they lie in a row, like an array.
pub(crate) struct Columns<W: Layout>(W::Columns);

const STRIDE: usize = size_of::<Column<()>>();

impl<W: Layout> Columns<W> {
    pub(crate) fn new() -> Self {
        const { assert!(size_of::<W::Columns>() == W::COMPONENTS.len() * STRIDE) };
        let mut columns = Self(W::__columns());
        for info in W::COMPONENTS {
            columns.header_mut(info.index()).describe(info);
        }
        columns
    }

    #[inline(always)]
    fn offset(index: usize) -> usize {
        assert!(index < W::COMPONENTS.len());
        index * STRIDE
    }

    #[inline(always)]
    pub(crate) fn of<T>(&self) -> &Column<T>
    where
        W: Has<T>,
    {
        // SAFETY: `Has<T>` promises that the column at `INDEX` is a `Column<T>`.
        unsafe { &*(&raw const self.0).byte_add(<W as Has<T>>::INDEX * STRIDE).cast() }
    }

    #[inline(always)]
    pub(crate) fn of_mut<T>(&mut self) -> &mut Column<T>
    where
        W: Has<T>,
    {
        // SAFETY: as in `of`.
        unsafe { &mut *(&raw mut self.0).byte_add(<W as Has<T>>::INDEX * STRIDE).cast() }
    }

    #[inline(always)]
    pub(crate) fn header(&self, index: usize) -> &Header {
        // SAFETY: a column lies at this offset, and starts with its header.
        unsafe { &*(&raw const self.0).byte_add(Self::offset(index)).cast() }
    }

    #[inline(always)]
    pub(crate) fn header_mut(&mut self, index: usize) -> &mut Header {
        // SAFETY: as in `header`.
        unsafe { &mut *(&raw mut self.0).byte_add(Self::offset(index)).cast() }
    }

    /// Empties a slot of column `index`, and drops its value.
    pub(crate) fn discard(&mut self, index: usize, slot: usize) {
        match W::COMPONENTS[index].drop {
            // SAFETY: `Layout` promises that `drop` was made for the type of column `index`.
            Some(drop) => unsafe { drop((&raw mut self.0).byte_add(index * STRIDE).cast(), slot) },
            None => self.header_mut(index).forget(slot / BLOCK, bit(slot)),
        }
    }

    /// Empties slots of one block in each of `components`, without dropping their values.
    #[inline(always)]
    pub(crate) fn forget(&mut self, components: W::Bits, block: usize, bits: u64) {
        for lane in 0..W::Bits::LANES {
            let mut left = components.lane(lane);
            while left != 0 {
                self.header_mut(lane * 32 + left.trailing_zeros() as usize).forget(block, bits);
                left &= left - 1;
            }
        }
    }
}
