//! Cloning a world, and restoring one from a clone.

use super::{Columns, Data, Storage};
use crate::declare::layout::{Has, HasResource, Layout};
use crate::support::unwind::repair_on_panic;

/// A world that derives `Clone`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that derives `Clone`",
    note = "put `#[derive(Clone)]` on the struct in `define_world!`"
)]
pub trait Cloneable: Layout {
    #[doc(hidden)]
    fn __clone_resources(resources: &Self::Resources) -> Self::Resources;
    /// Leaves out `#[local]` resources.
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
        if let Some(bound) = source.allocator.bound()
            && self.allocator.bound() != Some(bound)
        {
            self.reserve(bound);
        }
        W::__each_clone(&mut CopyColumns(&mut self.data.columns, &source.data.columns));
        self.data.entities.copy_from(&source.data.entities);
        self.allocator.copy_from(&source.allocator);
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
