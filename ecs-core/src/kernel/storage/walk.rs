//! Walking the rows that match something, in ascending order: one by one, or run by run.

use super::row::{BLOCK, bit, words_of};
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

    /// Hears of the rows that a walk hands out.
    #[inline(always)]
    fn touch(&self, _block: usize, _bits: u64) {}
}

/// The shortest average run that pays for setting up a vectorised loop.
const WORTHWHILE_RUN: u32 = 16;

/// A position among a matcher's rows. It yields each matching row once, and no other.
///
/// What is left is `run`, then `bits`, then the `pending` blocks, then later groups up to `limit`.
#[derive(Clone)]
pub(crate) struct Walk {
    run: Range<usize>,
    block: usize,
    bits: u64,
    /// The first block of the group that `pending` belongs to.
    group_start: usize,
    pending: u64,
    limit: usize,
}

impl Walk {
    /// Walks the first `blocks` blocks.
    #[inline]
    pub(crate) fn new(matcher: &impl Matcher, blocks: usize) -> Self {
        Self::over(matcher, 0..blocks)
    }

    #[inline(always)]
    pub(crate) fn over(matcher: &impl Matcher, blocks: Range<usize>) -> Self {
        let limit = blocks.end;
        let mut walk = Self { run: 0..0, block: 0, bits: 0, group_start: 0, pending: 0, limit };
        walk.seek(matcher, blocks.start);
        walk
    }

    #[inline(always)]
    fn seek(&mut self, matcher: &impl Matcher, block: usize) {
        self.group_start = block & !63;
        let left = self.limit.saturating_sub(self.group_start);
        let within_limit = if left < 64 { bit(left) - 1 } else { !0 };
        self.pending = matcher.summary(block / 64) & within_limit & !(bit(block) - 1);
    }

    /// Loads the next block that holds a match.
    #[inline(always)]
    fn advance(&mut self, matcher: &impl Matcher) -> bool {
        loop {
            while self.pending == 0 {
                if self.group_start + 64 >= self.limit {
                    return false;
                }
                self.group_start += 64;
                // Passing an empty group costs this test alone.
                if matcher.summary(self.group_start / 64) != 0 {
                    self.seek(matcher, self.group_start);
                }
            }
            self.block = self.group_start + self.pending.trailing_zeros() as usize;
            self.pending &= self.pending - 1;
            self.bits = matcher.word(self.block);
            if self.bits != 0 {
                return true;
            }
        }
    }

    #[inline(always)]
    fn pop_bit(&mut self) -> usize {
        let row = self.block * BLOCK + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        row
    }

    /// Takes the lowest run out of `bits`, and with it any full blocks below `limit` that follow
    /// without a gap. If `present` is given, their rows must all have just those options.
    #[inline(always)]
    fn pop_run(
        &mut self,
        matcher: &impl Matcher,
        limit: usize,
        present: Option<u64>,
    ) -> Range<usize> {
        let base = self.block * BLOCK;
        let first = self.bits.trailing_zeros() as usize;
        let (carried, reaches_end) = self.bits.overflowing_add(1 << first);
        self.bits &= carried;
        if !reaches_end {
            return base + first..base + carried.trailing_zeros() as usize;
        }
        let mut next = self.block + 1;
        while next < limit && matcher.word(next) == !0 {
            if let Some(present) = present
                && (matcher.is_mixed(next, !0) || matcher.present(next, !0) != present)
            {
                break;
            }
            next += 1;
        }
        if next > self.block + 1 {
            self.seek(matcher, next);
        }
        base + first..next * BLOCK
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, matcher: &impl Matcher) -> Option<usize> {
        let row = loop {
            if self.run.start < self.run.end {
                self.run.start += 1;
                break self.run.start - 1;
            }
            if self.bits != 0 {
                break self.pop_bit();
            }
            if !self.advance(matcher) {
                return None;
            }
            if self.bits == !0 {
                // The caller may stop at the first row, so it looks no further ahead than this group.
                self.run = self.pop_run(matcher, self.limit.min(self.group_start + 64), None);
            }
        };
        matcher.touch(row / BLOCK, bit(row));
        Some(row)
    }

