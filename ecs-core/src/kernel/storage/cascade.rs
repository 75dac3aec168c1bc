//! Keeping every relation's target alive: checks before a change, and what follows a target's death.

use super::{Data, Storage};
use crate::kernel::declare::bundle::{Bundle, Shape};
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::Roles;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::unwind::repair_on_panic;
use crate::{Entity, Error};

/// What an insert does if a relation's target is dead.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DeadTarget {
    Refuse,
    /// Acts as if the target had died just afterwards.
    Settle,
}

impl<W: Layout> Data<W> {
    /// Checks the relations of a bundle that the live `entity` is to get.
    #[inline]
    pub(super) fn check_targets<B: Bundle<W>>(
        &self,
        entity: Entity,
        bundle: &mut B,
        dead_target: DeadTarget,
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        B::Shape::each_target(bundle, &mut |index, &mut target| {
            outcome = self.check_target(entity, index, target, dead_target).and(outcome);
        });
        outcome
    }

    /// Checks one relation, which is component number `index`.
    #[inline]
    pub(crate) fn check_target(
        &self,
        entity: Entity,
        index: usize,
        target: Entity,
        dead_target: DeadTarget,
    ) -> Result<(), Error> {
        let info = &W::COMPONENTS[index];
        let relation = info.name();
        if self.entities.contains(target) {
            let (links, slot) = (self.links(index), entity.slot());
            // Keeping its parent closes no cycle, and the search would cost a chain's length.
            if info.cascades()
                && links.parent(slot) != Some(target.slot())
                && links.is_within(target.slot(), slot)
            {
                return Err(Error::Cycle { entity, relation, target });
            }
        } else if info.is_unset(target) {
            return Err(Error::UnsetTarget { entity, relation });
        } else if dead_target == DeadTarget::Refuse {
            return Err(Error::DeadTarget { entity, relation, target });
        }
        Ok(())
    }

    /// The first entity that names `slot`, with the relation by which it does.
    #[inline]
    pub(super) fn first_source(&self, slot: usize) -> Option<(usize, usize)> {
        let mut relations = W::RELATIONS.iter().zip(&self.links);
        relations.find_map(|(&index, links)| Some((links.first_child(slot)?, index)))
    }

    /// Takes one component, which nothing requires, off a live entity.
    fn strip(&mut self, slot: usize, index: usize) {
        let directory = self.entities.directory();
        let (entity, row) = (directory.in_slot(slot), directory.row_of_slot(slot));
        let component = W::Bits::NONE.with(index);
        let mask = &mut self.entities.masks_mut()[row.0];
        *mask = mask.minus(component);
        self.discard(entity, row, component);
    }
}

impl<W: Layout> Storage<W> {
    /// Finishes with an entity that has been given values. It acts on each relation with a dead target
    /// as if that had just died, and files what is indexed.
    #[inline]
    pub(crate) fn settle(&mut self, entity: Entity) {
        if Roles::<W>::HAS_RELATIONS && self.unlinked(entity).is_some() {
            let settle = |storage: &mut Self| storage.settle_unlinked(entity);
            return repair_on_panic(self, settle, settle);
        }
        self.data.file(entity);
    }

    #[inline]
    fn unlinked(&self, entity: Entity) -> Option<usize> {
        let mask = self.data.entities.mask(entity)?;
        let mut relations = W::RELATIONS.iter().zip(&self.data.links);
        relations.find_map(|(&index, links)| {
            (mask.get(index) && links.parent(entity.slot()).is_none()).then_some(index)
        })
    }

    #[cold]
    fn settle_unlinked(&mut self, entity: Entity) {
        while let Some(index) = self.unlinked(entity) {
            if W::COMPONENTS[index].cascades() {
                _ = self.despawn(entity);
            } else {
                self.data.strip(entity.slot(), index);
            }
        }
        self.data.file(entity);
    }

    /// Ends a live entity that is some relation's target, and everything that dies with it.
    pub(super) fn cascade(&mut self, entity: Entity) {
        self.descend_to(entity.slot());
        repair_on_panic(self, Self::end_path, Self::end_path);
    }

    /// An entity leaves all its parents at once, so that no other path leads to it again.
    #[inline]
    fn descend_to(&mut self, slot: usize) {
        self.data.links.iter_mut().for_each(|links| links.unlink(slot));
        self.cascade_path.push(slot as u32);
    }

    /// Each step leaves `cascade_path` up to date, so the work can go on after a `Drop` has panicked.
    fn end_path(&mut self) {
        while let Some(&slot) = self.cascade_path.last() {
            let slot = match self.data.first_source(slot as usize) {
                Some((source, index)) if !W::COMPONENTS[index].cascades() => {
                    self.data.strip(source, index);
                    continue;
                }
                Some((source, _)) if self.data.first_source(source).is_some() => {
                    self.descend_to(source);
                    continue;
                }
                Some((leaf, _)) => leaf,
                None => {
                    self.cascade_path.pop();
                    slot as usize
                }
            };
            let directory = self.data.entities.directory();
            self.end(directory.in_slot(slot), directory.row_of_slot(slot));
        }
    }
}
