//! What follows when an entity gains or loses a component, or a value is overwritten.
//!
//! Every such change ends here. The conditions are constants, so a component pays only for what it
//! declares.

use super::Data;
use super::links::Links;
use super::row::{Row, rows_in};
use crate::Entity;
use crate::kernel::declare::info::ComponentInfo;
use crate::kernel::declare::layout::{Has, Layout, info};
use crate::kernel::declare::roles::Roles;

impl<W: Layout> Data<W> {
    /// The live rows `bits` of a block have just been given a `T`.
    #[inline(always)]
    pub(crate) fn gained<T>(&mut self, block: usize, bits: u64)
    where
        W: Has<T>,
    {
        if const { info::<W, T>().is_tracked() }
            && let Some(changes) = self.columns.of_mut::<T>().changes_mut()
        {
            changes.note_added(block, bits);
        }
        if const { info::<W, T>().is_relation() } {
            rows_in(block, bits).for_each(|row| self.relink::<T>(row));
        }
    }

    /// The `T` in a row has just been overwritten, or is about to be lent mutably.
    #[inline(always)]
    pub(crate) fn changed<T>(&mut self, row: Row)
    where
        W: Has<T>,
    {
        if const { info::<W, T>().is_tracked() }
            && let Some(changes) = self.columns.of_mut::<T>().changes_mut()
        {
            changes.note_changed(row.block(), row.bit());
        }
        if const { info::<W, T>().is_relation() } {
            self.relink::<T>(row);
        }
    }

    /// The entity in a row is losing a component.
    #[inline(always)]
    pub(crate) fn lost(&mut self, info: &ComponentInfo, entity: Entity, row: Row) {
        if Roles::<W>::HAS_TRACKED
            && info.is_tracked()
            && let Some(changes) = self.columns.header_mut(info.index()).changes_mut()
        {
            changes.note_removed(entity, row);
        }
        if Roles::<W>::HAS_RELATIONS && info.is_relation() {
            self.links_mut(info.index()).unlink(entity.slot());
        }
    }

    /// Files a row's entity under the target that its relation now names. With a dead target it is
    /// left unlinked, for `Storage::settle` to find.
    #[inline]
    pub(crate) fn relink<T>(&mut self, row: Row)
    where
        W: Has<T>,
    {
        let Some(&mut target) = self.columns.of_mut::<T>().get_mut(row).and_then(W::__target)
        else {
            return;
        };
        let (info, source) = (const { info::<W, T>() }, self.entities.at(row));
        // A guessed handle can make a spawn name itself.
        let alive = self.entities.contains(target) && !(info.cascades() && target == source);
        let links = self.links_mut(info.index());
        if !alive || links.parent(source.slot()) != Some(target.slot()) {
            links.unlink(source.slot());
            if alive {
                links.link(source.slot(), target.slot());
            }
        }
    }

    /// The index of the relation that is component number `index`.
    #[inline(always)]
    pub(crate) fn links(&self, index: usize) -> &Links {
        &self.links[place_among_relations::<W>(index)]
    }

    #[inline(always)]
    pub(crate) fn links_mut(&mut self, index: usize) -> &mut Links {
        &mut self.links[place_among_relations::<W>(index)]
    }
}

#[inline(always)]
fn place_among_relations<W: Layout>(index: usize) -> usize {
    let place = W::RELATIONS.iter().position(|&relation| relation == index);
    place.expect("the component is not declared `#[relation]`")
}
