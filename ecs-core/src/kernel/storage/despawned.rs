//! The rows that a batch of despawns has yet to clear, gathered by block.

use super::row::{Row, bit};
use crate::kernel::mask::bits::{Bits, ones_in};
use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;
use core::mem::{replace, take};

/// Empty between batches, and kept only for its memory.
pub(super) struct Despawned<M> {
    /// Each block's rows, and every component that one of them has.
    blocks: Vec<(u64, M)>,
    /// A bit for each block that has a row.
    summary: Vec<u64>,
}

impl<M: Bits> Despawned<M> {
    pub(super) const fn new() -> Self {
        Self { blocks: Vec::new(), summary: Vec::new() }
    }

    pub(super) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.blocks, blocks);
        reserve_total(&mut self.summary, blocks.div_ceil(64));
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.blocks) + bytes_of(&self.summary)
    }

    #[inline]
    pub(super) fn resize(&mut self, blocks: usize) {
        self.blocks.resize(blocks, (0, M::NONE));
        self.summary.resize(blocks.div_ceil(64), 0);
    }

    /// Has no branch to mispredict, whatever the order of the rows.
    #[inline]
    pub(super) fn add(&mut self, row: Row, mask: M) {
        let block = row.block();
        let (bits, components) = &mut self.blocks[block];
        (*bits, *components) = (*bits | row.bit(), components.or(mask));
        self.summary[block / 64] |= bit(block);
    }

    /// Hands over each block that has rows, with those rows and their components.
    #[inline(always)]
    pub(super) fn drain(&mut self, mut visit: impl FnMut(usize, u64, M)) {
        for (group, pending) in self.summary.iter_mut().enumerate() {
            for block in ones_in(group, take(pending)) {
                let (bits, components) = replace(&mut self.blocks[block], (0, M::NONE));
                visit(block, bits, components);
            }
        }
    }
}
