//! Making and stamping a kind: an archetype that is defined while the game runs.

use super::prefab::Prefab;
use super::tree::{fill_tree, reserve_tree};
use crate::kernel::declare::layout::{Has, Layout};
use crate::kernel::declare::roles::Roles;
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::error::panic_full;
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{Cloneable, Data, Fresh, Kind, Original, Row, Storage, settle};
use crate::kernel::support::unwind::{finally, repair_on_panic};
use crate::{Entity, Error};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

impl<W: Layout> Kind<W> {
    /// A kind with a prefab's values, less any `#[local]` ones and the children that it carries.
    /// `None` if the world does not derive `Clone`.
    pub(crate) fn new(name: String, values: Prefab<W>, children_of: Vec<usize>) -> Option<Self> {
        let under = children_of.iter().map(|&index| W::ARCHETYPES[index].tree_size() - 1);
        let tree_size = 1 + under.sum::<usize>();
        W::KIND_OF.map(|kind_of| Self { name, children_of, tree_size, ..kind_of(values) })
    }
}

/// What [`Layout::KIND_OF`] is in a world that derives `Clone`.
#[doc(hidden)]
pub fn kind_of<W: Cloneable>(mut prefab: Prefab<W>) -> Kind<W> {
    struct Take<W: Layout>(Prefab<W>, Vec<(usize, Box<dyn Original<W>>)>);

    impl<W: Layout> Visitor<W> for Take<W> {
        fn cloned<T: Clone + 'static>(&mut self)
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
    Kind { name: String::new(), values: take.1, mask, children_of: Vec::new(), tree_size: 1, fault }
}

/// Panics unless a kind can be stamped in a world with this much room.
#[inline]
#[track_caller]
pub(crate) fn assert_stampable<W: Layout>(kind: &Kind<W>, room: usize) {
    if let Some(fault) = &kind.fault {
        panic!("`{}` cannot be stamped: {fault}", kind.name);
    } else if room < kind.tree_size {
        panic_full();
    }
}

/// Spawns a copy of kind number `place`, with its children.
#[inline]
#[track_caller]
pub(crate) fn stamp_kind<W: Layout>(storage: &mut Storage<W>, place: usize) -> Entity {
    assert_stampable(&storage.data.kinds.list()[place], storage.allocator.room());
    with_kind(storage, place, |storage, kind| {
        if Roles::<W>::HAS_RELATIONS && kind.tree_size > 1 {
            reserve_tree(storage, kind.mask, &kind.children_of[..]);
            return fill_kind(storage, kind);
        }
        admit(storage, kind);
        let slot = storage.allocator.take_slot(kind.mask);
        let (entity, row) = storage.occupy(slot, kind.mask);
        let place = |storage: &mut Storage<W>| place_values(&mut storage.data, kind, row);
        repair_on_panic(storage, place, |storage| _ = storage.despawn(entity));
        settle(storage, entity);
        entity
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
    fill_tree(storage, &kind.children_of[..], |stamp| {
        admit(stamp.storage, kind);
        let (entity, row) = stamp.occupy(kind.mask);
        place_values(&mut stamp.storage.data, kind, row);
        stamp.storage.data.file(entity);
        entity
    })
}

/// Panics if one of the kind's unique values is taken.
#[inline]
fn admit<W: Layout>(storage: &mut Storage<W>, kind: &Kind<W>) {
    storage.watch_backlog(1);
    for (index, value) in kind.values.iter().filter(|_| Roles::<W>::HAS_UNIQUE) {
        let check = |key| storage.data.check_key(Entity::DANGLING, *index, key);
        if let Some(Err(error)) = (**value).key().map(check) {
            panic!("`{}` cannot be stamped: {error}", kind.name);
        }
    }
}

/// If a `Clone` panics, the row's mask is left with what has been placed, so that it can be despawned.
#[inline]
fn place_values<W: Layout>(data: &mut Data<W>, kind: &Kind<W>, row: Row) {
    repair_on_panic(
        &mut Fresh { data, row },
        |sink| kind.values.iter().for_each(|(_, value)| (**value).place_copy(sink)),
        |Fresh { data, .. }| {
            let placed = kind
                .mask
                .ones()
                .filter(|&index| data.columns.header(index).present().contains(row.0));
            data.entities.masks_mut()[row.0] = placed.fold(W::Bits::NONE, Bits::with);
        },
    );
}
