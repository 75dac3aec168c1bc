//! Ending entities. The bookkeeping comes first, so a `Drop` that panics finds it done.

use super::cascade::{cascade, first_source};
use super::directory::RETIRED;
use super::row::{Row, rows_in};
use super::walk::Matcher;
use super::{Data, Storage};
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::Roles;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::dispatch;
use crate::kernel::support::unwind::{finally, for_each_despite_panic};
use crate::{Entity, Error};

impl<W: Layout> Storage<W> {
    #[inline(always)]
    pub(crate) fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        let Some(row) = self.data.entities.row(entity) else { return Err(Error::Dead(entity)) };
        if self.is_target(entity) {
            cascade(self, entity);
        } else {
            self.end(entity, row);
        }
        Ok(())
    }

    #[inline(always)]
    fn is_target(&self, entity: Entity) -> bool {
        Roles::<W>::HAS_RELATIONS && first_source(&self.data, entity.slot()).is_some()
    }

    /// Ends a live entity that no relation names.
    #[inline(always)]
    pub(super) fn end(&mut self, entity: Entity, row: Row) {
        let mask = self.data.entities.mask_at(row);
        self.vacate(entity, row);
        let plain = mask.minus(Roles::<W>::demanding());
        self.data.columns.forget(plain, row.block(), row.bit());
        if plain != mask {
            self.data.discard(entity, row, mask.minus(plain));
        }
    }

    #[inline(always)]
    fn vacate(&mut self, entity: Entity, row: Row) {
        let generation = self.data.entities.expire(entity);
        self.data.entities.unpublish(row.block(), row.bit());
        self.allocator.release(entity.slot(), row, generation);
    }

    /// Handles die one by one, and their bits are cleared at the end, a word at a time. No user code
    /// can look at the world in between.
    #[inline]
    pub(crate) fn despawn_batch(&mut self, entities: impl Iterator<Item = Entity>) -> usize {
        self.despawned.resize(self.allocator.blocks.count());
        dispatch::tuned(
            &mut *self,
            entities,
            (),
            #[inline(always)]
            |storage, entities, ()| {
                finally(
                    storage,
                    #[inline(always)]
                    |storage| storage.expire_each(entities),
                    Self::clear_despawned,
                )
            },
        )
    }

    #[inline(always)]
    fn expire_each(&mut self, entities: impl Iterator<Item = Entity>) -> usize {
        let mut ended = 0;
        for entity in entities {
            let Some(row) = self.data.entities.row(entity) else { continue };
            let mask = self.data.entities.mask_at(row);
            ended += 1;
            if mask.meets(Roles::<W>::demanding())
                || entity.generation() + 1 == RETIRED
                || self.is_target(entity)
            {
                _ = self.despawn(entity);
            } else {
                let generation = self.data.entities.expire(entity);
                self.allocator.release_slot(entity.slot(), generation);
                self.despawned.add(row, mask);
            }
        }
        ended
    }

    #[inline(always)]
    fn clear_despawned(&mut self) {
        self.despawned.drain(
            #[inline(always)]
            |block, bits, components| {
                self.data.entities.unpublish(block, bits);
                self.allocator.blocks.release(block, bits, bits.count_ones() as usize);
                self.data.columns.forget(components, block, bits);
            },
        );
    }

    /// Goes by the columns' own bits and not by masks, so it also clears up after a failed restore.
    pub(crate) fn despawn_all(&mut self) {
        let data = &mut self.data;
        data.links.iter_mut().for_each(|links| links.clear());
        data.indexes.clear();
        // These need the handles, which are about to die, and run no user code.
        for info in W::COMPONENTS.iter().filter(|info| info.is_tracked() || info.is_reclaimed()) {
            for block in 0..data.columns.header(info.index()).present().blocks() {
                for row in rows_in(block, data.columns.header(info.index()).present().word(block)) {
                    let entity = data.entities.at(row);
                    data.lost(info, entity, row);
                    if info.is_reclaimed() {
                        data.columns.discard(info.index(), entity, row);
                    }
                }
            }
        }
        for block in 0..self.allocator.blocks.count() {
            for row in rows_in(block, self.data.entities.live().word(block)) {
                self.vacate(self.data.entities.at(row), row);
            }
        }
        let columns = &mut self.data.columns;
        for_each_despite_panic(W::COMPONENTS.iter(), |info| {
            let index = info.index();
            if !info.needs_drop {
                return columns.header_mut(index).forget_all();
            }
            for_each_despite_panic(0..columns.header(index).present().blocks(), |block| {
                let rows = rows_in(block, columns.header(index).present().word(block));
                for_each_despite_panic(rows, |row| columns.discard(index, Entity::DANGLING, row));
            });
        });
    }

    /// Frees the slots that commands took but never filled. Their handles are dead for good.
    pub(crate) fn release_reserved(&mut self) {
        for slot in 0..self.allocator.slots() {
            let generation = self.data.entities.directory().generation(slot);
            if generation.is_multiple_of(2)
                && generation != RETIRED
                && !self.allocator.is_free(slot)
            {
                self.abandon(slot);
            }
        }
    }

    /// Frees a slot that was taken but never filled. Its handle is dead for good.
    pub(crate) fn abandon(&mut self, slot: usize) {
        let generation = self.data.entities.skip(slot);
        self.allocator.give_back(slot, generation);
    }
}

impl<W: Layout> Data<W> {
    /// Lets go of a row's `components`, which its mask no longer has.
    #[inline]
    pub(crate) fn discard(&mut self, entity: Entity, row: Row, components: W::Bits) {
        for_each_despite_panic(components.ones(), |index| {
            self.lost(&W::COMPONENTS[index], entity, row);
            self.columns.discard(index, entity, row);
        });
    }
}
