//! Which entities are alive, and which components each has.

use super::bitset::{BLOCK, BitSet, bit, reserve_total};
use crate::mask::bits::Bits;
use crate::{Entity, Error};
use alloc::vec::Vec;
use core::iter::repeat_n;

/// The generation of a slot that has had its last tenant.
pub(crate) const RETIRED: u32 = u32::MAX - 1;

/// Whether `entity` is alive, given every slot's generation.
#[inline(always)]
pub(crate) fn is_alive(generations: &[u32], entity: Entity) -> bool {
    entity.slot() < generations.len() && generations[entity.slot()] == entity.generation()
}

/// The handle of the slot's tenant or, if it is vacant, of its next tenant.
#[inline(always)]
pub(crate) fn handle(generations: &[u32], slot: usize) -> Entity {
    Entity::new(slot, if slot < generations.len() { generations[slot] } else { 0 })
}

/// A generation and a mask for each slot of whole blocks.
pub(crate) struct Entities<M> {
    /// Odd while the slot has a tenant, even while it is vacant.
    generations: Vec<u32>,
    /// Meaningful only while the slot has a tenant.
    masks: Vec<M>,
    live: BitSet,
}

impl<M: Bits> Entities<M> {
    pub(crate) const fn new() -> Self {
        Self { generations: Vec::new(), masks: Vec::new(), live: BitSet::new() }
    }

    /// Entities with these generations, whole blocks of them, and no components.
    #[cfg(feature = "serde")]
    pub(crate) fn from_generations(generations: Vec<u32>) -> Self {
        let mut live = BitSet::new();
        live.grow(generations.len() / BLOCK);
        for (block, generations) in generations.chunks_exact(BLOCK).enumerate() {
            let odd = generations.iter().rfold(0, |bits, &next| bits << 1 | u64::from(next & 1));
            if odd != 0 {
                live.add(block, odd);
            }
        }
        Self { masks: alloc::vec![M::NONE; generations.len()], generations, live }
    }

    #[inline(always)]
    pub(crate) fn generations(&self) -> &[u32] {
        &self.generations
    }

    #[inline(always)]
    pub(crate) fn live(&self) -> &BitSet {
        &self.live
    }

    #[inline(always)]
    pub(crate) fn contains(&self, entity: Entity) -> bool {
        is_alive(&self.generations, entity)
    }

    #[inline(always)]
    pub(crate) fn at(&self, slot: usize) -> Entity {
        handle(&self.generations, slot)
    }

    #[inline(always)]
    pub(crate) fn mask(&self, entity: Entity) -> Option<M> {
        self.contains(entity).then(|| self.masks[entity.slot()])
    }

    #[inline(always)]
    pub(crate) fn mask_mut(&mut self, entity: Entity) -> Result<&mut M, Error> {
        if self.contains(entity) {
            Ok(&mut self.masks[entity.slot()])
        } else {
            Err(Error::Dead(entity))
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn masks_mut(&mut self) -> &mut [M] {
        &mut self.masks
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.generations, blocks * BLOCK);
        reserve_total(&mut self.masks, blocks * BLOCK);
        self.live.reserve(blocks);
    }

    /// Makes the slots of `block` usable.
    #[inline(always)]
    pub(crate) fn cover(&mut self, block: usize) {
        if block * BLOCK >= self.generations.len() {
            self.grow(block + 1);
        }
    }

    #[cold]
    fn grow(&mut self, blocks: usize) {
        self.live.grow(blocks);
        self.masks.resize(blocks * BLOCK, M::NONE);
        self.generations.resize(blocks * BLOCK, 0);
    }

    /// Gives a vacant slot a tenant.
    #[inline(always)]
    pub(crate) fn occupy(&mut self, slot: usize, mask: M) -> Entity {
        if slot >= self.generations.len() {
            self.grow(slot / BLOCK + 1);
        }
        let generation = &mut self.generations[slot];
        *generation |= 1;
        let entity = Entity::new(slot, *generation);
        self.masks[slot] = mask;
        self.publish(slot / BLOCK, bit(slot));
        entity
    }

    /// The first half of `occupy`, for slots of one covered block, each given by its offset there.
    #[inline(always)]
    pub(crate) fn admitter(&mut self, block: usize, mask: M) -> impl FnMut(usize) {
        let generations = &mut self.generations.as_chunks_mut::<BLOCK>().0[block];
        let masks = &mut self.masks.as_chunks_mut::<BLOCK>().0[block];
        #[inline(always)]
        move |offset| {
            generations[offset % BLOCK] |= 1;
            masks[offset % BLOCK] = mask;
        }
    }

    /// Admits the first `count` slots of a block. `ahead` more blocks are expected.
    #[inline(always)]
    pub(crate) fn admit_first(&mut self, block: usize, count: usize, mask: M, ahead: usize) {
        let start = block * BLOCK;
        if start == self.generations.len() && count == BLOCK {
            // Appending spares writing a new block twice.
            if block >= self.live.blocks() {
                self.reserve(block + 1 + ahead);
                self.live.grow(block + 1 + ahead);
            }
            self.masks.extend(repeat_n(mask, BLOCK));
            self.generations.extend(repeat_n(1, BLOCK));
        } else {
            self.cover(block);
            self.generations[start..start + count].iter_mut().for_each(|next| *next |= 1);
            self.masks[start..start + count].fill(mask);
        }
    }

    /// The second half of `occupy`, for admitted slots of one block. `bits` is not 0.
    #[inline(always)]
    pub(crate) fn publish(&mut self, block: usize, bits: u64) {
        self.live.add(block, bits);
    }

    /// Ends a live entity, and returns its slot's new generation.
    #[inline(always)]
    pub(crate) fn vacate(&mut self, entity: Entity) -> u32 {
        let generation = self.expire(entity);
        self.unpublish(entity.slot() / BLOCK, bit(entity.slot()));
        generation
    }

    /// The first half of `vacate`, which kills the handle.
    #[inline(always)]
    pub(crate) fn expire(&mut self, entity: Entity) -> u32 {
        let generation = entity.generation() + 1;
        self.generations[entity.slot()] = generation;
        generation
    }

    /// The second half of `vacate`, for expired slots of one block.
    #[inline(always)]
    pub(crate) fn unpublish(&mut self, block: usize, bits: u64) {
        self.live.subtract(block, bits);
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.generations.clone_from(&source.generations);
        self.masks.clone_from(&source.masks);
        self.live.grow(source.live.blocks());
        self.live.copy_from(&source.live);
    }
}
