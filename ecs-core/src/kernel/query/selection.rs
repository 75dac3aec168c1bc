//! A query's data and filter together: which rows match, and why one does not.

use super::access::Access;
use super::hidden::Hidden;
use super::state::Lent;
use super::term::{QueryData, QueryFilter, Term, Within, word_of};
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::{BitSet, Data, Matcher, Row, Walk};
use crate::kernel::support::dispatch::rarely;
use crate::{Entity, Error};
use core::any::type_name;

/// How many holders of each needed component are looked at to say what is missing.
const CANDIDATES: usize = 4;

pub(crate) struct Selection<Q: Term, F: Term> {
    pub(crate) data: Q::State,
    pub(super) filter: F::State,
    /// No block from this one on holds a match. It is never past the reach of `Q` or `F`.
    reach: usize,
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
    #[inline]
    fn summary(&self, group: usize) -> u64 {
        let terms = Q::summary(&self.data, group) & F::summary(&self.filter, group);
        if Self::NEEDS_COMPONENT { terms } else { terms & self.live.summary(group) }
    }

    #[inline(always)]
    fn word(&self, block: usize) -> u64 {
        Q::sift(&self.data, block, self.unsifted(block))
    }

    #[inline]
    fn present(&self, block: usize, bits: u64) -> u64 {
        Q::present(&self.data, block, bits)
    }

    #[inline]
    fn is_mixed(&self, block: usize, bits: u64) -> bool {
        Q::is_mixed(&self.data, block, bits)
    }
}

impl<Q: Term, F: Term> Selection<Q, F> {
    const NEEDS_COMPONENT: bool = Q::NEEDS_COMPONENT || F::NEEDS_COMPONENT;

    #[inline(always)]
    fn word_if_alive(&self, block: usize) -> u64 {
        if block >= self.reach {
            rarely();
            return 0;
        }
        // SAFETY: the block is within the reach of both.
        let terms = unsafe { Q::word(&self.data, block) & F::word(&self.filter, block) };
        self.hidden.without(block, terms)
    }

    #[inline(always)]
    fn unsifted(&self, block: usize) -> u64 {
        let terms = self.word_if_alive(block);
        if Self::NEEDS_COMPONENT { terms } else { terms & self.live.word(block) }
    }

    /// Whether a row is alive and matches.
    #[inline]
    pub(super) fn has(&self, row: Row) -> bool {
        Q::sift(&self.data, row.block(), self.unsifted(row.block()) & row.bit()) != 0
    }

    /// Whether a row that is known to be alive matches.
    #[inline]
    pub(crate) fn matches(&self, row: Row) -> bool {
        Q::sift(&self.data, row.block(), self.word_if_alive(row.block()) & row.bit()) != 0
    }

    #[inline]
    pub(crate) fn walk(&self) -> Walk {
        Walk::new(self.reach)
    }

    /// Gives this and a walk the same end, so that the compiler compares each block with it only once.
    #[inline]
    pub(super) fn end_with(&mut self, walk: &mut Walk) {
        self.reach = walk.end_before(self.reach);
    }

    /// Notes that matches in a block are lent as `Q` borrows them.
    #[inline]
    pub(super) fn touch(&self, block: usize, bits: u64) {
        Q::touch(&self.data, block, bits);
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
            let (live, hidden) = (data.entities.live(), Hidden::from::<W, (Q, F)>(&data.columns));
            let (data, filter) = (Q::borrow(data), F::borrow(data));
            let reach = Q::reach(&data).min(F::reach(&filter));
            let reach = if Self::NEEDS_COMPONENT { reach } else { reach.min(live.blocks()) };
            Self { data, filter, reach, live: Lent::new(live), hidden }
        }
    }

    /// Stops hiding disabled entities.
    #[inline]
    pub(crate) fn with_disabled(self) -> Self {
        Self { hidden: Hidden::NONE, ..self }
    }

    #[inline]
    pub(crate) fn read_only(&self) -> Selection<Q::ReadOnly, F> {
        let Self { data, filter, reach, live, hidden } = *self;
        Selection { data, filter, reach, live, hidden }
    }

    /// Why a live entity does not match.
    #[cold]
    pub(crate) fn mismatch(&self, entity: Entity, row: Row) -> Error {
        match (self.missing(row), self.hidden.hider(row)) {
            ((_, Some(component)), _) => Error::MissingComponent { entity, component },
            (_, Some(component)) => Error::Disabled { entity, component },
            (_, None) if word_of::<F>(&self.filter, row.block()) & row.bit() == 0 => {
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
            if !column.header().present().contains(row.0) {
                count += 1;
                first.get_or_insert(column.header().name());
            }
        });
        (count, first)
    }
}

/// Fails the build if the query `Q` aliases a component mutably.
#[track_caller]
pub(crate) const fn check<W: Layout, Q: Within<W>>() {
    Access::check(&Q::ACCESS, W::COMPONENTS);
}
