//! Changing which entities and components exist, from inside a system.

use super::queue::{Fate, Queue};
use crate::kernel::declare::bundle::{Bundle, Masks, assert_targets_set};
use crate::kernel::declare::layout::HasArchetype;
use crate::kernel::error::panic_full;
use crate::kernel::spawn::group::Group;
use crate::kernel::spawn::tree::{Children, fill_tree, take_slots, tree_size};
use crate::kernel::storage::{Allocator, Data, DeadTarget, Entities, Kinds, Storage};
use crate::{Ecs, Entity, Error, Prefab, Template};
use core::fmt;
use core::marker::PhantomData;
use core::panic::Location;

/// A system parameter that spawns, despawns, inserts and removes while queries run.
///
/// Commands apply in the order given when the system returns, and are dropped if it panics. A spawn
/// returns its handle at once, for use in components and later commands; queries see the entity only
/// afterwards. A command on a dead entity does nothing. One that would break a `#[requires]`, close a
/// cycle or repeat a unique value panics, naming the cause, and the commands after it are dropped. One that
/// gives a relation a dead target acts as if the target had died just afterwards.
///
#[doc = example!()]
/// fn reap(healths: Query<(Entity, &Health)>, mut commands: Commands<World>) {
///     for (entity, health) in &healths {
///         if health.0 <= 0 {
///             commands.despawn(entity);
///             commands.stamp::<Good>();
///         }
///     }
/// }
/// let victim = world.spawn(Health(0));
/// world.run(reap);
/// assert!(!world.contains(victim));
/// ```
pub struct Commands<'w, W: Ecs> {
    allocator: &'w mut Allocator<W>,
    entities: &'w Entities<W>,
    pub(super) kinds: &'w Kinds<W>,
    pub(super) queue: &'w mut Queue<W>,
}

impl<'w, W: Ecs> Commands<'w, W> {
    #[inline]
    pub(super) fn new(
        allocator: &'w mut Allocator<W>,
        data: &'w Data<W>,
        queue: &'w mut Queue<W>,
    ) -> Self {
        Self { allocator, entities: &data.entities, kinds: &data.kinds, queue }
    }

    /// Takes the handles of a tree, and has them put into `storage.tree`. They travel through the queue,
    /// so that a tree of any size needs no other memory. There is room.
    #[inline]
    pub(super) fn reserve_tree(
        &mut self,
        mask: W::Bits,
        children: &(impl Children<W> + ?Sized),
    ) -> Entity {
        let mut root = None;
        self.queue.push(|storage| storage.tree.clear());
        take_slots(self.allocator, mask, children, |slot| {
            let entity = self.entities.in_slot(slot);
            root.get_or_insert(entity);
            self.queue.push(move |storage| storage.tree.push(entity));
        });
        root.expect("a tree has a root")
    }

    /// How many more entities can be spawned. A despawn frees its place only when it applies.
    pub fn room(&self) -> usize {
        self.allocator.room()
    }

    #[inline]
    #[track_caller]
    fn reserve(&mut self, mask: W::Bits) -> Entity {
        if self.room() == 0 {
            panic_full();
        }
        self.entities.in_slot(self.allocator.take_slot(mask))
    }

    /// Spawns a bundle.
    ///
    /// # Panics
    ///
    /// At once, if a bounded world has no [`room`](Self::room), or if a cascading relation is still
    /// [`Entity::DANGLING`].
    #[inline]
    #[track_caller]
    pub fn spawn<B: Bundle<W>>(&mut self, mut bundle: B) -> Entity {
        const { Masks::<W, B>::check_spawn() };
        assert_targets_set::<W, B>(&mut bundle);
        let entity = self.reserve(Masks::<W, B>::mask());
        self.queue.push_or_cancel(move |storage, fate| match fate {
            Fate::Apply => spawn_at(storage, entity, bundle),
            Fate::Cancel => storage.refuse(entity, bundle),
        });
        entity
    }

    /// Spawns a copy of an archetype's template, as it is when the system returns, and of its
    /// `#[children]` under it.
    ///
    /// # Panics
    ///
    /// As for [`spawn`](Self::spawn).
    #[inline]
    #[track_caller]
    pub fn stamp<A: Clone + 'static>(&mut self) -> Entity
    where
        W: HasArchetype<A>,
    {
        self.stamp_with::<A>(|_| {})
    }

