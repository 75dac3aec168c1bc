//! Which entities are alive, where each is, and which components it has.

use super::allocator::Allocator;
use super::bitset::BitSet;
use super::directory::{Directory, Place};
use super::moves::Move;
use super::revision::Revisions;
use super::row::{BLOCK, Row, rows_in, words_of};
use super::serials::Serials;
use super::table::{copy_range, match_len};
use crate::Entity;
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::Roles;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::memory::{Spare, bytes_of, prefetch, reserve_total};
use alloc::vec::Vec;
use core::iter::repeat_n;
use core::ops::Range;

/// A slot's generation is odd while it has a tenant, and even while it is vacant. The tables by row
/// cover whole blocks.
pub(crate) struct Entities<W: Layout> {
    /// The first three are those of [`Directory`].
    generations: Vec<u32>,
    places: Vec<Place>,
    tenants: Vec<u32>,
    /// By row. Meaningful only while the row is live.
    masks: Vec<W::Bits>,
    /// By row.
    live: BitSet,
    /// Kept only by a world with local components.
    serials: Serials,
    /// Of who lives in each block of rows. They do not follow the masks.
    row_revisions: Revisions,
    /// In a compactable world, of each block of slots.
    slot_revisions: Revisions,
}

impl<W: Layout> Entities<W> {
    pub(crate) const fn new() -> Self {
        Self {
            generations: Vec::new(),
            places: Vec::new(),
            tenants: Vec::new(),
            masks: Vec::new(),
            live: BitSet::new(),
            serials: Serials::new(),
            row_revisions: Revisions::new(W::INCREMENTAL),
            slot_revisions: Revisions::new(W::INCREMENTAL && W::COMPACTABLE),
        }
    }

    /// Entities with these generations, whole blocks of them, and no components. Each is in the row
    /// that has its slot's number.
    pub(crate) fn from_generations(generations: &[u32]) -> Self {
        let mut entities = Self::new();
        entities.grow(generations.len() / BLOCK);
        if W::COMPACTABLE {
            let places = generations.iter().zip(0..);
            entities.places.extend(places.map(|(&generation, row)| Place { generation, row }));
            entities.slot_revisions.grow(generations.len() / BLOCK);
            entities.tenants.iter_mut().zip(0..).for_each(|(tenant, slot)| *tenant = slot);
        } else {
            entities.generations.copy_from_slice(generations);
        }
        for (block, generations) in generations.chunks_exact(BLOCK).enumerate() {
            let odd = generations.iter().rfold(0, |bits, &next| bits << 1 | u64::from(next & 1));
            if odd != 0 {
                entities.publish(block, odd);
            }
        }
        entities
    }

