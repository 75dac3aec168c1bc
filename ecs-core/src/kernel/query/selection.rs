//! A query's data and filter together: which rows match, and why one does not.

use super::access::Access;
use super::hidden::Hidden;
use super::state::Lent;
use super::term::{QueryData, QueryFilter, Term, Within};
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::{BitSet, Data, Matcher, Row, Walk};
use crate::{Entity, Error};
use core::any::type_name;
use core::ops::Range;

/// How many holders of each needed component are looked at to say what is missing.
const CANDIDATES: usize = 4;

pub(crate) struct Selection<Q: Term, F: Term> {
    pub(crate) data: Q::State,
    pub(super) filter: F::State,
    live: Lent<BitSet>,
    hidden: Hidden,
}

impl<Q: Term, F: Term> Clone for Selection<Q, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Q: Term, F: Term> Copy for Selection<Q, F> {}

impl<Q: Term, F: Term> Matcher for Selection<Q, F> {
    #[inline(always)]
    fn summary(&self, group: usize) -> u64 {
        let terms = Q::summary(&self.data, group) & F::summary(&self.filter, group);
        if Self::NEEDS_COMPONENT { terms } else { terms & self.live.summary(group) }
    }

    #[inline(always)]
    fn word(&self, block: usize) -> u64 {
        Q::sift(&self.data, block, self.unsifted(block))
    }

    #[inline(always)]
    fn present(&self, block: usize, bits: u64) -> u64 {
        Q::present(&self.data, block, bits)
    }

    #[inline(always)]
    fn is_mixed(&self, block: usize, bits: u64) -> bool {
        Q::is_mixed(&self.data, block, bits)
    }

    #[inline(always)]
    fn touch(&self, block: usize, bits: u64) {
        Q::touch(&self.data, block, bits);
    }
}

impl<Q: Term, F: Term> Selection<Q, F> {
    const NEEDS_COMPONENT: bool = Q::NEEDS_COMPONENT || F::NEEDS_COMPONENT;

    #[inline(always)]
    fn word_if_alive(&self, block: usize) -> u64 {
        self.hidden.without(block, Q::word(&self.data, block) & F::word(&self.filter, block))
    }

    #[inline(always)]
    fn unsifted(&self, block: usize) -> u64 {
        let terms = self.word_if_alive(block);
        if Self::NEEDS_COMPONENT { terms } else { terms & self.live.word(block) }
    }

    /// Whether a row is alive and matches.
    #[inline(always)]
    pub(super) fn has(&self, row: Row) -> bool {
        Q::sift(&self.data, row.block(), self.unsifted(row.block()) & row.bit()) != 0
    }

    /// Whether a row that is known to be alive matches.
    #[inline(always)]
    pub(crate) fn matches(&self, row: Row) -> bool {
        Q::sift(&self.data, row.block(), self.word_if_alive(row.block()) & row.bit()) != 0
    }

    #[inline]
    pub(crate) fn walk(&self) -> Walk {
        Walk::new(self, self.live.blocks())
    }
}

impl<Q: QueryData, F: QueryFilter> Selection<Q, F> {
    /// # Safety
    ///
    /// The result is not used once the borrow of `data` has ended.
    #[inline]
    pub(crate) unsafe fn new<W: Layout>(data: &Data<W>) -> Self
    where
        Q: Within<W>,
        F: Within<W>,
    {
        // SAFETY: as the caller promises.
        unsafe {
            Self {
                data: Q::borrow(data),
                filter: F::borrow(data),
                live: Lent::new(data.entities.live()),
                hidden: Hidden::from::<W, (Q, F)>(&data.columns),
            }
        }
    }

    #[inline]
    pub(super) fn hides_nothing(&self) -> bool {
        self.hidden.is_none()
    }

    /// See [`Hidden::next_stretch`].
    #[inline(never)]
    pub(super) fn next_stretch(&self, rest: &mut Range<usize>) -> Option<(Range<usize>, u64)> {
        self.hidden.next_stretch(&|group| self.summary(group), rest)
    }

    /// Stops hiding disabled entities.
    #[inline]
    pub(crate) fn with_disabled(self) -> Self {
        Self { hidden: Hidden::NONE, ..self }
    }

    #[inline]
    pub(crate) fn read_only(&self) -> Selection<Q::ReadOnly, F> {
        Selection { data: self.data, filter: self.filter, live: self.live, hidden: self.hidden }
    }

    /// Why a live entity does not match.
    #[cold]
    pub(crate) fn mismatch(&self, entity: Entity, row: Row) -> Error {
        match (self.missing(row), self.hidden.hider(row)) {
            ((_, Some(component)), _) => Error::MissingComponent { entity, component },
            (_, Some(component)) => Error::Disabled { entity, component },
            (_, None) if F::word(&self.filter, row.block()) & row.bit() == 0 => {
                Error::FilteredOut { entity, filter: type_name::<F>() }
            }
            // The target of a `Via` does not match.
            (_, None) => Error::FilteredOut { entity, filter: type_name::<Q>() },
        }
    }

    /// Why there is not exactly one match.
    #[cold]
    pub(crate) fn not_single(&self, count: usize) -> Error {
        let query =
            if size_of::<F::State>() == 0 { type_name::<Q>() } else { type_name::<(Q, F)>() };
        if count > 1 {
            return Error::ManyMatches { query, count };
        }
        // A game may ask on every frame, so only the first holders of each component are compared.
        let (mut nearest, mut needed) = (None::<((usize, usize), _)>, None);
        <(Q, F)>::each_needed(&(self.data, self.filter), &mut |column| {
            needed.get_or_insert(column.header().name());
            for row in column.header().present().members().take(CANDIDATES) {
                let (lacks, first) = self.missing(Row(row));
                if nearest.is_none_or(|(best, _)| (lacks, row) < best) {
                    nearest = Some(((lacks, row), first));
                }
            }
        });
        Error::NoMatch { query, missing: nearest.map_or(needed, |(_, first)| first) }
    }

    /// How many needed components a row lacks, and the first of them.
    fn missing(&self, row: Row) -> (usize, Option<&'static str>) {
        let (mut count, mut first) = (0, None);
        <(Q, F)>::each_needed(&(self.data, self.filter), &mut |column| {
            if column.word(row.block()) & row.bit() == 0 {
                count += 1;
                first.get_or_insert(column.header().name());
            }
        });
        (count, first)
    }
}

/// A matcher, less the same rows of every block.
pub(super) struct Masked<M> {
    pub(super) matcher: M,
    pub(super) shown: u64,
}

impl<M: Matcher> Matcher for Masked<M> {
    #[inline(always)]
    fn summary(&self, group: usize) -> u64 {
        self.matcher.summary(group)
    }

    #[inline(always)]
    fn word(&self, block: usize) -> u64 {
        self.matcher.word(block) & self.shown
    }

    #[inline(always)]
    fn present(&self, block: usize, bits: u64) -> u64 {
        self.matcher.present(block, bits)
    }

    #[inline(always)]
    fn is_mixed(&self, block: usize, bits: u64) -> bool {
        self.matcher.is_mixed(block, bits)
    }
}

/// Fails the build if the query `Q` aliases a component mutably.
#[track_caller]
pub(crate) const fn check<W: Layout, Q: Within<W>>() {
    Access::check(&Q::ACCESS, W::COMPONENTS);
}
