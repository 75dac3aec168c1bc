//! Spawning one entity, and reading and changing its components.

use super::bitset::{BLOCK, bit};
use super::{Columns, Storage};
use crate::declare::layout::{Has, Layout, info};
use crate::error::panic_full;
use crate::mask::bits::Bits;
use crate::spawn::bundle::{Bundle, Masks, Shape, Sink, Source, block_key};
use crate::{Entity, Error};

impl<W: Layout> Storage<W> {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn spawn<B: Bundle<W>>(&mut self, bundle: B) -> Entity {
        if self.allocator.room() == 0 {
            panic_full();
        }
        let slot = self.allocator.take(block_key::<W>(Masks::<W, B>::mask()));
        self.spawn_at(slot, bundle)
    }

    /// Spawns into a slot that has been taken from the allocator.
    #[inline(always)]
    pub(crate) fn spawn_at<B: Bundle<W>>(&mut self, slot: usize, bundle: B) -> Entity {
        let entity = self.data.entities.occupy(slot, Masks::<W, B>::mask());
        B::Shape::put(bundle, &mut Fresh { columns: &mut self.data.columns, slot });
        entity
    }

    #[inline(always)]
    pub(crate) fn insert<B: Bundle<W>>(&mut self, entity: Entity, bundle: B) -> Result<(), Error> {
        let mask = self.data.entities.mask_mut(entity)?;
        let after = mask.or(Masks::<W, B>::mask());
        if !mask.covers(Masks::<W, B>::needs()) {
            return Err(first_broken::<W>(after));
        }
        *mask = after;
        B::Shape::put(bundle, &mut Existing { columns: &mut self.data.columns, entity });
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn remove<B: Bundle<W>>(&mut self, entity: Entity) -> Result<Option<B>, Error> {
        let mask = self.data.entities.mask_mut(entity)?;
        if !mask.covers(Masks::<W, B>::mask()) {
            return Ok(None);
        }
        let after = mask.minus(Masks::<W, B>::mask());
        if mask.meets(Masks::<W, B>::needed_by()) {
            return Err(first_broken::<W>(after));
        }
        *mask = after;
        Ok(Some(B::Shape::take(&mut Existing { columns: &mut self.data.columns, entity })))
    }

    #[inline(always)]
    pub(crate) fn get<T>(&self, entity: Entity) -> Option<&T>
    where
        W: Has<T>,
    {
        if !self.data.entities.contains(entity) {
            return None;
        }
        self.data.columns.of::<T>().get(entity.slot())
    }

    #[inline(always)]
    pub(crate) fn get_mut<T>(&mut self, entity: Entity) -> Option<&mut T>
    where
        W: Has<T>,
    {
        let (column, slot) = (self.data.columns.of_mut::<T>(), entity.slot());
        if !self.data.entities.contains(entity) || column.get(slot).is_none() {
            return None;
        }
        column.note(tracked::<W, T>(), |changes| changes.note_changed(slot / BLOCK, bit(slot)));
        column.get_mut(slot)
    }
}

#[inline(always)]
pub(super) fn tracked<W: Has<T>, T>() -> bool {
    const { info::<W, T>().is_tracked() }
}

/// Every `#[requires]` that an entity with this mask would break.
pub(crate) fn broken_requirements<W: Layout>(mask: W::Bits) -> impl Iterator<Item = Error> {
    mask.ones().flat_map(move |index| {
        let info = &W::COMPONENTS[index];
        let absent = info.declared.requires.iter().filter(move |(needed, _)| !mask.get(*needed));
        absent.map(|&(_, requires)| Error::Requirement { component: info.name(), requires })
    })
}

#[cold]
fn first_broken<W: Layout>(mask: W::Bits) -> Error {
    broken_requirements::<W>(mask).next().expect("the caller found a requirement broken")
}

/// The columns at a slot that has no values yet.
pub(crate) struct Fresh<'a, W: Layout> {
    pub(crate) columns: &'a mut Columns<W>,
    pub(crate) slot: usize,
}

impl<W: Layout> Sink<W> for Fresh<'_, W> {
    #[inline(always)]
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>,
    {
        let (column, slot) = (self.columns.of_mut::<T>(), self.slot);
        column.put(slot, value);
        column.note(tracked::<W, T>(), |changes| changes.note_added(slot / BLOCK, bit(slot)));
        None
    }
}

/// The columns at a live entity.
struct Existing<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    entity: Entity,
}

impl<W: Layout> Sink<W> for Existing<'_, W> {
    #[inline(always)]
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>,
    {
        let (column, slot) = (self.columns.of_mut::<T>(), self.entity.slot());
        let Some(current) = column.get_mut(slot) else {
            return Fresh { columns: self.columns, slot }.put(value);
        };
        let old = core::mem::replace(current, value);
        column.note(tracked::<W, T>(), |changes| changes.note_changed(slot / BLOCK, bit(slot)));
        Some(old)
    }
}

impl<W: Layout> Source<W> for Existing<'_, W> {
    #[inline(always)]
    fn take<T: 'static>(&mut self) -> T
    where
        W: Has<T>,
    {
        let column = self.columns.of_mut::<T>();
        column.note(tracked::<W, T>(), |changes| changes.note_removed(self.entity));
        column.take(self.entity.slot()).expect("an entity's mask agrees with the columns")
    }
}
