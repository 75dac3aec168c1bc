//! What follows when an entity gains or loses a component, or a value is overwritten.
//!
//! Every such change ends here. The conditions are constants, so a component pays only for what it
//! declares.

use super::Data;
use super::links::Links;
use super::row::{Row, rows_in};
use crate::kernel::declare::bundle::{Bundle, Masks, Shape};
use crate::kernel::declare::info::ComponentInfo;
use crate::kernel::declare::key::Key;
use crate::kernel::declare::layout::{Has, Layout, info};
use crate::kernel::declare::roles::Roles;
use crate::kernel::mask::bits::Bits;
use crate::{Entity, Error};

impl<W: Layout> Data<W> {
    /// The live rows `bits` of a block have just been given a `T`.
    #[inline]
    pub(crate) fn gained<T>(&mut self, block: usize, bits: u64)
    where
        W: Has<T>,
    {
        if const { info::<W, T>().is_tracked() }
            && let Some(changes) = self.columns.unrevised::<T>().changes_mut()
        {
            changes.note_added(block, bits);
        }
        if const { info::<W, T>().is_relation() } {
            rows_in(block, bits).for_each(|row| self.relink::<T>(row));
        }
    }

    /// The `T` in a row has just been overwritten, or is about to be lent mutably.
    #[inline]
    pub(crate) fn changed<T>(&mut self, row: Row)
    where
        W: Has<T>,
    {
        if const { info::<W, T>().is_tracked() }
            && let Some(changes) = self.columns.unrevised::<T>().changes_mut()
        {
            changes.note_changed(row.block(), row.bit());
        }
        if const { info::<W, T>().is_relation() } {
            self.relink::<T>(row);
        }
        if const { info::<W, T>().is_indexed() } {
            self.indexes.unfile(<W as Has<T>>::INDEX, self.entities.at(row).slot());
        }
    }

    /// The entity in a row is losing a component.
    #[inline]
    pub(crate) fn lost(&mut self, info: &ComponentInfo, entity: Entity, row: Row) {
        if Roles::<W>::HAS_TRACKED
            && info.is_tracked()
            && let Some(changes) = self.columns.unrevised_header(info.index()).changes_mut()
        {
            changes.note_removed(entity, row);
        }
        if Roles::<W>::HAS_RELATIONS && info.is_relation() {
            self.links_mut(info.index()).unlink(entity.slot());
        }
        if Roles::<W>::HAS_INDEXED && info.is_indexed() {
            self.indexes.unfile(info.index(), entity.slot());
        }
        if Roles::<W>::HAS_DISABLERS && Roles::<W>::HAS_TRACKED && info.disables() {
            self.lost_disabler(row);
        }
    }

    /// If the entity in a row is now enabled, reports the changes that were held back.
    fn lost_disabler(&mut self, row: Row) {
        let mask = self.entities.mask_at(row);
        if !mask.meets(W::Bits::of(&Roles::<W>::DISABLERS)) {
            for index in mask.ones() {
                if let Some(changes) = self.columns.unrevised_header(index).changes_mut() {
                    changes.note_enabled(row);
                }
            }
        }
    }

    /// Files the indexed values that a whole entity has just been given.
    #[inline]
    pub(crate) fn file(&mut self, entity: Entity) {
        if Roles::<W>::HAS_INDEXED {
            self.indexes.file((&self.entities, &self.columns), entity);
        }
    }

    /// Fails if component number `index` is unique, and an entity other than `entity` has this value.
    pub(crate) fn check_key(
        &self,
        entity: Entity,
        index: usize,
        key: &dyn Key,
    ) -> Result<(), Error> {
        let info = &W::COMPONENTS[index];
        let holder = info
            .is_unique()
            .then(|| self.indexes.holder((&self.entities, &self.columns), index, key));
        match holder.flatten() {
            Some(holder) if holder != entity => {
                Err(Error::Duplicate { component: info.name(), holder })
            }
            _ => Ok(()),
        }
    }

    /// [`check_key`](Self::check_key) for each component of a bundle that `entity` is to get.
    #[inline]
    pub(crate) fn check_keys<B: Bundle<W>>(&self, entity: Entity, bundle: &B) -> Result<(), Error> {
        let mut outcome = Ok(());
        if Masks::<W, B>::IS_UNIQUE {
            B::Shape::each_key(bundle, &mut |index, key| {
                outcome = outcome.and(self.check_key(entity, index, key))
            });
        }
        outcome
    }

    /// Files a row's entity under the target that its relation now names. With a dead target it is
    /// left unlinked, for `Storage::settle` to find.
    #[inline]
    pub(crate) fn relink<T>(&mut self, row: Row)
    where
        W: Has<T>,
    {
        let Some(&mut target) = self.columns.unrevised::<T>().get_mut(row).and_then(W::__target)
        else {
            return;
        };
        let (info, source) = (const { info::<W, T>() }, self.entities.at(row));
        // A guessed handle can make a spawn name itself.
        let alive = self.entities.contains(target) && !(info.cascades() && target == source);
        let links = self.links_mut(info.index());
        if alive { links.link(source.slot(), target.slot()) } else { links.unlink(source.slot()) }
    }

    /// The index of the relation that is component number `index`.
    #[inline]
    pub(crate) fn links(&self, index: usize) -> &Links {
        &self.links[place_among_relations::<W>(index)]
    }

    #[inline]
    pub(crate) fn links_mut(&mut self, index: usize) -> &mut Links {
        &mut self.links[place_among_relations::<W>(index)]
    }
}

#[inline]
fn place_among_relations<W: Layout>(index: usize) -> usize {
    let place = W::RELATIONS.iter().position(|&relation| relation == index);
    place.expect("the component is not declared `#[relation]`")
}
