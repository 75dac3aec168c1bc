//! A query's data and filter together: which slots match, and why one does not.

use super::access::Access;
use super::state::Lent;
use super::term::{QueryData, QueryFilter, Term, Within};
use crate::declare::layout::Layout;
use crate::storage::{BLOCK, BitSet, Data, Matcher, Walk, bit};
use crate::{Entity, Error};
use core::any::type_name;

pub(crate) struct Selection<Q: Term, F: Term> {
    pub(crate) data: Q::State,
    filter: F::State,
    live: Lent<BitSet>,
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
        let terms = self.word_if_alive(block);
        if Self::NEEDS_COMPONENT { terms } else { terms & self.live.word(block) }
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
        Q::word(&self.data, block) & F::word(&self.filter, block)
    }

    /// Whether a slot that is known to be alive matches.
    #[inline(always)]
    pub(crate) fn matches(&self, slot: usize) -> bool {
        self.word_if_alive(slot / BLOCK) & bit(slot) != 0
    }

    #[inline(always)]
    pub(crate) fn walk(&self) -> Walk {
        Walk::new(self, self.live.blocks())
    }
}

impl<Q: QueryData, F: QueryFilter> Selection<Q, F> {
    /// # Safety
    ///
    /// The result is not used once the borrow of `data` has ended.
    #[inline(always)]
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
            }
        }
    }

    #[inline(always)]
    pub(crate) fn read_only(&self) -> Selection<Q::ReadOnly, F> {
        Selection { data: self.data, filter: self.filter, live: self.live }
    }

    /// Why a live entity does not match.
    #[cold]
    pub(crate) fn mismatch(&self, entity: Entity) -> Error {
        match self.missing(entity.slot()) {
            (_, Some(component)) => Error::MissingComponent { entity, component },
            (_, None) => Error::FilteredOut { entity, filter: type_name::<F>() },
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
        let nearest =
            self.live.slots().map(|slot| self.missing(slot)).min_by_key(|&(lacks, _)| lacks);
        let (_, missing) = nearest.unwrap_or_else(|| self.missing(0));
        Error::NoMatch { query, missing }
    }

    /// How many needed components a slot lacks, and the first of them.
    fn missing(&self, slot: usize) -> (usize, Option<&'static str>) {
        let (mut count, mut first) = (0, None);
        <(Q, F)>::each_needed(&(self.data, self.filter), &mut |column| {
            if column.word(slot / BLOCK) & bit(slot) == 0 {
                count += 1;
                first.get_or_insert(column.name());
            }
        });
        (count, first)
    }
}

/// Fails the build if the query `Q` aliases a component mutably.
pub(crate) const fn check<W: Layout, Q: Within<W>>() {
    Access::check(&Q::ACCESS, W::COMPONENTS);
}
