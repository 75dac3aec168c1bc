//! The filter that keeps disabled entities out of a query.

use super::term::Borrows;
use crate::declare::layout::Layout;
use crate::declare::roles::Roles;
use crate::storage::{Columns, Header, Matcher, Row, STRIDE};
use core::marker::PhantomData;

/// The macro allows no more `#[disables]` components than this.
const MOST_DISABLERS: usize = 32;

/// The `#[disables]` columns that a query does not name.
#[derive(Clone, Copy)]
pub(super) struct Hidden {
    first_header: *const Header,
    indices: &'static [u16],
}

impl Hidden {
    pub(super) const NONE: Self = Self { first_header: core::ptr::null(), indices: &[] };

    /// # Safety
    ///
    /// The result is not used once the borrow of `columns` has ended.
    #[inline(always)]
    pub(super) unsafe fn from<W: Layout, T: Borrows<W>>(columns: &Columns<W>) -> Self {
        if Roles::<W>::HAS_DISABLERS {
            Self { first_header: columns.first_header(), indices: Unnamed::<W, T>::INDICES }
        } else {
            Self::NONE
        }
    }

    /// Takes the disabled rows out of a block's `bits`.
    #[inline(always)]
    pub(super) fn without(&self, block: usize, mut bits: u64) -> u64 {
        let mut indices = self.indices;
        while let [index, rest @ ..] = indices {
            bits &= !self.header(index).present().word(block);
            indices = rest;
        }
        bits
    }

    /// The name of a component that disables a row.
    pub(super) fn hider(&self, row: Row) -> Option<&'static str> {
        let mut headers = self.indices.iter().map(|index| self.header(index));
        headers.find(|header| header.present().contains(row.0)).map(Header::name)
    }

    /// `index` is one of `indices`.
    #[inline(always)]
    fn header(&self, index: &u16) -> &Header {
        // SAFETY: it is the index of one of the world's columns, which the caller of `from` keeps
        // borrowed. They lie `STRIDE` apart, and each starts with its header.
        unsafe { &*self.first_header.byte_add(usize::from(*index) * STRIDE) }
    }
}

struct Unnamed<W, T>(PhantomData<(W, T)>);

impl<W: Layout, T: Borrows<W>> Unnamed<W, T> {
    const INDICES: &'static [u16] = Self::PADDED.0.split_at(Self::PADDED.1).0;

    const PADDED: ([u16; MOST_DISABLERS], usize) = {
        let (mut indices, mut len, mut rest) = ([0; MOST_DISABLERS], 0, Roles::<W>::DISABLERS);
        while Roles::<W>::HAS_DISABLERS
            && let Some(index) = rest.pop()
        {
            if !T::ACCESS.names(index) {
                indices[len] = index as u16;
                len += 1;
            }
        }
        (indices, len)
    };
}
