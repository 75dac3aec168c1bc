//! One bit per row or slot, with a summary bit per block of 64.

use super::row::{BLOCK, bit, word_at};
use super::walk::{Matcher, Walk};
use crate::kernel::mask::bits::ones_in;
use crate::kernel::support::dispatch::rarely;
use crate::kernel::support::memory::{Spare, bytes_of, reserve_total};
use alloc::vec::Vec;
use core::ops::Range;

/// A set of numbers.
pub(crate) struct BitSet {
    words: Vec<u64>,
    /// Bit `b` is set exactly when `words[b]` is not 0.
    summary: Vec<u64>,
}

impl BitSet {
    pub(crate) const fn new() -> Self {
        Self { words: Vec::new(), summary: Vec::new() }
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// How many blocks have a word.
    #[inline]
    pub(crate) fn blocks(&self) -> usize {
        self.words.len()
    }

    /// One past the last block that has a member.
    pub(crate) fn blocks_in_use(&self) -> usize {
        let group = self.summary.iter().rposition(|&bits| bits != 0);
        group.map_or(0, |group| (group + 1) * 64 - self.summary[group].leading_zeros() as usize)
    }

    pub(crate) fn len(&self) -> usize {
        Walk::new(self.blocks()).count(self)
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

    #[inline]
    pub(crate) fn contains(&self, number: usize) -> bool {
        word_at(&self.words, number / BLOCK) & bit(number) != 0
    }

    /// Adds `bits`, which is not 0, to a block that has a word.
    #[inline]
    pub(crate) fn add(&mut self, block: usize, bits: u64) {
        let word = &mut self.words[block];
        let before = *word;
        *word = before | bits;
        if before == 0 {
            rarely();
            self.summary[block / 64] |= bit(block);
        }
    }

    /// Returns whether the number was in the set.
    #[inline]
    pub(crate) fn remove(&mut self, number: usize) -> bool {
        self.subtract(number / BLOCK, bit(number))
    }

    /// Removes members of one block, and returns whether any was in the set.
    #[inline]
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

    /// Empties the set, and leaves it with no words.
    pub(crate) fn reset(&mut self, spare: Spare) {
        spare.truncate(&mut self.words, 0);
        spare.truncate(&mut self.summary, 0);
    }

    /// Takes on the members of `source`, for all of which `self` has words. Keeps its own length.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        for (to, from) in [(&mut self.words, &source.words), (&mut self.summary, &source.summary)] {
            let shared = to.len().min(from.len());
            to[..shared].copy_from_slice(&from[..shared]);
            to[shared..].fill(0);
        }
    }

    /// Like [`copy_from`](Self::copy_from), for some blocks, all of which have words here.
    pub(crate) fn copy_blocks(&mut self, source: &Self, blocks: Range<usize>) {
        if blocks.len() == self.blocks() {
            return self.copy_from(source);
        }
        for block in blocks {
            self.words[block] = source.word(block);
            let summary = &mut self.summary[block / 64];
            *summary = *summary & !bit(block) | source.summary(block / 64) & bit(block);
        }
    }

    /// The blocks in which the two sets differ.
    pub(crate) fn differing_blocks<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> {
        let group = |set: &'a Self, start: usize| set.words.get(start..start + 64);
        let starts = (0..self.blocks().max(other.blocks())).step_by(64);
        starts
            .filter(move |&start| {
                group(self, start).is_none() || group(self, start) != group(other, start)
            })
            .flat_map(|start| {
                ones_in(start / 64, self.summary(start / 64) | other.summary(start / 64))
            })
            .filter(|&block| self.word(block) != other.word(block))
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.words) + bytes_of(&self.summary)
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = usize> {
        let mut walk = Walk::new(self.blocks());
        core::iter::from_fn(move || walk.next_row(self))
    }

    /// The blocks that have members, each with its word.
    pub(crate) fn filled_words(&self) -> impl Iterator<Item = (usize, u64)> {
        let groups = self.summary.iter().enumerate();
        let blocks = groups.flat_map(|(group, &bits)| ones_in(group, bits));
        blocks.map(|block| (block, self.words[block]))
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut walk = Walk::new(self.blocks());
        core::iter::from_fn(move || walk.next_run(self))
    }
}

impl Matcher for BitSet {
    #[inline]
    fn summary(&self, group: usize) -> u64 {
        word_at(&self.summary, group)
    }

    #[inline]
    fn word(&self, block: usize) -> u64 {
        word_at(&self.words, block)
    }
}
