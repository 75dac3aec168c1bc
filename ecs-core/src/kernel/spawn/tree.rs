//! Stamping an archetype together with its `#[children]`.

use crate::kernel::declare::bundle::{Bundle, Masks, Shape, Shaped, Sink, assert_targets_set};
use crate::kernel::declare::layout::{Has, HasArchetype, Layout, info};
use crate::kernel::declare::roles::Roles;
use crate::kernel::declare::visitor::{Visitor, visit_archetype};
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{Allocator, Fresh, Row, Storage, settle};
use crate::kernel::support::unwind::{for_each_despite_panic, repair_on_panic};
use crate::{Entity, Template};
use core::marker::PhantomData;

/// How many entities a stamp of `A` makes.
pub(crate) const fn tree_size<W: HasArchetype<A>, A>() -> usize {
    W::ARCHETYPES[W::ARCHETYPE].tree_size()
}

/// The `#[children]` of what is stamped.
pub(crate) trait Children<W> {
    fn each(&self, visitor: &mut impl Visitor<W>);
}

/// Those of the archetype `A`.
impl<W: HasArchetype<A>, A> Children<W> for PhantomData<A> {
    #[inline]
    fn each(&self, visitor: &mut impl Visitor<W>) {
        W::__each_child(visitor);
    }
}

/// Those of the archetypes with these indices.
impl<W: Layout> Children<W> for [usize] {
    #[inline]
    fn each(&self, visitor: &mut impl Visitor<W>) {
        if Roles::<W>::HAS_RELATIONS {
            self.iter().for_each(|&index| visit_archetype(index, visitor));
        }
    }
}

/// Takes a slot for an entity with this mask, and for each under it, parents first. There is room.
#[inline]
pub(crate) fn take_slots<W: Layout>(
    allocator: &mut Allocator<W>,
    root: W::Bits,
    children: &(impl Children<W> + ?Sized),
    mut keep: impl FnMut(usize),
) {
    struct Take<'a, W: Layout, F>(&'a mut Allocator<W>, F);

    impl<W: Layout, F: FnMut(usize)> Visitor<W> for Take<'_, W, F> {
        #[inline]
        fn child<A: Clone + 'static>(&mut self, relation: usize)
        where
            W: HasArchetype<A>,
        {
            (self.1)(self.0.take_slot(Masks::<W, A>::mask().with(relation)));
            W::__each_child(self);
        }
    }

    keep(allocator.take_slot(root));
    children.each(&mut Take(allocator, keep));
}

/// [`take_slots`], into `storage.tree`.
#[inline]
pub(super) fn reserve_tree<W: Layout>(
    storage: &mut Storage<W>,
    root: W::Bits,
    children: &(impl Children<W> + ?Sized),
) {
    let Storage { tree, data, allocator, .. } = storage;
    tree.clear();
    take_slots(allocator, root, children, |slot| tree.push(data.entities.in_slot(slot)));
}

/// Spawns `root` with its children. There is room.
#[inline]
#[track_caller]
pub(crate) fn stamp_tree<W: HasArchetype<A>, A: 'static>(
    storage: &mut Storage<W>,
    mut root: A,
) -> Entity {
    assert_targets_set::<W, A>(&mut root);
    reserve_tree(storage, Masks::<W, A>::mask(), &PhantomData::<A>);
    fill_tree(storage, &PhantomData::<A>, |stamp| stamp.fill(root, None))
}

/// Spawns a root and its children, as the handles in `storage.tree`. After a panic, none is left.
#[inline]
pub(crate) fn fill_tree<W: Layout>(
    storage: &mut Storage<W>,
    children: &(impl Children<W> + ?Sized),
    fill_root: impl FnOnce(&mut Stamp<'_, W>) -> Entity,
) -> Entity {
    let mut stamp = Stamp { storage, filled: 0, parent: Entity::DANGLING };
    let fill = |stamp: &mut Stamp<'_, W>| {
        stamp.parent = fill_root(stamp);
        children.each(stamp);
    };
    repair_on_panic(&mut stamp, fill, Stamp::undo);
    if Roles::<W>::HAS_RELATIONS {
        for_each_despite_panic(0..storage.tree.len(), |index| settle(storage, storage.tree[index]));
    }
    storage.tree[0]
}

/// A tree that is being filled.
pub(crate) struct Stamp<'a, W: Layout> {
    pub(super) storage: &'a mut Storage<W>,
    filled: usize,
    parent: Entity,
}

impl<W: Layout> Stamp<'_, W> {
    /// Brings the next entity of the tree to life.
    #[inline]
    pub(super) fn occupy(&mut self, mask: W::Bits) -> (Entity, Row) {
        self.filled += 1;
        self.storage.occupy(self.storage.tree[self.filled - 1].slot(), mask)
    }

    /// Spawns the next entity of the tree. It gets `relation` too, if the bundle lacks that.
    #[inline]
    pub(crate) fn fill<B: Bundle<W>>(&mut self, bundle: B, relation: Option<usize>) -> Entity {
        let (bundle, own) = (self.storage.admit(Entity::DANGLING, bundle), Masks::<W, B>::mask());
        let mask = relation.map_or(own, |relation| own.with(relation));
        let (entity, row) = self.occupy(mask);
        let mut sink = Fresh { data: &mut self.storage.data, row };
        B::Shape::put(bundle, &mut sink);
        if let Some(relation) = relation.filter(|_| mask != own) {
            relate(&mut sink, relation, self.parent);
        }
        // At once, so that a later member cannot take a unique value too.
        if Masks::<W, B>::INDEXES {
            self.storage.data.file(entity);
        }
        entity
    }

    #[cold]
    fn undo(&mut self) {
        for index in (0..self.storage.tree.len()).rev() {
            let entity = self.storage.tree[index];
            if index < self.filled {
                _ = self.storage.despawn(entity);
            } else {
                self.storage.abandon(entity.slot());
            }
        }
    }
}

impl<W: Layout> Visitor<W> for Stamp<'_, W> {
    #[inline]
    fn child<A: Clone + 'static>(&mut self, relation: usize)
    where
        W: HasArchetype<A>,
    {
        let parent = self.parent;
        let mut bundle = A::clone(self.storage.data.resource::<Template<A>>());
        <A as Shaped<W>>::Shape::each_target(&mut bundle, &mut |index, target| {
            if index == relation {
                *target = parent;
            }
        });
        assert_targets_set::<W, A>(&mut bundle);
        self.parent = self.fill(bundle, Some(relation));
        W::__each_child(self);
        self.parent = parent;
    }
}

/// Gives `sink` the relation that is component number `relation`.
#[inline]
pub(super) fn relate<W: Layout>(sink: &mut impl Sink<W>, relation: usize, target: Entity) {
    struct Relate<'a, S>(&'a mut S, usize, Entity);

    impl<W: Layout, S: Sink<W>> Visitor<W> for Relate<'_, S> {
        #[inline]
        fn component<T: 'static>(&mut self)
        where
            W: Has<T>,
        {
            if const { info::<W, T>().is_relation() } && <W as Has<T>>::INDEX == self.1 {
                self.0.put(W::__relate(self.2).expect("the macro makes what `#[children]` needs"));
            }
        }
    }

    W::__each_component(&mut Relate(sink, relation, target));
}
