//! Sets of numbers that know their lowest member, and never allocate on a change.

use crate::kernel::storage::row::bit;
use crate::kernel::support::memory::{Spare, bytes_of, reserve_total};
use alloc::vec::Vec;

/// Enough for every `u32`.
const LEVELS: usize = 6;
const NONE: u32 = u32::MAX;

/// `N` sets over one range of numbers.
pub(super) struct MinSets<const N: usize> {
    /// Level 0 has a bit per number, and each later level a bit per word of the one before that is
    /// not 0. The last level in use has one word.
    levels: [Vec<[u64; N]>; LEVELS],
    depth: usize,
    lowest: [u32; N],
}

impl<const N: usize> MinSets<N> {
    pub(super) const fn new() -> Self {
        Self { levels: [const { Vec::new() }; LEVELS], depth: 0, lowest: [NONE; N] }
    }

    /// Makes `number` and all below it usable.
    #[inline]
    pub(super) fn cover(&mut self, number: usize) {
        if number / 64 >= self.levels[0].len() {
            self.grow(number + 1);
        }
    }

    #[cold]
    fn grow(&mut self, numbers: usize) {
        for (level, words) in sizes(numbers).enumerate() {
            if level == self.depth {
                // Only the first word of the old top level can have members.
                let below = level.checked_sub(1).map_or([0; N], |below| self.levels[below][0]);
                self.levels[level].push(below.map(|word| u64::from(word != 0)));
                self.depth += 1;
            }
            self.levels[level].resize(words, [0; N]);
        }
    }

    pub(super) fn reserve(&mut self, numbers: usize) {
        for (level, words) in self.levels.iter_mut().zip(sizes(numbers)) {
            reserve_total(level, words);
        }
    }

    #[inline]
    pub(super) fn lowest(&self, set: usize) -> Option<usize> {
        (self.lowest[set] != NONE).then_some(self.lowest[set] as usize)
    }

    /// The lowest member, or `u32::MAX`.
    #[inline]
    pub(super) fn lowest_or_max(&self, set: usize) -> usize {
        self.lowest[set] as usize
    }

    /// The lowest member of any of the first `sets` sets.
    pub(super) fn lowest_of_first(&self, sets: usize) -> Option<usize> {
        let lowest = self.lowest[..sets].iter().copied().fold(NONE, u32::min);
        (lowest != NONE).then_some(lowest as usize)
    }

    /// `number` is covered.
    #[inline]
    pub(super) fn insert(&mut self, set: usize, number: usize) {
        self.lowest[set] = self.lowest[set].min(number as u32);
        let word = &mut self.levels[0][number / 64][set];
        let before = *word;
        *word |= bit(number);
        if before == 0 {
            self.insert_word(set, number);
        }
    }

    /// Follows up the insertion of `number`, which is the only member in its word.
    #[inline(never)]
    fn insert_word(&mut self, set: usize, mut number: usize) {
        for level in &mut self.levels[1..self.depth] {
            number /= 64;
            level[number / 64][set] |= bit(number);
        }
    }

    /// Removes the lowest member, of which there is one.
    #[inline]
    pub(super) fn pop(&mut self, set: usize) {
        let number = self.lowest[set] as usize;
        let word = &mut self.levels[0][number / 64][set];
        *word &= *word - 1;
        if *word == 0 {
            self.remove_word(set, number);
        } else {
            self.lowest[set] = (number & !63) as u32 + word.trailing_zeros();
        }
    }

    /// `number` is a member.
    #[inline]
    pub(super) fn remove(&mut self, set: usize, number: usize) {
        let word = &mut self.levels[0][number / 64][set];
        *word &= !bit(number);
        if *word == 0 {
            self.remove_word(set, number);
        } else if self.lowest[set] as usize == number {
            self.lowest[set] = (number & !63) as u32 + word.trailing_zeros();
        }
    }

    /// Follows up the removal of `number`, which was the last member in its word.
    #[inline(never)]
    fn remove_word(&mut self, set: usize, number: usize) {
        let mut at = number;
        for level in 1..self.depth {
            at /= 64;
            let word = &mut self.levels[level][at / 64][set];
            *word &= !bit(at);
            if *word != 0 {
                if self.lowest[set] as usize == number {
                    let levels = self.levels[..=level].iter().rev();
                    let down = |at: usize, words: &Vec<[u64; N]>| {
                        at * 64 + words[at][set].trailing_zeros() as usize
                    };
                    self.lowest[set] = levels.fold(at / 64, down) as u32;
                }
                return;
            }
        }
        self.lowest[set] = NONE;
    }

    pub(super) fn clear(&mut self, spare: Spare) {
        self.levels.iter_mut().for_each(|level| spare.truncate(level, 0));
        (self.depth, self.lowest) = (0, [NONE; N]);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.levels.iter().map(bytes_of).sum()
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.levels.clone_from(&source.levels);
        (self.depth, self.lowest) = (source.depth, source.lowest);
    }
}

/// How many words each level needs.
fn sizes(numbers: usize) -> impl Iterator<Item = usize> {
    let above = |&words: &usize| (words > 1).then(|| words.div_ceil(64));
    core::iter::successors(Some(numbers.div_ceil(64)), above)
}
