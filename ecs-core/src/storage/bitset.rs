//! One bit per slot, with a summary bit per block of 64 slots.

use super::walk::{Matcher, Walk};
use alloc::vec::Vec;
use core::ops::Range;

/// Slots per block: the width of a word.
pub(crate) const BLOCK: usize = 64;

/// A slot's bit within its block's word.
#[inline(always)]
pub(crate) const fn bit(slot: usize) -> u64 {
    1 << (slot % BLOCK)
}

/// Reads a word, taking those past the end as empty.
#[inline(always)]
pub(crate) fn word_at(words: &[u64], index: usize) -> u64 {
    if index < words.len() { words[index] } else { 0 }
}

/// The slots of `block` whose bits are set, ascending.
#[inline(always)]
pub(crate) fn slots_in(block: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let slot = (bits != 0).then(|| block * BLOCK + bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(slot)
    })
}

/// The blocks that a run of slots lies in, each with the run's bits.
#[inline(always)]
pub(crate) fn words_of(
    Range { mut start, end }: Range<usize>,
) -> impl Iterator<Item = (usize, u64)> {
    core::iter::from_fn(move || {
        let len = (start < end).then(|| (end - start).min(BLOCK - start % BLOCK))?;
        let word = (start / BLOCK, !0 >> (BLOCK - len) << (start % BLOCK));
        start += len;
        Some(word)
    })
}

/// A set of slots.
pub(crate) struct BitSet {
    words: Vec<u64>,
    /// Bit `b` is set exactly when `words[b]` is not 0.
    summary: Vec<u64>,
}

impl BitSet {
    pub(crate) const fn new() -> Self {
        Self { words: Vec::new(), summary: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// How many blocks have a word.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.words.len()
    }

    /// One past the last block that has a slot.
    pub(crate) fn blocks_in_use(&self) -> usize {
        let group = self.summary.iter().rposition(|&bits| bits != 0);
        group.map_or(0, |group| (group + 1) * 64 - self.summary[group].leading_zeros() as usize)
    }

    pub(crate) fn len(&self) -> usize {
        Walk::new(self, self.blocks()).count(self)
    }

    #[inline]
    pub(crate) fn grow(&mut self, blocks: usize) {
        if blocks > self.words.len() {
            self.summary.resize(blocks.div_ceil(64), 0);
            self.words.resize(blocks, 0);
        }
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.words, blocks);
        reserve_total(&mut self.summary, blocks.div_ceil(64));
    }

    #[inline(always)]
    pub(crate) fn contains(&self, slot: usize) -> bool {
        word_at(&self.words, slot / BLOCK) & bit(slot) != 0
    }

    /// Adds `bits`, which is not 0, to a block that has a word.
    #[inline(always)]
    pub(crate) fn add(&mut self, block: usize, bits: u64) {
        let word = &mut self.words[block];
        let before = *word;
        *word = before | bits;
        if before == 0 {
            rarely();
            self.summary[block / 64] |= bit(block);
        }
    }

    /// Returns whether the slot was in the set.
    #[inline(always)]
    pub(crate) fn remove(&mut self, slot: usize) -> bool {
        self.subtract(slot / BLOCK, bit(slot))
    }

    /// Removes slots of one block, and returns whether any was in the set.
    #[inline(always)]
    pub(crate) fn subtract(&mut self, block: usize, bits: u64) -> bool {
        let Some(word) = self.words.get_mut(block) else {
            rarely();
            return false;
        };
        let before = *word;
        *word = before & !bits;
        if *word == 0 {
            rarely();
            self.summary[block / 64] &= !bit(block);
        }
        before & bits != 0
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
        self.summary.fill(0);
    }

    /// Takes on the slots of `source`, for all of which `self` has words. Keeps its own length.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        for (to, from) in [(&mut self.words, &source.words), (&mut self.summary, &source.summary)] {
            let shared = to.len().min(from.len());
            to[..shared].copy_from_slice(&from[..shared]);
            to[shared..].fill(0);
        }
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> {
        let mut walk = Walk::new(self, self.blocks());
        core::iter::from_fn(move || walk.next(self))
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut walk = Walk::new(self, self.blocks());
        core::iter::from_fn(move || walk.next_run(self))
    }
}

impl Matcher for BitSet {
    #[inline(always)]
    fn summary(&self, group: usize) -> u64 {
        word_at(&self.summary, group)
    }

    #[inline(always)]
    fn word(&self, block: usize) -> u64 {
        word_at(&self.words, block)
    }
}

/// Tells the compiler to keep the branch that calls this out of the straight path.
#[cold]
#[inline(always)]
fn rarely() {}

/// Makes room for `total` elements, counting those that are there.
pub(crate) fn reserve_total<T>(vec: &mut Vec<T>, total: usize) {
    vec.reserve(total.saturating_sub(vec.len()));
}
