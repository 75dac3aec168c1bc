//! Ending entities. The bookkeeping comes first, so a `Drop` that panics finds it done.

use super::Storage;
use super::bitset::{BLOCK, bit, slots_in};
use super::entities::RETIRED;
use super::walk::Matcher;
use crate::declare::info::{Kind, components_of_kind};
use crate::declare::layout::Layout;
use crate::mask::bits::Bits;
use crate::support::dispatch;
use crate::support::unwind::{finally, for_each_despite_panic};
use crate::{Entity, Error};

impl<W: Layout> Storage<W> {
    #[inline(always)]
    pub(crate) fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        let mask = *self.data.entities.mask_mut(entity)?;
        self.vacate(entity);
        let plain = mask.minus(Self::demanding());
        self.data.columns.forget(plain, entity.slot() / BLOCK, bit(entity.slot()));
        if plain != mask {
            self.discard(entity, mask.minus(plain));
        }
        Ok(())
    }

    /// The components that take more than clearing a bit.
    #[inline(always)]
    fn demanding() -> W::Bits {
        W::Bits::of(&const { components_of_kind(W::COMPONENTS, Kind::DroppedOrTracked) })
    }

    /// Handles die one by one, and their bits are cleared at the end, a word at a time. No user code
    /// can look at the world in between.
    #[inline]
    pub(crate) fn despawn_batch(&mut self, entities: impl Iterator<Item = Entity>) -> usize {
        let before = self.allocator.len();
        self.doomed.resize(self.allocator.blocks());
        dispatch::tuned(
            &mut *self,
            entities,
            (),
            #[inline(always)]
            |storage, entities, ()| {
                finally(
                    storage,
                    #[inline(always)]
                    |storage| storage.doom(entities),
                    Self::clear_doomed,
                );
            },
        );
        before - self.allocator.len()
    }

    #[inline(always)]
    fn doom(&mut self, entities: impl Iterator<Item = Entity>) {
        for entity in entities {
            let Some(mask) = self.data.entities.mask(entity) else { continue };
            if mask.meets(Self::demanding()) || entity.generation() + 1 == RETIRED {
                _ = self.despawn(entity);
            } else {
                self.data.entities.expire(entity);
                self.doomed.add(entity.slot(), mask);
            }
        }
    }

    #[inline(always)]
    fn clear_doomed(&mut self) {
        self.doomed.drain(
            #[inline(always)]
            |block, bits, components| {
                self.data.entities.unpublish(block, bits);
                self.allocator.release_in(block, bits);
                self.data.columns.forget(components, block, bits);
            },
        );
    }

    #[inline(always)]
    fn vacate(&mut self, entity: Entity) {
        let generation = self.data.entities.vacate(entity);
        self.allocator.release(entity.slot(), generation);
    }

    fn discard(&mut self, entity: Entity, components: W::Bits) {
        let columns = &mut self.data.columns;
        for_each_despite_panic(indices(components), |index| {
            if let Some(changes) = columns.header_mut(index).changes_mut() {
                changes.note_removed(entity);
            }
            columns.discard(index, entity.slot());
        });
    }

    /// Goes by the columns' own bits and not by masks, so it also clears up after a failed restore.
    pub(crate) fn despawn_all(&mut self) {
        for info in W::COMPONENTS.iter().filter(|info| info.is_tracked()) {
            let header = self.data.columns.header_mut(info.index());
            for block in 0..header.present().blocks() {
                for slot in slots_in(block, header.present().word(block)) {
                    if let Some(changes) = header.changes_mut() {
                        changes.note_removed(self.data.entities.at(slot));
                    }
                }
            }
        }
        for block in 0..self.allocator.blocks() {
            for slot in slots_in(block, self.data.entities.live().word(block)) {
                self.vacate(self.data.entities.at(slot));
            }
        }
        let columns = &mut self.data.columns;
        for_each_despite_panic(W::COMPONENTS.iter(), |info| {
            let index = info.index();
            if info.drop.is_none() {
                return columns.header_mut(index).forget_all();
            }
            for_each_despite_panic(0..columns.header(index).present().blocks(), |block| {
                let slots = slots_in(block, columns.header(index).present().word(block));
                for_each_despite_panic(slots, |slot| columns.discard(index, slot));
            });
        });
    }

    /// Frees the slots that commands took but never filled. Their handles are dead for good.
    pub(crate) fn release_reserved(&mut self) {
        for block in 0..self.allocator.blocks() {
            self.data.entities.cover(block);
            let unfilled = !self.allocator.free_in(block) & !self.data.entities.live().word(block);
            for slot in slots_in(block, unfilled) {
                if self.data.entities.generations()[slot] != RETIRED {
                    let entity = self.data.entities.occupy(slot, W::Bits::NONE);
                    self.vacate(entity);
                }
            }
        }
    }
}

/// The components in a mask, read from its raw lanes.
#[inline(always)]
fn indices<M: Bits>(mask: M) -> impl Iterator<Item = usize> {
    let (mut lane, mut bits) = (0, mask.lane(0));
    core::iter::from_fn(move || {
        while bits == 0 {
            if lane + 1 >= M::LANES {
                return None;
            }
            lane += 1;
            bits = mask.lane(lane);
        }
        let index = lane * 32 + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(index)
    })
}
