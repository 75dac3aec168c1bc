//! Places in a column, and the blocks of 64 that they are grouped in.

use core::ops::Range;

/// Rows per block: the width of a word.
pub(crate) const BLOCK: usize = 64;

/// An entity's place in every column. It has the number of the handle's slot, except in a
/// `#[compactable]` world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row(pub(crate) usize);

impl Row {
    #[inline]
    pub(crate) const fn block(self) -> usize {
        self.0 / BLOCK
    }

    /// The row's bit within its block's word.
    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        bit(self.0)
    }
}

/// A number's bit within its word.
#[inline]
pub(crate) const fn bit(number: usize) -> u64 {
    1 << (number % BLOCK)
}

/// Reads a word, taking those past the end as empty.
#[inline]
pub(crate) fn word_at(words: &[u64], index: usize) -> u64 {
    if index < words.len() { words[index] } else { 0 }
}

/// The rows of `block` whose bits are set, ascending.
#[inline]
pub(crate) fn rows_in(block: usize, bits: u64) -> impl Iterator<Item = Row> + Clone {
    crate::kernel::mask::bits::ones_in(block, bits).map(Row)
}

/// The words that a run of numbers lies in, each with the run's bits.
#[inline]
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
