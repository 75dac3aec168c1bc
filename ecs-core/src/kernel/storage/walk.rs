//! Walking the rows that match something, in ascending order: one by one, or run by run.

use super::row::{BLOCK, bit};
use crate::kernel::support::dispatch::rarely;
use core::mem::take;
use core::ops::Range;

/// A set of rows, given a word at a time.
pub(crate) trait Matcher {
    /// A bit for each of 64 blocks, set at least for those that hold a match.
    fn summary(&self, group: usize) -> u64;

    /// The matches in a block. Defined for every block.
    fn word(&self, block: usize) -> u64;

    /// A flag for each optional part that any of the matches `bits` has.
    #[inline]
    fn present(&self, _block: usize, _bits: u64) -> u64 {
        0
    }

    /// Whether the matches `bits` differ in their optional parts.
    #[inline]
    fn is_mixed(&self, _block: usize, _bits: u64) -> bool {
        false
    }
}

/// The shortest average run that pays for setting up a vectorised loop.
const WORTHWHILE_RUN: u32 = 16;

/// A position among a matcher's rows. It yields each matching row once, and no other.
///
/// What is left is `bits`, then the `pending` blocks, then later groups, all below the block `limit`.
#[derive(Clone)]
pub(crate) struct Walk {
    /// The first row of the block that `bits` belongs to.
    base: usize,
    bits: u64,
    /// The first block after the group that `pending` belongs to.
    group_end: usize,
    pending: u64,
    limit: usize,
}

impl Walk {
    /// Walks the first `blocks` blocks.
    #[inline]
    pub(crate) fn new(blocks: usize) -> Self {
        Self { base: 0, bits: 0, group_end: 0, pending: 0, limit: blocks }
    }

    #[inline]
    pub(crate) fn over(matcher: &impl Matcher, blocks: Range<usize>) -> Self {
        let mut walk = Self::new(blocks.end);
        walk.seek(matcher, blocks.start);
        walk
    }

    /// Stops it before a block, if it does not already, and returns where it now stops.
    #[inline]
    pub(crate) fn end_before(&mut self, block: usize) -> usize {
        self.limit = self.limit.min(block);
        self.limit
    }

    #[inline]
    fn block(&self) -> usize {
        self.base / BLOCK
    }

    #[inline]
    fn seek(&mut self, matcher: &impl Matcher, block: usize) {
        self.group_end = (block | 63) + 1;
        self.pending = matcher.summary(block / 64) & !(bit(block) - 1);
    }

    /// Loads the next block that holds a match.
    #[inline(always)]
    fn advance(&mut self, matcher: &impl Matcher) -> bool {
        loop {
            while self.pending == 0 {
                if self.group_end >= self.limit {
                    return false;
                }
                self.pending = matcher.summary(self.group_end / 64);
                self.group_end += 64;
            }
            let block = self.group_end - 64 + self.pending.trailing_zeros() as usize;
            if block >= self.limit {
                return false;
            }
            self.pending &= self.pending - 1;
            (self.base, self.bits) = (block * BLOCK, matcher.word(block));
            if self.bits != 0 {
                return true;
            }
        }
    }

    /// Takes the lowest run out of `bits`, and with it any full blocks that follow without a gap.
    /// If `present` is given, their rows must all have just those options.
    #[inline(always)]
    fn pop_run(&mut self, matcher: &impl Matcher, present: Option<u64>) -> Range<usize> {
        let base = self.base;
        let first = self.bits.trailing_zeros() as usize;
        let (carried, reaches_end) = self.bits.overflowing_add(1 << first);
        self.bits &= carried;
        if !reaches_end {
            return base + first..base + carried.trailing_zeros() as usize;
        }
        let mut next = self.block() + 1;
        while next < self.limit && matcher.word(next) == !0 {
            if let Some(present) = present
                && (matcher.is_mixed(next, !0) || matcher.present(next, !0) != present)
            {
                break;
            }
            next += 1;
        }
        if next > self.block() + 1 {
            self.seek(matcher, next);
        }
        base + first..next * BLOCK
    }

