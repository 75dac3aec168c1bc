//! Spawning one entity, and reading and changing its components.

use super::cascade::{DeadTarget, check_targets, settle};
use super::row::Row;
use super::{Columns, Data, Storage};
use crate::kernel::declare::bundle::{Bundle, Masks, Shape, Sink, Source, assert_targets_set};
use crate::kernel::declare::layout::{Has, Layout, info};
use crate::kernel::declare::requirements::{broken_requirements, first_broken, unsupported};
use crate::kernel::declare::roles::Roles;
use crate::kernel::error::panic_full;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::unwind::finally;
use crate::{Entity, Error};

impl<W: Layout> Storage<W> {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn spawn<B: Bundle<W>>(&mut self, mut bundle: B) -> Entity {
        if self.allocator.room() == 0 {
            panic_full();
        }
        assert_targets_set::<W, B>(&mut bundle);
        let bundle = self.admit(Entity::DANGLING, bundle);
        let (slot, row) = self.allocator.take(Masks::<W, B>::mask());
        self.spawn_in(slot, row, bundle)
    }

    /// Passes on a bundle that is about to be spawned as `entity`, unless a unique value in it is taken.
    #[inline]
    #[track_caller]
    pub(crate) fn admit<B: Bundle<W>>(&mut self, entity: Entity, bundle: B) -> B {
        self.watch_backlog(1);
        if let Err(error) = self.data.check_keys(entity, &bundle) {
            self.refuse(entity, bundle);
            panic!("{error}");
        }
        bundle
    }

    /// Spawns into a slot that has been taken from the allocator.
    #[inline(always)]
    pub(crate) fn spawn_at<B: Bundle<W>>(&mut self, slot: usize, bundle: B) -> Entity {
        let row = self.allocator.take_row(slot, Masks::<W, B>::mask());
        self.spawn_in(slot, row, bundle)
    }

    #[inline(always)]
    fn spawn_in<B: Bundle<W>>(&mut self, slot: usize, row: Row, bundle: B) -> Entity {
        let entity = self.data.entities.occupy(slot, row, Masks::<W, B>::mask());
        B::Shape::put(bundle, &mut Fresh { data: &mut self.data, row });
        if Masks::<W, B>::RELATES || Masks::<W, B>::INDEXES {
            settle(self, entity);
        }
        entity
    }

    /// Brings a taken slot to life. The caller fills the columns of `mask` before any user code runs.
    #[inline(always)]
    pub(crate) fn occupy(&mut self, slot: usize, mask: W::Bits) -> (Entity, Row) {
        let row = self.allocator.take_row(slot, mask);
        (self.data.entities.occupy(slot, row, mask), row)
    }

