//! Cloning a world, and restoring one from a clone.

use super::row::{Row, rows_in};
use super::walk::Matcher;
use super::{Columns, Data, Storage};
use crate::kernel::declare::layout::{Has, HasResource, Layout};
use crate::kernel::declare::requirements::unsupported;
use crate::kernel::declare::roles::Roles;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::memory::Spare;
use crate::kernel::support::unwind::repair_on_panic;

/// A world that derives `Clone`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that derives `Clone`",
    note = "put `#[derive(Clone)]` on the struct in `define_world!`"
)]
pub trait Cloneable: Layout {
    #[doc(hidden)]
    fn __clone_resources(resources: &Self::Resources) -> Self::Resources;
    /// Leaves out what is `#[local]`.
    #[doc(hidden)]
    fn __each_clone<V: EachClone<Self>>(visitor: &mut V);
}

/// Work on each part of a world that can be cloned.
#[doc(hidden)]
pub trait EachClone<W> {
    fn component<T: Clone + 'static>(&mut self)
    where
        W: Has<T>;

    fn resource<T: Clone>(&mut self)
    where
        W: HasResource<T>,
    {
    }
}

#[doc(hidden)]
pub fn clone<W: Cloneable>(source: &W) -> W {
    let source = W::__storage(source);
    let mut storage = Storage::new(W::__clone_resources(&source.data.resources));
    storage.copy_entities_from(source);
    W::__wrap(storage)
}

#[doc(hidden)]
pub fn clone_from<W: Cloneable>(world: &mut W, source: &W) {
    let (storage, source) = (W::__storage_mut(world), W::__storage(source));
    W::__each_clone(&mut CopyResources(&mut storage.data, &source.data));
    repair_on_panic(
        storage,
        |storage| storage.copy_entities_from(source),
        Storage::abandon_restore,
    );
}

impl<W: Cloneable> Storage<W> {
    fn copy_entities_from(&mut self, source: &Self) {
        if let Some(bound) = source.allocator.blocks.bound()
            && self.allocator.blocks.bound() != Some(bound)
        {
            self.reserve(bound);
        }
        if Roles::<W>::HAS_LOCAL {
            self.data.evict_strangers(&source.data);
        }
        W::__each_clone(&mut CopyColumns(&mut self.data.columns, &source.data.columns));

        // No user code runs from here on.
        if Roles::<W>::HAS_LOCAL && W::COMPACTABLE {
            self.move_locals(&source.data);
        }
        self.data.entities.copy_from(&source.data.entities);
        self.allocator.copy_from(&source.allocator);
        for (ours, theirs) in self.data.links.iter_mut().zip(&source.data.links) {
            ours.copy_from(theirs);
        }
        if Roles::<W>::HAS_LOCAL {
            let local = Roles::<W>::local();
            self.data.entities.masks_mut().iter_mut().for_each(|mask| *mask = mask.minus(local));
            self.data.add_to_masks(local);
        }
    }

    /// Takes the local values to the rows that their entities have in `source`.
    fn move_locals(&mut self, source: &Data<W>) {
        let Data { entities, columns, .. } = &mut self.data;
        let to = |row| source.entities.row(entities.at(row)).unwrap_or(row);
        let moves =
            |index| columns.header(index).present().members().any(|row| to(Row(row)) != Row(row));
        if Roles::<W>::local().ones().any(moves) {
            columns.rearrange(Roles::<W>::local(), &to, &mut self.scratch.values, Spare::Keep);
        }
    }

    /// Columns from two moments make no whole entities, so none is kept, nor any record of changes.
    #[cold]
    fn abandon_restore(&mut self) {
        self.despawn_all();
        for info in W::COMPONENTS {
            if let Some(changes) = self.data.columns.header_mut(info.index()).changes_mut() {
                changes.copy_from(&Default::default());
            }
        }
    }
}

impl<W: Layout> Data<W> {
    /// Lets go of each local value whose very spawn `source` lacks, or lacks what it requires.
    fn evict_strangers(&mut self, source: &Self) {
        let local = Roles::<W>::local();
        for block in 0..self.entities.live().blocks() {
            let word = |index| self.columns.header(index).present().word(block);
            for row in rows_in(block, local.ones().fold(0, |bits, index| bits | word(index))) {
                let (entity, held) = (self.entities.at(row), self.entities.mask_at(row).and(local));
                let evicted = match self.entities.same_spawn_in(&source.entities, entity) {
                    Some(row) => unsupported::<W>(held, source.entities.mask_at(row).minus(local)),
                    None => held,
                };
                if evicted != W::Bits::NONE {
                    self.discard(entity, row, evicted);
                }
            }
        }
    }
}

struct CopyColumns<'a, W: Layout>(&'a mut Columns<W>, &'a Columns<W>);

impl<W: Layout> EachClone<W> for CopyColumns<'_, W> {
    fn component<T: Clone + 'static>(&mut self)
    where
        W: Has<T>,
    {
        self.0.of_mut::<T>().copy_from(self.1.of());
    }
}

struct CopyResources<'a, W: Layout>(&'a mut Data<W>, &'a Data<W>);

impl<W: Layout> EachClone<W> for CopyResources<'_, W> {
    #[inline(always)]
    fn component<T>(&mut self) {}

    fn resource<T: Clone>(&mut self)
    where
        W: HasResource<T>,
    {
        self.0.resource_mut::<T>().clone_from(self.1.resource());
    }
}
