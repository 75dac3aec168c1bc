//! A compactable world's free slots.

use super::min_sets::MinSets;
use crate::kernel::storage::row::{BLOCK, bit, word_at};
use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;

/// A set of slots that gives up its lowest. Most changes touch one word and nothing else.
pub(super) struct FreeSlots {
    words: Vec<u64>,
    /// The words that are not 0.
    filled: MinSets<1>,
}

impl FreeSlots {
    pub(super) const fn new() -> Self {
        Self { words: Vec::new(), filled: MinSets::new() }
    }

    pub(super) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.words, blocks);
        self.filled.reserve(blocks);
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.filled.lowest(0).is_none()
    }

    pub(super) fn contains(&self, slot: usize) -> bool {
        word_at(&self.words, slot / BLOCK) & bit(slot) != 0
    }

    #[inline]
    pub(super) fn insert(&mut self, slot: usize) {
        match self.words.get_mut(slot / BLOCK) {
            Some(word) if *word != 0 => *word |= bit(slot),
            _ => self.start_word(slot),
        }
    }

    #[inline(never)]
    fn start_word(&mut self, slot: usize) {
        let index = slot / BLOCK;
        if index >= self.words.len() {
            self.words.resize(index + 1, 0);
            self.filled.cover(index);
        }
        self.words[index] = bit(slot);
        self.filled.insert(0, index);
    }

    #[inline]
    pub(super) fn pop_lowest(&mut self) -> Option<usize> {
        let index = self.filled.lowest_or_max(0);
        let word = self.words.get_mut(index)?;
        let slot = index * BLOCK + word.trailing_zeros() as usize;
        *word &= *word - 1;
        if *word == 0 {
            self.filled.pop(0);
        }
        Some(slot)
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.words) + self.filled.bytes()
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.filled.copy_from(&source.filled);
    }
}
