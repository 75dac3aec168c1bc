//! Where a save's entities lie: its blocks and, from a compactable world, its table of rows.

use super::format::{Run, blocks_of_slots, joined, range};
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::block_key;
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{
    Allocator, BLOCK, BitSet, Matcher, RETIRED, Row, Storage, bit, place_loaded,
};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

/// The row of each live entity, in order of slot.
pub(super) fn table<W: Layout>(storage: &Storage<W>) -> Vec<Run> {
    let directory = storage.data.entities.directory();
    let slots = 0..storage.allocator.slots();
    let rows = slots.filter_map(|slot| directory.row(directory.in_slot(slot)));
    joined(rows.map(|Row(row)| row..row + 1))
}

/// What a save says of places. Only `generations` has been checked.
pub(super) struct Saved<'a, M> {
    pub(super) bound: Option<usize>,
    pub(super) generations: &'a [u32],
    pub(super) keys: &'a [M],
    pub(super) blocks: &'a [Option<u32>],
    pub(super) table: Option<&'a [Run]>,
}

impl<M: Bits> Saved<'_, M> {
    /// Takes entities that are each in the row of their slot to where they belong, and makes the
    /// allocator. They fit the bound.
    pub(super) fn arrange<W: Layout<Bits = M>>(
        &self,
        storage: &mut Storage<W>,
    ) -> Result<(), String> {
        let mut allocator = Allocator::<W>::new(self.bound);
        match self.table {
            Some(table) if W::COMPACTABLE => {
                let to = self.destinations(table, storage.data.entities.live())?;
                place_loaded(storage, &to, self.blocks.len());
                for block in 0..self.blocks.len() {
                    let live = storage.data.entities.live().word(block);
                    allocator.blocks.push(live, 0, self.key(block, live)?);
                }
            }
            // The saved blocks are of rows that this world cannot have, so each block of slots takes
            // the key of its first entity.
            Some(_) => {
                let entities = &storage.data.entities;
                for block in 0..self.generations.len() / BLOCK {
                    let live = entities.live().word(block);
                    let first = Row(block * BLOCK + live.trailing_zeros() as usize % BLOCK);
                    allocator.blocks.push(
                        live,
                        self.retired(block),
                        block_key::<W>(entities.mask_at(first)),
                    );
                }
            }
            None => {
                for block in 0..self.blocks.len() {
                    let (live, retired) =
                        (storage.data.entities.live().word(block), self.retired(block));
                    let key = self.key(block, live | retired)?;
                    // In a compactable world only slots retire, and rows do not.
                    allocator.blocks.push(live, if W::COMPACTABLE { 0 } else { retired }, key);
                }
            }
        }
        if W::COMPACTABLE {
            let used = blocks_of_slots(self.generations.iter().copied()) * BLOCK;
            allocator.load_slots(&self.generations[..used]);
        }
        storage.allocator = allocator;
        Ok(())
    }

    fn retired(&self, block: usize) -> u64 {
        let generations = self.generations[block * BLOCK..][..BLOCK].iter();
        generations.rfold(0, |bits, &next| bits << 1 | u64::from(next == RETIRED))
    }

    /// The key of a block in which the rows `taken` are not free.
    fn key(&self, block: usize, taken: u64) -> Result<M, String> {
        match (self.blocks[block], taken) {
            (None, 0) => Ok(M::NONE),
            (Some(key), 1..) => self.keys.get(key as usize).copied().ok_or_else(|| {
                format!("block {block} has key {key}, but the save lists {} keys", self.keys.len())
            }),
            (None, _) => Err(format!("block {block} is in use, but has no key")),
            (Some(_), _) => Err(format!("block {block} is empty, but has a key")),
        }
    }

    /// The row for each of the `live` slots.
    fn destinations(&self, table: &[Run], live: &BitSet) -> Result<Vec<u32>, String> {
        let (mut to, mut taken) = (vec![0; self.generations.len()], vec![0; self.blocks.len()]);
        let (mut rows, fault) =
            (table.iter().flat_map(range), |cause| format!("in `rows`: {cause}"));
        for slot in live.members() {
            let row = rows.next().ok_or_else(|| fault(format!("slot {slot} has no row")))?;
            let word: &mut u64 = taken.get_mut(row / BLOCK).ok_or_else(|| {
                fault(format!("row {row} is past the {} blocks", self.blocks.len()))
            })?;
            if *word & bit(row) != 0 {
                return Err(fault(format!("row {row} is given twice")));
            }
            (*word, to[slot]) = (*word | bit(row), row as u32);
        }
        match rows.next() {
            Some(row) => Err(fault(format!("no entity is left for row {row}"))),
            None => Ok(to),
        }
    }
}