    /// The next row. `enter` hears of each block, with its matches, before its first row is given.
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        matcher: &impl Matcher,
        enter: impl FnOnce(usize, u64),
    ) -> Option<usize> {
        if self.bits == 0 {
            rarely();
            if !self.advance(matcher) {
                return None;
            }
            enter(self.block(), self.bits);
        }
        let offset = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(self.base + offset)
    }

    #[inline]
    pub(crate) fn next_row(&mut self, matcher: &impl Matcher) -> Option<usize> {
        self.next(matcher, |_, _| {})
    }

    /// Visits each block that has matches left, with those matches.
    #[inline]
    pub(crate) fn for_each_word(
        mut self,
        matcher: &impl Matcher,
        mut visit: impl FnMut(usize, u64),
    ) {
        if self.bits != 0 {
            visit(self.block(), self.bits);
        }
        while self.advance(matcher) {
            visit(self.block(), self.bits);
        }
    }

    #[inline]
    pub(crate) fn next_run(&mut self, matcher: &impl Matcher) -> Option<Range<usize>> {
        (self.bits != 0 || self.advance(matcher)).then(|| self.pop_run(matcher, None))
    }

    /// The tuned loop.
    ///
    /// `visit` is called from only two places, one for runs and one for scattered rows, so that the
    /// compiler inlines it into both. It gets each row as a base and an offset to add. The base does not
    /// change within an inner loop, so the columns' addresses are worked out once per block.
    #[inline(always)]
    pub(crate) fn fold<A>(
        mut self,
        matcher: &impl Matcher,
        mut state: A,
        mut visit: impl FnMut(A, usize, usize) -> A,
    ) -> A {
        loop {
            while self.bits == 0 {
                if !self.advance(matcher) {
                    rarely();
                    return state;
                }
                let (base, mut bits) = (self.base, self.bits);
                let count = bits.count_ones();
                let runs = (bits & !(bits << 1)).count_ones();
                // The second test implies the first, which settles a sparse block sooner.
                if count >= WORTHWHILE_RUN && count >= runs * WORTHWHILE_RUN {
                    break;
                }
                while bits != 0 {
                    state = visit(state, base, bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                }
                self.bits = 0;
            }
            let Range { start: mut row, end } = self.pop_run(matcher, None);
            while row < end {
                state = visit(state, 0, row);
                row += 1;
            }
        }
    }

    /// Like [`fold`](Self::fold), and gives `visit` the row's `Matcher::present` where it is known.
    ///
    /// Rows of one kind have the same options, so in most blocks it is fixed for the inner loops, and
    /// the compiler takes its tests out of them.
    #[inline(always)]
    pub(crate) fn fold_with_options<A>(
        mut self,
        matcher: &impl Matcher,
        mut state: A,
        mut visit: impl FnMut(A, usize, usize, Option<u64>) -> A,
    ) -> A {
        loop {
            // What `next` has loaded, or a block whose rows differ.
            let (base, mut bits) = (self.base, take(&mut self.bits));
            while bits != 0 {
                state = visit(state, base, bits.trailing_zeros() as usize, None);
                bits &= bits - 1;
            }
            while self.bits == 0 {
                if !self.advance(matcher) {
                    rarely();
                    return state;
                }
                if matcher.is_mixed(self.block(), self.bits) {
                    break;
                }
                let present = matcher.present(self.block(), self.bits);
                let (base, mut bits) = (self.base, self.bits);
                let count = bits.count_ones();
                if count >= (bits & !(bits << 1)).count_ones() * WORTHWHILE_RUN {
                    while self.bits != 0 {
                        for row in self.pop_run(matcher, Some(present)) {
                            state = visit(state, 0, row, Some(present));
                        }
                    }
                } else {
                    while bits != 0 {
                        state = visit(state, base, bits.trailing_zeros() as usize, Some(present));
                        bits &= bits - 1;
                    }
                    self.bits = 0;
                }
            }
        }
    }

    /// Counts what is left.
    #[inline]
    pub(crate) fn count(self, matcher: &impl Matcher) -> usize {
        let mut count = 0;
        self.for_each_word(matcher, |_, bits| count += bits.count_ones() as usize);
        count
    }

    /// Splits what is left into the rows already loaded and the blocks not yet looked at.
    #[cfg(feature = "rayon")]
    #[inline]
    pub(crate) fn split(self) -> (Self, Range<usize>) {
        let next = self.group_end + self.pending.trailing_zeros() as usize - 64;
        let rest = next.min(self.limit)..self.limit;
        (Self { pending: 0, limit: 0, ..self }, rest)
    }
}
