//! Stamping an archetype together with its `#[children]`.

use crate::kernel::declare::bundle::{Bundle, Masks, Shape, Shaped, Sink, assert_targets_set};
use crate::kernel::declare::layout::{EachChild, EachComponent, Has, HasArchetype, Layout, info};
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{Allocator, Fresh, Storage};
use crate::kernel::support::unwind::{for_each_despite_panic, repair_on_panic};
use crate::{Entity, Template};

/// How many entities a stamp of `A` makes.
pub(crate) const fn tree_size<W: HasArchetype<A>, A>() -> usize {
    W::ARCHETYPES[W::ARCHETYPE].tree_size()
}

/// Takes a slot for each entity of a stamp of `A`, parents first. There is room.
#[inline]
pub(crate) fn take_slots<W: HasArchetype<A>, A: 'static>(
    allocator: &mut Allocator<W>,
    mut keep: impl FnMut(usize),
) {
    struct Take<'a, W: Layout, F>(&'a mut Allocator<W>, F);

    impl<W: Layout, F: FnMut(usize)> EachChild<W> for Take<'_, W, F> {
        #[inline]
        fn child<A: Clone + 'static>(&mut self, relation: usize)
        where
            W: HasArchetype<A>,
        {
            (self.1)(self.0.take_slot(Masks::<W, A>::mask().with(relation)));
            W::__each_child(self);
        }
    }

    keep(allocator.take_slot(Masks::<W, A>::mask()));
    W::__each_child(&mut Take(allocator, keep));
}

impl<W: Layout> Storage<W> {
    /// Spawns `root` with its children. There is room.
    #[inline]
    #[track_caller]
    pub(crate) fn stamp_tree<A: 'static>(&mut self, mut root: A) -> Entity
    where
        W: HasArchetype<A>,
    {
        assert_targets_set::<W, A>(&mut root);
        self.tree.clear();
        let (tree, entities) = (&mut self.tree, &self.data.entities);
        take_slots::<W, A>(&mut self.allocator, |slot| tree.push(entities.in_slot(slot)));
        self.fill_tree(root)
    }

    /// Spawns `root` with its children, as the handles in `tree`. If a `Clone` panics, none is left.
    #[inline]
    pub(crate) fn fill_tree<A: 'static>(&mut self, root: A) -> Entity
    where
        W: HasArchetype<A>,
    {
        let mut stamp = Stamp { storage: self, filled: 0, parent: Entity::DANGLING };
        let fill = |stamp: &mut Stamp<'_, W>| {
            stamp.parent = stamp.fill(root, None);
            W::__each_child(stamp);
        };
        repair_on_panic(&mut stamp, fill, Stamp::undo);
        for_each_despite_panic(0..self.tree.len(), |index| self.settle(self.tree[index]));
        self.tree[0]
    }
}

struct Stamp<'a, W: Layout> {
    storage: &'a mut Storage<W>,
    filled: usize,
    parent: Entity,
}

impl<W: Layout> Stamp<'_, W> {
    /// Spawns the next entity of the tree. It gets `relation` too, if the bundle lacks that.
    #[inline]
    fn fill<B: Bundle<W>>(&mut self, bundle: B, relation: Option<usize>) -> Entity {
        let own = Masks::<W, B>::mask();
        let mask = relation.map_or(own, |relation| own.with(relation));
        let (entity, row) = self.storage.occupy(self.storage.tree[self.filled].slot(), mask);
        self.filled += 1;
        let mut sink = Fresh { data: &mut self.storage.data, row };
        B::Shape::put(bundle, &mut sink);
        if let Some(relation) = relation.filter(|_| mask != own) {
            relate(&mut sink, relation, self.parent);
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

impl<W: Layout> EachChild<W> for Stamp<'_, W> {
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

    impl<W: Layout, S: Sink<W>> EachComponent<W> for Relate<'_, S> {
        #[inline(always)]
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