    #[inline(always)]
    pub(crate) fn next_run(&mut self, matcher: &impl Matcher) -> Option<Range<usize>> {
        let mut run = core::mem::take(&mut self.run);
        if run.is_empty() {
            if self.bits == 0 && !self.advance(matcher) {
                return None;
            }
            run = self.pop_run(matcher, self.limit, None);
        }
        touch_run(matcher, run.clone());
        Some(run)
    }

    /// The tuned loop. It does not call `Matcher::touch`, so the caller marks changes beforehand.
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
        let Range { start: mut row, mut end } = self.run;
        loop {
            while row < end {
                state = visit(state, 0, row);
                row += 1;
            }
            while self.bits == 0 {
                if !self.advance(matcher) {
                    return state;
                }
                let (base, mut bits) = (self.block * BLOCK, self.bits);
                let count = bits.count_ones();
                let runs = (bits & !(bits << 1)).count_ones();
                // The second test implies the first, which settles a sparse block sooner.
                if count >= WORTHWHILE_RUN && count >= runs * WORTHWHILE_RUN {
                    break;
                }
                // Counted, so that the compiler unrolls it.
                for _ in 0..count {
                    state = visit(state, base, bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                }
                self.bits = 0;
            }
            Range { start: row, end } = self.pop_run(matcher, self.limit, None);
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
            let (block, mut bits) = match words_of(self.run.clone()).next() {
                Some((block, bits)) => {
                    self.run.start = (block + 1) * BLOCK;
                    (block, bits)
                }
                None => (self.block, core::mem::take(&mut self.bits)),
            };
            while bits != 0 {
                state = visit(state, block * BLOCK, bits.trailing_zeros() as usize, None);
                bits &= bits - 1;
            }
            while self.bits == 0 && self.run.is_empty() {
                if !self.advance(matcher) {
                    return state;
                }
                if matcher.is_mixed(self.block, self.bits) {
                    break;
                }
                let present = matcher.present(self.block, self.bits);
                let (base, mut bits) = (self.block * BLOCK, self.bits);
                let count = bits.count_ones();
                if count >= (bits & !(bits << 1)).count_ones() * WORTHWHILE_RUN {
                    while self.bits != 0 {
                        for row in self.pop_run(matcher, self.limit, Some(present)) {
                            state = visit(state, 0, row, Some(present));
                        }
                    }
                } else {
                    for _ in 0..count {
                        state = visit(state, base, bits.trailing_zeros() as usize, Some(present));
                        bits &= bits - 1;
                    }
                    self.bits = 0;
                }
            }
        }
    }

    /// Touches what is left, a word at a time.
    pub(crate) fn touch_all(mut self, matcher: &impl Matcher) {
        touch_run(matcher, self.run.clone());
        matcher.touch(self.block, self.bits);
        while self.advance(matcher) {
            matcher.touch(self.block, self.bits);
        }
    }

    /// Counts what is left, without touching it.
    #[inline]
    pub(crate) fn count(mut self, matcher: &impl Matcher) -> usize {
        let mut count = self.run.len() + self.bits.count_ones() as usize;
        while self.advance(matcher) {
            count += self.bits.count_ones() as usize;
        }
        count
    }

    /// Splits what is left into the rows already loaded and the blocks not yet looked at.
    #[inline]
    pub(crate) fn split(self) -> (Self, Range<usize>) {
        let next = self.group_start + self.pending.trailing_zeros() as usize;
        let rest = next.min(self.limit)..self.limit;
        (Self { pending: 0, limit: 0, ..self }, rest)
    }
}

#[inline]
fn touch_run(matcher: &impl Matcher, run: Range<usize>) {
    for (block, bits) in words_of(run) {
        matcher.touch(block, bits);
    }
}