    #[inline]
    pub(crate) fn directory(&self) -> Directory<'_> {
        if W::COMPACTABLE {
            Directory::Compactable { places: &self.places, tenants: &self.tenants }
        } else {
            Directory::Fixed { generations: &self.generations }
        }
    }

    #[inline]
    pub(crate) fn live(&self) -> &BitSet {
        &self.live
    }

    /// `None` if the entity is dead.
    #[inline]
    pub(crate) fn row(&self, entity: Entity) -> Option<Row> {
        self.directory().row(entity)
    }

    #[inline]
    pub(crate) fn contains(&self, entity: Entity) -> bool {
        self.row(entity).is_some()
    }

    /// The entity in a live row.
    #[inline]
    pub(crate) fn at(&self, row: Row) -> Entity {
        self.directory().at(row)
    }

    /// The slot's tenant or, if it is vacant, its next tenant.
    #[inline]
    pub(crate) fn in_slot(&self, slot: usize) -> Entity {
        self.directory().in_slot(slot)
    }

    #[inline]
    pub(crate) fn mask(&self, entity: Entity) -> Option<W::Bits> {
        self.row(entity).map(|row| self.mask_at(row))
    }

    #[inline]
    pub(crate) fn mask_at(&self, row: Row) -> W::Bits {
        self.masks[row.0]
    }

    #[inline]
    pub(crate) fn masks_mut(&mut self) -> &mut [W::Bits] {
        &mut self.masks
    }

    /// The row in `other` of the very spawn that is `entity` here. The world has local components.
    pub(crate) fn same_spawn_in(&self, other: &Self, entity: Entity) -> Option<Row> {
        other.row(entity).filter(|_| self.serials.agree(&other.serials, entity.slot()))
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        if W::COMPACTABLE {
            reserve_total(&mut self.places, blocks * BLOCK);
            reserve_total(&mut self.tenants, blocks * BLOCK);
        } else {
            reserve_total(&mut self.generations, blocks * BLOCK);
        }
        if Roles::<W>::HAS_LOCAL {
            self.serials.reserve(blocks * BLOCK);
        }
        reserve_total(&mut self.masks, blocks * BLOCK);
        self.live.reserve(blocks);
        self.row_revisions.reserve(blocks);
        self.slot_revisions.reserve(blocks);
    }

    /// Makes the rows of `block` usable.
    #[inline]
    pub(crate) fn cover(&mut self, block: usize) {
        if block * BLOCK >= self.masks.len() {
            self.grow(block + 1);
        }
    }

    #[cold]
    fn grow(&mut self, blocks: usize) {
        self.live.grow(blocks);
        self.row_revisions.grow(blocks);
        self.masks.resize(blocks * BLOCK, W::Bits::NONE);
        let by_row = if W::COMPACTABLE { &mut self.tenants } else { &mut self.generations };
        by_row.resize(blocks * BLOCK, 0);
    }

    #[inline]
    fn generation_mut(&mut self, slot: usize) -> &mut u32 {
        if W::COMPACTABLE {
            return &mut self.place_mut(slot).generation;
        }
        self.revise_rows(slot / BLOCK);
        &mut self.generations[slot]
    }

    #[inline]
    fn place_mut(&mut self, slot: usize) -> &mut Place {
        if W::INCREMENTAL {
            self.slot_revisions.erase(slot / BLOCK);
        }
        if slot < self.places.len() { &mut self.places[slot] } else { self.grow_places(slot) }
    }

    #[cold]
    fn grow_places(&mut self, slot: usize) -> &mut Place {
        self.places.resize((slot + 1).next_multiple_of(BLOCK), Place::default());
        self.slot_revisions.grow(slot / BLOCK + 1);
        &mut self.places[slot]
    }

    /// Gives a vacant slot a tenant, in a covered row.
    #[inline]
    fn seat(&mut self, slot: usize, row: Row) -> Entity {
        let generation = if W::COMPACTABLE {
            let tenant = &mut self.tenants[row.0];
            prefetch(tenant);
            *tenant = slot as u32;
            let place = self.place_mut(slot);
            place.row = row.0 as u32;
            &mut place.generation
        } else {
            self.generation_mut(slot)
        };
        *generation |= 1;
        Entity::new(slot, *generation)
    }

    /// Makes an entity in a vacant slot and a free row.
    #[inline(always)]
    pub(crate) fn occupy(&mut self, slot: usize, row: Row, mask: W::Bits) -> Entity {
        let place =
            if row.0 < self.masks.len() { &mut self.masks[row.0] } else { self.grow_to(row) };
        prefetch(place);
        *place = mask;
        let entity = self.seat(slot, row);
        self.publish(row.block(), row.bit());
        entity
    }

    /// Covers a row, and returns its mask.
    #[cold]
    fn grow_to(&mut self, row: Row) -> &mut W::Bits {
        self.grow(row.block() + 1);
        &mut self.masks[row.0]
    }

    /// The first part of `occupy`, for rows of one covered block, each given by its offset there.
    #[inline(always)]
    pub(crate) fn admitter(&mut self, block: usize, mask: W::Bits) -> impl FnMut(usize) {
        let mut generations =
            (!W::COMPACTABLE).then(|| &mut self.generations.as_chunks_mut::<BLOCK>().0[block]);
        let masks = &mut self.masks.as_chunks_mut::<BLOCK>().0[block];
        #[inline]
        move |offset| {
            if let Some(generations) = &mut generations {
                generations[offset % BLOCK] |= 1;
            }
            prefetch(&masks[offset % BLOCK]);
            masks[offset % BLOCK] = mask;
        }
    }

    /// Admits the first `count` rows of a block. `ahead` more blocks are expected.
    #[inline(always)]
    pub(crate) fn admit_first(&mut self, block: usize, count: usize, mask: W::Bits, ahead: usize) {
        let start = block * BLOCK;
        if start == self.masks.len() && count == BLOCK {
            // Appending spares writing a new block twice.
            if block >= self.live.blocks() {
                self.reserve(block + 1 + ahead);
                self.live.grow(block + 1 + ahead);
            }
            self.row_revisions.grow(block + 1);
            self.masks.extend(repeat_n(mask, BLOCK));
            let by_row = if W::COMPACTABLE { &mut self.tenants } else { &mut self.generations };
            by_row.extend(repeat_n(1, BLOCK));
        } else {
            self.cover(block);
            if !W::COMPACTABLE {
                self.generations[start..start + count].iter_mut().for_each(|next| *next |= 1);
            }
            self.masks[start..start + count].fill(mask);
        }
    }

    /// In a compactable world, gives each of a block's admitted rows a slot.
    #[inline(always)]
    pub(crate) fn seat_all(&mut self, block: usize, bits: u64, allocator: &mut Allocator<W>) {
        let first = self.places.len();
        if bits == !0 && allocator.take_fresh_slots(first, BLOCK) {
            let start = (block * BLOCK) as u32;
            let place = |offset| Place { generation: 1, row: start + offset };
            self.places.extend((0..BLOCK as u32).map(place));
            self.slot_revisions.grow(first / BLOCK + 1);
            let tenants = &mut self.tenants.as_chunks_mut::<BLOCK>().0[block];
            *tenants = core::array::from_fn(|offset| (first + offset) as u32);
        } else {
            for row in rows_in(block, bits) {
                self.seat(allocator.take_lowest_slot(), row);
            }
        }
    }

    /// The last part of `occupy`, for rows of one block. `bits` is not 0.
    #[inline]
    pub(crate) fn publish(&mut self, block: usize, bits: u64) {
        self.revise_rows(block);
        self.live.add(block, bits);
        if Roles::<W>::HAS_LOCAL {
            rows_in(block, bits).for_each(|row| self.serials.issue(self.at(row).slot()));
        }
    }

    /// Kills a live handle, and returns its slot's new generation.
    #[inline]
    pub(crate) fn expire(&mut self, entity: Entity) -> u32 {
        let generation = entity.generation() + 1;
        *self.generation_mut(entity.slot()) = generation;
        generation
    }

    /// Kills the handle that a vacant slot would give next, and returns its new generation.
    pub(crate) fn skip(&mut self, slot: usize) -> u32 {
        if !W::COMPACTABLE {
            self.cover(slot / BLOCK);
        }
        self.expire(self.in_slot(slot))
    }

    /// Frees the rows of expired entities of one block.
    #[inline]
    pub(crate) fn unpublish(&mut self, block: usize, bits: u64) {
        self.revise_rows(block);
        self.live.subtract(block, bits);
    }

    #[inline]
    fn revise_rows(&self, block: usize) {
        if W::INCREMENTAL {
            self.row_revisions.erase(block);
        }
    }

    /// The revisions of who lives in each block of rows.
    #[inline]
    pub(crate) fn row_revisions(&self) -> &Revisions {
        &self.row_revisions
    }

    /// The revisions of each block of slots' generations.
    #[inline]
    pub(crate) fn slot_revisions(&self) -> &Revisions {
        if W::COMPACTABLE { &self.slot_revisions } else { &self.row_revisions }
    }

    /// How many blocks of slots have generations.
    pub(crate) fn slot_blocks(&self) -> usize {
        if W::COMPACTABLE { self.places.len() / BLOCK } else { self.blocks() }
    }

    /// How many blocks of rows the tables cover.
    pub(crate) fn blocks(&self) -> usize {
        self.masks.len() / BLOCK
    }

    /// In a compactable world, carries out the moves of every entity, in a table of `blocks` blocks.
    /// The caller then sets the masks, and brings the rows to life with `revive`.
    pub(crate) fn rearrange(
        &mut self,
        moves: &[Move],
        blocks: usize,
        scratch: &mut Vec<u32>,
        spare: Spare,
    ) {
        self.row_revisions.truncate(0);
        self.slot_revisions.erase_all();
        scratch.clear();
        scratch.resize(blocks * BLOCK, 0);
        let (tenants, places, moved) = (&self.tenants[..], &mut self.places[..], &mut scratch[..]);
        for next in moves {
            for (row, to) in next.sources().zip(next.to..) {
                let slot = tenants[row.0];
                prefetch(&places[slot as usize]);
                places[slot as usize].row = to;
                moved[to as usize] = slot;
            }
        }
        core::mem::swap(&mut self.tenants, scratch);
        spare.truncate(&mut self.masks, blocks * BLOCK);
        self.live.reset(spare);
        self.grow(blocks);
    }

    /// Marks rows as live, after `rearrange`.
    pub(crate) fn revive(&mut self, rows: Range<usize>) {
        words_of(rows).for_each(|(block, bits)| self.live.add(block, bits));
    }

    /// Copies all but the masks, for which it makes room.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let in_blocks = |run: Range<usize>| run.start * BLOCK..run.end * BLOCK;
        let (serials, their_serials) = self.serials.tables(&source.serials);
        let (by_row, their_by_row) = match W::COMPACTABLE {
            true => (&mut self.tenants, &source.tenants),
            false => (&mut self.generations, &source.generations),
        };
        let (rows, serial_slots) =
            (match_len(by_row, their_by_row), match_len(serials, their_serials));
        let mut copy_serials =
            |slots| copy_range(&mut serials[..serial_slots], their_serials, slots);
        self.row_revisions.copy_stale(&source.row_revisions, source.blocks(), |run| {
            copy_range(&mut by_row[..rows], their_by_row, in_blocks(run.clone()));
            if !W::COMPACTABLE {
                copy_serials(in_blocks(run));
            }
        });
        if W::COMPACTABLE {
            let slots = match_len(&mut self.places, &source.places);
            self.slot_revisions.copy_stale(
                &source.slot_revisions,
                source.places.len() / BLOCK,
                |run| {
                    copy_range(&mut self.places[..slots], &source.places, in_blocks(run.clone()));
                    copy_serials(in_blocks(run));
                },
            );
        }
        self.masks.resize(source.masks.len(), W::Bits::NONE);
        self.live.grow(source.live.blocks());
        self.live.copy_from(&source.live);
    }

    /// Copies the masks of some blocks of rows.
    pub(crate) fn copy_masks(&mut self, source: &Self, blocks: Range<usize>) {
        copy_range(&mut self.masks, &source.masks, blocks.start * BLOCK..blocks.end * BLOCK);
    }

    pub(crate) fn bytes(&self) -> usize {
        let by_row = bytes_of(&self.generations) + bytes_of(&self.tenants) + bytes_of(&self.masks);
        let revisions = self.row_revisions.bytes() + self.slot_revisions.bytes();
        by_row + bytes_of(&self.places) + self.live.bytes() + self.serials.bytes() + revisions
    }
}
