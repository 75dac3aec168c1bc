//! Saying which rows go where, up to a block's worth at a time.

use super::bitset::BitSet;
use super::row::{BLOCK, Row, rows_in};
use alloc::vec::Vec;
use core::ops::Range;

/// Rows of one block that end up side by side, in the order that they have.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) bits: u64,
    pub(crate) block: u32,
    /// Where the lowest of them goes.
    pub(crate) to: u32,
}

impl Move {
    fn single(row: Row, to: Row) -> Self {
        Self { bits: row.bit(), block: row.block() as u32, to: to.0 as u32 }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.bits.count_ones() as usize
    }

    #[inline]
    pub(crate) fn sources(self) -> impl Iterator<Item = Row> {
        rows_in(self.block as usize, self.bits)
    }

    #[inline]
    pub(crate) fn targets(self) -> Range<usize> {
        self.to as usize..self.to as usize + self.len()
    }

    /// Those of its rows that are among `bits`, each with its target.
    pub(crate) fn among(self, bits: u64) -> impl Iterator<Item = (Row, Row)> {
        let below = move |row: Row| (self.bits & (row.bit() - 1)).count_ones() as usize;
        Self { bits: self.bits & bits, ..self }
            .sources()
            .map(move |row| (row, Row(self.to as usize + below(row))))
    }

    /// Whether every row is where it belongs already.
    pub(crate) fn stays(self) -> bool {
        let first = self.bits.trailing_zeros();
        (self.bits >> first).trailing_ones() as usize == self.len()
            && self.block as usize * BLOCK + first as usize == self.to as usize
    }

    /// Whether it ends before its own block, in rows that earlier blocks have left.
    #[inline]
    pub(crate) fn goes_back(self) -> bool {
        self.targets().end <= self.block as usize * BLOCK
    }

    /// Appends the moves for those of its rows that are among `bits`.
    pub(crate) fn limit_to(self, bits: u64, moves: &mut Vec<Self>) {
        if self.bits & !bits == 0 {
            moves.push(self);
        } else {
            moves.extend(self.among(bits).map(|(row, to)| Self::single(row, to)));
        }
    }
}

/// A new place for each live row.
pub(crate) trait Plan {
    /// Appends moves for the live rows `bits` of a block.
    fn extend(&self, block: usize, bits: u64, moves: &mut Vec<Move>);

    /// Replaces `moves` with those for `rows`, by ascending block. No row is in two of them, and none
    /// is empty.
    fn list(&self, rows: &BitSet, moves: &mut Vec<Move>) {
        moves.clear();
        for (block, mut left) in rows.filled_words() {
            let first = moves.len();
            self.extend(block, left, moves);
            // Unsafe code moves values by these.
            for next in &moves[first..] {
                assert!(next.block as usize == block && next.bits != 0 && next.bits & !left == 0);
                left &= !next.bits;
            }
        }
    }
}

impl<F: Fn(Row) -> Row> Plan for F {
    fn extend(&self, block: usize, bits: u64, moves: &mut Vec<Move>) {
        moves.extend(rows_in(block, bits).map(|row| Move::single(row, self(row))));
    }
}
