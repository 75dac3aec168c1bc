//! The filter that keeps disabled entities out of a query.

use super::state::Lent;
use super::term::Borrows;
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::Roles;
use crate::kernel::storage::{Columns, Header, Matcher, Row, STRIDE};
use crate::kernel::support::dispatch::rarely;
use core::marker::PhantomData;

/// The macro allows no more `#[disables]` components than this.
const MOST_DISABLERS: usize = 32;

/// The `#[disables]` columns that a query does not name.
///
/// A query does not know its world's type, so every world runs this code. One with nothing to hide
/// pays a comparison for each block or lookup, and one with a single such column reads it without a loop.
#[derive(Clone, Copy)]
pub(super) struct Hidden {
    /// No block from this one on has a hidden row.
    blocks: usize,
    /// The presence bits if there is just one column, and otherwise empty.
    only: Lent<[u64]>,
    columns: Hiders,
}

#[derive(Clone, Copy)]
struct Hiders {
    first_header: *const Header,
    indices: &'static &'static [u16],
}

impl Hidden {
    pub(super) const NONE: Self = Self {
        blocks: 0,
        only: Lent::EMPTY,
        columns: Hiders { first_header: core::ptr::null(), indices: &NO_INDICES },
    };

    /// # Safety
    ///
    /// The result is not used once the borrow of `columns` has ended.
    #[inline]
    pub(super) unsafe fn from<W: Layout, T: Borrows<W>>(columns: &Columns<W>) -> Self {
        if !Roles::<W>::HAS_DISABLERS {
            return Self::NONE;
        }
        let indices = const { &Unnamed::<W, T>::INDICES };
        let columns = Hiders { first_header: columns.first_header(), indices };
        let blocks = columns.headers().map(|header| header.present().blocks()).max().unwrap_or(0);
        let only = columns.headers().next().filter(|_| indices.len() == 1);
        // SAFETY: the words belong to `columns`.
        let only =
            only.map_or(Lent::EMPTY, |header| unsafe { Lent::new(header.present().words()) });
        Self { blocks, only, columns }
    }

    /// Takes the disabled rows out of a block's `bits`.
    #[inline(always)]
    pub(super) fn without(&self, block: usize, bits: u64) -> u64 {
        if block >= self.blocks {
            return bits;
        }
        rarely();
        match self.only.get(block) {
            Some(word) => bits & !word,
            None => bits & !self.columns.word(block),
        }
    }

    /// The name of a component that disables a row.
    pub(super) fn hider(&self, row: Row) -> Option<&'static str> {
        self.columns.headers().find(|header| header.present().contains(row.0)).map(Header::name)
    }
}

const NO_INDICES: &[u16] = &[];

impl Hiders {
    #[inline]
    fn headers(&self) -> impl Iterator<Item = &Header> {
        // SAFETY: these are indices of the world's columns, which the caller of `Hidden::from` keeps
        // borrowed. They lie `STRIDE` apart, and each starts with its header.
        let header = |&index| unsafe { &*self.first_header.byte_add(usize::from(index) * STRIDE) };
        self.indices.iter().map(header)
    }

    #[cold]
    #[inline(never)]
    fn word(self, block: usize) -> u64 {
        self.headers().fold(0, |bits, header| bits | header.present().word(block))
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
