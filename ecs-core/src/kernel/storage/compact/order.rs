//! Working out where each row goes: a counting sort by kind, a block at a time.

use super::KeyCounts;
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::{Roles, block_key};
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::Data;
use crate::kernel::storage::moves::{Move, Plan};
use crate::kernel::storage::row::{BLOCK, Row};
use crate::kernel::storage::walk::Matcher;
use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;

/// The rows of a world, sorted.
pub(super) struct Order<M> {
    /// Each kind, with the row at which it ends.
    pub(super) kinds: KeyCounts<M>,
    /// One for each kind in each block, by ascending block.
    pub(super) moves: Vec<Move>,
    /// Where each block's moves start.
    starts: Vec<u32>,
    /// The presence words that tell the kinds in one block apart.
    telling: Vec<u64>,
}

impl<M: Bits> Order<M> {
    pub(super) const fn new() -> Self {
        Self { kinds: KeyCounts::new(), moves: Vec::new(), starts: Vec::new(), telling: Vec::new() }
    }

    pub(super) fn reserve(&mut self, blocks: usize, components: usize) {
        self.kinds.reserve((blocks * BLOCK).min(1 << components.min(31)));
        reserve_total(&mut self.moves, blocks * BLOCK);
        reserve_total(&mut self.starts, blocks);
        reserve_total(&mut self.telling, components);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.kinds.bytes()
            + bytes_of(&self.moves)
            + bytes_of(&self.starts)
            + bytes_of(&self.telling)
    }

    pub(super) fn sort<W: Layout<Bits = M>>(&mut self, data: &Data<W>) {
        self.kinds.clear();
        self.moves.clear();
        self.starts.clear();
        let mut in_use = M::NONE;
        for index in 0..W::COMPONENTS.len() {
            in_use.set(index, data.columns.header(index).present().blocks() > 0);
        }
        let saved = in_use.minus(Roles::<W>::unsaved());
        for (block, live) in data.entities.live().filled_words() {
            self.starts.resize(block + 1, self.moves.len() as u32);
            self.split(data, saved, block, live);
        }

        let (mut len, kinds) = (0, &mut self.kinds.list[..]);
        for (_, count) in &mut *kinds {
            len += core::mem::replace(count, len);
        }
        for next in &mut self.moves {
            let end = &mut kinds[next.to as usize].1;
            next.to = core::mem::replace(end, *end + next.len() as u32);
        }
    }

    /// Counts the kinds in a block, and adds a move for each, with the kind's number as its target.
    fn split<W: Layout<Bits = M>>(&mut self, data: &Data<W>, saved: M, block: usize, live: u64) {
        let words = saved.ones().map(|index| data.columns.header(index).present().word(block));
        self.telling.clear();
        self.telling.extend(words.filter(|&word| word != 0 && word != live));
        let mut left = live;
        while left != 0 {
            let first = left.trailing_zeros();
            let like_first = |word: u64| if word >> first & 1 == 1 { word } else { !word };
            let bits = self.telling.iter().fold(left, |bits, &word| bits & like_first(word));
            let key = block_key::<W>(data.entities.mask_at(Row(block * BLOCK + first as usize)));
            let to = self.kinds.count(key, bits.count_ones());
            self.moves.push(Move { bits, block: block as u32, to });
            left &= !bits;
        }
    }
}

impl<M> Plan for Order<M> {
    fn extend(&self, block: usize, mut bits: u64, moves: &mut Vec<Move>) {
        for next in &self.moves[self.starts[block] as usize..] {
            if bits == 0 {
                break;
            }
            next.limit_to(bits, moves);
            bits &= !next.bits;
        }
    }
}