    #[inline(always)]
    pub(crate) fn insert<B: Bundle<W>>(
        &mut self,
        entity: Entity,
        mut bundle: B,
        dead_target: DeadTarget,
    ) -> Result<(), Error> {
        let Some(row) = self.data.entities.row(entity) else {
            self.refuse(entity, bundle);
            return Err(Error::Dead(entity));
        };
        let mask = self.data.entities.mask_at(row);
        let after = mask.or(Masks::<W, B>::mask());
        if !mask.covers(Masks::<W, B>::needs()) {
            self.refuse(entity, bundle);
            return Err(first_broken::<W>(after));
        }
        if Masks::<W, B>::RELATES
            && let Err(error) = check_targets(&self.data, entity, &mut bundle, dead_target)
        {
            self.refuse(entity, bundle);
            return Err(error);
        }
        if let Err(error) = self.data.check_keys(entity, &bundle) {
            self.refuse(entity, bundle);
            return Err(error);
        }
        self.watch_backlog(1);
        self.data.entities.masks_mut()[row.0] = after;
        if Masks::<W, B>::INDEXES || Masks::<W, B>::RELATES && dead_target == DeadTarget::Settle {
            let put = |storage: &mut Self| {
                B::Shape::put(bundle, &mut Existing { data: &mut storage.data, entity, row });
            };
            finally(self, put, |storage| settle(storage, entity));
        } else {
            B::Shape::put(bundle, &mut Existing { data: &mut self.data, entity, row });
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn remove<B: Bundle<W>>(&mut self, entity: Entity) -> Result<Option<B>, Error> {
        let Some(row) = self.data.entities.row(entity) else { return Err(Error::Dead(entity)) };
        let mask = &mut self.data.entities.masks_mut()[row.0];
        if !mask.covers(Masks::<W, B>::mask()) {
            return Ok(None);
        }
        let evicted = mask.and(Masks::<W, B>::evicts());
        let after = mask.minus(Masks::<W, B>::mask()).minus(evicted);
        if mask.meets(Masks::<W, B>::needed_by()) {
            return Err(first_broken::<W>(after));
        }
        *mask = after;
        let bundle = B::Shape::take(&mut Existing { data: &mut self.data, entity, row });
        if evicted != W::Bits::NONE {
            self.data.discard(entity, row, evicted);
        }
        Ok(Some(bundle))
    }

    /// Removes and lets go of those of `components` that an entity has.
    pub(crate) fn remove_present(
        &mut self,
        entity: Entity,
        components: W::Bits,
    ) -> Result<(), Error> {
        let (row, lost) = self.unmask(entity, components)?;
        self.data.discard(entity, row, lost);
        Ok(())
    }

    /// Takes `components` out of an entity's mask, with the local ones that require them. The caller
    /// empties the returned columns of the returned row.
    pub(crate) fn unmask(
        &mut self,
        entity: Entity,
        components: W::Bits,
    ) -> Result<(Row, W::Bits), Error> {
        let Some(row) = self.data.entities.row(entity) else { return Err(Error::Dead(entity)) };
        let (mask, local) = (self.data.entities.mask_at(row), Roles::<W>::local());
        if !mask.meets(components) {
            return Ok((row, W::Bits::NONE));
        }
        let left = mask.minus(components);
        let after = left.minus(unsupported::<W>(left.and(local), left.minus(local)));
        broken_requirements::<W>(after).next().map_or(Ok(()), Err)?;
        self.data.entities.masks_mut()[row.0] = after;
        Ok((row, mask.minus(after)))
    }

    /// Drops a bundle that `entity` will not have, except for the values that are to be reclaimed.
    #[inline]
    pub(crate) fn refuse<B: Bundle<W>>(&mut self, entity: Entity, bundle: B) {
        if Masks::<W, B>::RECLAIMS {
            B::Shape::put(bundle, &mut Refused { columns: &mut self.data.columns, entity });
        }
    }

    #[inline]
    pub(crate) fn get<T>(&self, entity: Entity) -> Option<&T>
    where
        W: Has<T>,
    {
        self.data.columns.of::<T>().get(self.data.entities.row(entity)?)
    }

    #[inline]
    pub(crate) fn get_mut<T>(&mut self, entity: Entity) -> Option<&mut T>
    where
        W: Has<T>,
    {
        let row = self.data.entities.row(entity)?;
        self.data.columns.of::<T>().get(row)?;
        self.data.changed::<T>(row);
        self.data.columns.block_mut::<T>(row.block()).get_mut(row)
    }
}

/// A live row that has no values yet.
pub(crate) struct Fresh<'a, W: Layout> {
    pub(crate) data: &'a mut Data<W>,
    pub(crate) row: Row,
}

impl<W: Layout> Sink<W> for Fresh<'_, W> {
    #[inline(always)]
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>,
    {
        self.data.columns.block_mut::<T>(self.row.block()).put(self.row, value);
        self.data.gained::<T>(self.row.block(), self.row.bit());
        None
    }
}

/// A live entity.
pub(crate) struct Existing<'a, W: Layout> {
    pub(crate) data: &'a mut Data<W>,
    pub(crate) entity: Entity,
    pub(crate) row: Row,
}

impl<W: Layout> Sink<W> for Existing<'_, W> {
    #[inline(always)]
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>,
    {
        let Some(current) = self.data.columns.unrevised::<T>().get_mut(self.row) else {
            return Fresh { data: self.data, row: self.row }.put(value);
        };
        let old = core::mem::replace(current, value);
        self.data.columns.revise(<W as Has<T>>::INDEX, self.row.block());
        self.data.changed::<T>(self.row);
        Refused { columns: &mut self.data.columns, entity: self.entity }.put(old)
    }
}

impl<W: Layout> Source<W> for Existing<'_, W> {
    #[inline]
    fn take<T: 'static>(&mut self) -> T
    where
        W: Has<T>,
    {
        self.data.lost(const { info::<W, T>() }, self.entity, self.row);
        let value = self.data.columns.block_mut::<T>(self.row.block()).take(self.row);
        value.expect("an entity's mask agrees with the columns")
    }
}

/// Keeps the values that are to be reclaimed, and hands the others back to be dropped.
pub(crate) struct Refused<'a, W: Layout> {
    pub(crate) columns: &'a mut Columns<W>,
    pub(crate) entity: Entity,
}

impl<W: Layout> Sink<W> for Refused<'_, W> {
    #[inline(always)]
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>,
    {
        if const { !info::<W, T>().is_reclaimed() } {
            return Some(value);
        }
        self.columns.waiting_mut::<T>().push_back((self.entity, value));
        None
    }
}