    /// Like [`stamp`](Self::stamp), but edits the copy first. `edit` runs when the command applies,
    /// so write it as a `move` closure.
    ///
    #[doc = example!()]
    /// let x = 128.0;
    /// let entity = world.run(|mut commands: Commands<World>| {
    ///     commands.stamp_with::<Good>(move |good| good.position.x = x)
    /// });
    /// assert_eq!(world.get::<Position>(entity).unwrap().x, x);
    /// ```
    #[inline]
    #[track_caller]
    pub fn stamp_with<A: Clone + 'static>(&mut self, edit: impl FnOnce(&mut A) + 'static) -> Entity
    where
        W: HasArchetype<A>,
    {
        let copy = move |storage: &Storage<W>| {
            let mut bundle = A::clone(storage.data.resource::<Template<A>>());
            edit(&mut bundle);
            assert_targets_set::<W, A>(&mut bundle);
            bundle
        };
        if const { tree_size::<W, A>() == 1 } {
            let entity = self.reserve(Masks::<W, A>::mask());
            self.queue.push(move |storage| spawn_at(storage, entity, copy(storage)));
            return entity;
        }
        if self.room() < const { tree_size::<W, A>() } {
            panic_full();
        }
        let root = self.reserve_tree(Masks::<W, A>::mask(), &PhantomData::<A>);
        self.queue.push(move |storage| {
            let root = copy(storage);
            fill_tree(storage, &PhantomData::<A>, |stamp| stamp.fill(root, None));
        });
        root
    }

    /// Spawns a [`Prefab`].
    ///
    /// # Errors
    ///
    /// At once, as for [`Ecs::spawn_prefab`](crate::Ecs::spawn_prefab). Whether an entity has one of its
    /// unique values is known only when the command applies, which then panics.
    #[track_caller]
    pub fn spawn_prefab(&mut self, prefab: Prefab<W>) -> Result<Entity, Error> {
        let (mut group, caller) = (Group::new(alloc::vec![prefab]), Location::caller());
        let outcome = group
            .reserve(self.allocator, self.entities, |_, _| Ok(()), |_| Ok(()))
            .map(|roots| roots[0]);
        self.queue.push_or_cancel(move |storage, fate| match (outcome, fate) {
            (Ok(entity), Fate::Apply) => {
                let allowed =
                    group.check_keys(&storage.data).inspect_err(|_| group.cancel(storage));
                expect_allowed(allowed, entity, caller);
                group.spawn(storage);
            }
            _ => group.cancel(storage),
        });
        outcome
    }

    /// Adds or overwrites components.
    #[inline]
    #[track_caller]
    pub fn insert<B: Bundle<W>>(&mut self, entity: Entity, bundle: B) {
        const { Masks::<W, B>::check() };
        let caller = Location::caller();
        self.queue.push_or_cancel(move |storage, fate| match fate {
            Fate::Apply => {
                expect_allowed(storage.insert(entity, bundle, DeadTarget::Settle), entity, caller)
            }
            Fate::Cancel => storage.refuse(entity, bundle),
        });
    }

    /// Removes and drops those of a bundle's components that the entity has.
    #[inline]
    #[track_caller]
    pub fn remove<B: Bundle<W>>(&mut self, entity: Entity) {
        const { Masks::<W, B>::check() };
        let caller = Location::caller();
        self.queue.push(move |storage| {
            let outcome = storage.remove::<B>(entity).and_then(|removed| match removed {
                Some(bundle) => {
                    storage.refuse(entity, bundle);
                    Ok(())
                }
                None => storage.remove_present(entity, Masks::<W, B>::mask()),
            });
            expect_allowed(outcome, entity, caller);
        });
    }

    /// Despawns an entity.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) {
        self.queue.push(move |storage| _ = storage.despawn(entity));
    }

    /// Calls a closure on the whole world, after all of this system's other commands, even those
    /// given later. Several run in the order given. The world is whole by then, so the closure may
    /// save, restore or replace it.
    ///
    #[doc = example!()]
    /// world.run(|mut commands: Commands<World>| {
    ///     commands.afterwards(|world| world.resource_mut::<Score>().0 = world.len() as u32);
    ///     commands.stamp::<Good>();
    /// });
    /// assert_eq!(world.resource::<Score>().0, 1);
    /// ```
    #[inline]
    pub fn afterwards(&mut self, command: impl FnOnce(&mut W) + 'static) {
        self.queue.push_waiting(command);
    }
}

#[inline]
fn spawn_at<W: Ecs, B: Bundle<W>>(storage: &mut Storage<W>, entity: Entity, bundle: B) {
    let bundle = storage.admit(entity, bundle);
    storage.spawn_at(entity.slot(), bundle);
}

#[inline]
fn expect_allowed(outcome: Result<(), Error>, entity: Entity, caller: &Location<'_>) {
    if let Err(error) = outcome
        && !matches!(error, Error::Dead(_))
    {
        panic!("the command on entity {entity} from {caller} was refused: {error}");
    }
}

impl<W: Ecs> fmt::Debug for Commands<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Commands").finish_non_exhaustive()
    }
}
