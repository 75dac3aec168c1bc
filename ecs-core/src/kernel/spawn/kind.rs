//! Making and stamping a kind: an archetype that is defined while the game runs.

use super::prefab::Prefab;
use super::tree::{Stamp, fill_tree, reserve_tree};
use crate::kernel::declare::layout::{Has, Layout};
use crate::kernel::declare::roles::Roles;
use crate::kernel::error::panic_full;
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{Cloneable, EachClone, Fresh, Kind, Original, Storage};
use crate::kernel::support::unwind::{finally, repair_on_panic};
use crate::{Entity, Error};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

impl<W: Layout> Kind<W> {
    /// A kind with a prefab's values, less any `#[local]` ones and the children that it carries.
    /// `None` if the world does not derive `Clone`.
    pub(crate) fn new(name: String, values: Prefab<W>, children_of: Vec<usize>) -> Option<Self> {
        W::KIND_OF.map(|kind_of| Self { name, children_of, ..kind_of(values) })
    }
}

/// What [`Layout::KIND_OF`] is in a world that derives `Clone`.
#[doc(hidden)]
pub fn kind_of<W: Cloneable>(mut prefab: Prefab<W>) -> Kind<W> {
    struct Take<W: Layout>(Prefab<W>, Vec<(usize, Box<dyn Original<W>>)>);

    impl<W: Layout> EachClone<W> for Take<W> {
        fn component<T: Clone + 'static>(&mut self)
        where
            W: Has<T>,
        {
            if let Some(value) = self.0.remove::<T>() {
                self.1.push((<W as Has<T>>::INDEX, Box::new(value)));
            }
        }
    }

    let unset = prefab.unset_relations(None).pop();
    let unset = unset.map(|relation| Error::UnsetTarget { entity: Entity::DANGLING, relation });
    let (fault, mut take) = (prefab.check().err().or(unset), Take(prefab, Vec::new()));
    W::__each_clone(&mut take);
    let mask = take.1.iter().fold(W::Bits::NONE, |mask, &(index, _)| mask.with(index));
    Kind { name: String::new(), values: take.1, mask, children_of: Vec::new(), fault }
}

/// Panics unless a kind can be stamped in a world with this much room.
#[inline]
#[track_caller]
pub(crate) fn assert_stampable<W: Layout>(kind: &Kind<W>, room: usize) {
    if let Some(fault) = &kind.fault {
        panic!("`{}` cannot be stamped: {fault}", kind.name);
    } else if room < kind.tree_size() {
        panic_full();
    }
}

/// Spawns a copy of kind number `place`, with its children.
#[inline]
#[track_caller]
pub(crate) fn stamp_kind<W: Layout>(storage: &mut Storage<W>, place: usize) -> Entity {
    assert_stampable(&storage.data.kinds.list()[place], storage.allocator.room());
    with_kind(storage, place, |storage, kind| {
        reserve_tree(storage, kind.mask, &kind.children_of[..]);
        fill_kind(storage, kind)
    })
}

/// Lends kind number `place` beside the world that holds it.
#[inline]
pub(crate) fn with_kind<W: Layout, R>(
    storage: &mut Storage<W>,
    place: usize,
    work: impl FnOnce(&mut Storage<W>, &Kind<W>) -> R,
) -> R {
    let swap =
        |(storage, kinds): &mut (&mut Storage<W>, Vec<Kind<W>>)| storage.data.kinds.swap(kinds);
    let mut both = (storage, Vec::new());
    swap(&mut both);
    finally(&mut both, |(storage, kinds)| work(storage, &kinds[place]), swap)
}

/// Spawns a kind as the handles in `storage.tree`.
#[inline]
pub(crate) fn fill_kind<W: Layout>(storage: &mut Storage<W>, kind: &Kind<W>) -> Entity {
    fill_tree(storage, &kind.children_of[..], |stamp| fill_root(stamp, kind))
}

#[inline]
fn fill_root<W: Layout>(stamp: &mut Stamp<'_, W>, kind: &Kind<W>) -> Entity {
    stamp.storage.watch_backlog(1);
    for (index, value) in kind.values.iter().filter(|_| Roles::<W>::HAS_UNIQUE) {
        if let Some(Err(error)) =
            (**value).key().map(|key| stamp.storage.data.check_key(Entity::DANGLING, *index, key))
        {
            panic!("`{}` cannot be stamped: {error}", kind.name);
        }
    }
    let (entity, row) = stamp.occupy(kind.mask);
    repair_on_panic(
        &mut Fresh { data: &mut stamp.storage.data, row },
        |sink| kind.values.iter().for_each(|(_, value)| (**value).place_copy(sink)),
        // A `Clone` has panicked. The entity is about to be despawned, which goes by its mask.
        |Fresh { data, .. }| {
            let placed = kind
                .mask
                .ones()
                .filter(|&index| data.columns.header(index).present().contains(row.0));
            data.entities.masks_mut()[row.0] = placed.fold(W::Bits::NONE, Bits::with);
        },
    );
    stamp.storage.data.file(entity);
    entity
}
