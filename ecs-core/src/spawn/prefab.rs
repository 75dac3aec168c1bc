//! An entity's worth of components, chosen at run time.

use crate::declare::layout::{EachArchetype, Has, HasArchetype, Layout};
use crate::mask::bits::Bits;
use crate::spawn::bundle::{Bundle, Masks, Shape, Sink, block_key};
use crate::storage::{Allocator, Cloneable, Data, EachClone, Fresh, Storage, broken_requirements};
use crate::{Ecs, Entity, Error, Mask, Template};
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use core::any::Any;
use core::fmt;

/// Any set of the world `W`'s components, not yet spawned: a blank entity in a level editor.
///
/// It may break a `#[requires]` while it is being built. [`spawn_prefab`](crate::Ecs::spawn_prefab)
/// checks the whole set once. Start from [`new`](Self::new), from
/// [`template_prefab`](crate::Ecs::template_prefab) or from [`entity_prefab`](crate::Ecs::entity_prefab).
/// It is `Clone` and serialisable if the world is.
///
#[doc = example!()]
/// let mut prefab = Prefab::new().with(Velocity::default());
/// assert!(prefab.check().is_err());
///
/// prefab.insert(Position::default());
/// let entity = world.spawn_prefab(prefab)?;
/// assert!(world.has::<(Position, Velocity)>(entity));
/// # Ok::<(), ecs_core::Error>(())
/// ```
pub struct Prefab<W: Ecs> {
    /// By component index.
    parts: BTreeMap<usize, Box<dyn Part<W>>>,
}

// SAFETY: every part is one of `W`'s components, and `W::Columns` has a column of each.
unsafe impl<W: Ecs<Columns: Send>> Send for Prefab<W> {}
// SAFETY: as for `Send`.
unsafe impl<W: Ecs<Columns: Sync>> Sync for Prefab<W> {}

trait Part<W: Layout>: Any {
    fn place(self: Box<Self>, sink: &mut Fresh<'_, W>);
}

impl<W: Has<T>, T: 'static> Part<W> for T {
    fn place(self: Box<Self>, sink: &mut Fresh<'_, W>) {
        sink.put(*self);
    }
}

impl<W: Ecs> Prefab<W> {
    /// A prefab with no components.
    pub const fn new() -> Self {
        Self { parts: BTreeMap::new() }
    }

    /// Adds or overwrites components.
    pub fn insert<B: Bundle<W>>(&mut self, bundle: B) {
        const { Masks::<W, B>::check() };
        B::Shape::put(bundle, &mut Filling(self));
    }

    /// [`insert`](Self::insert), for chaining.
    #[must_use]
    pub fn with<B: Bundle<W>>(mut self, bundle: B) -> Self {
        self.insert(bundle);
        self
    }

    /// Takes a component out.
    pub fn remove<T: 'static>(&mut self) -> Option<T>
    where
        W: Has<T>,
    {
        let part: Box<dyn Any> = self.parts.remove(&<W as Has<T>>::INDEX)?;
        part.downcast().ok().map(|value| *value)
    }

    /// Drops the components in a mask, for a tool that knows them by name.
    pub fn remove_mask(&mut self, mask: Mask<W>) {
        self.parts.retain(|&index, _| !mask.0.get(index));
    }

    /// A component, if the prefab has it.
    pub fn get<T: 'static>(&self) -> Option<&T>
    where
        W: Has<T>,
    {
        <dyn Any>::downcast_ref(&**self.parts.get(&<W as Has<T>>::INDEX)?)
    }

    /// A component, if the prefab has it.
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T>
    where
        W: Has<T>,
    {
        <dyn Any>::downcast_mut(&mut **self.parts.get_mut(&<W as Has<T>>::INDEX)?)
    }

    /// Which components it has.
    pub fn mask(&self) -> Mask<W> {
        let mut mask = Mask::<W>::EMPTY;
        self.parts.keys().for_each(|&index| mask.0.set(index, true));
        mask
    }

    /// An [`Error::Requirement`] for every `#[requires]` that it breaks.
    pub fn broken_requirements(&self) -> impl Iterator<Item = Error> + use<W> {
        broken_requirements::<W>(self.mask().0)
    }

    /// Fails with the first of the [`broken_requirements`](Self::broken_requirements).
    pub fn check(&self) -> Result<(), Error> {
        self.broken_requirements().next().map_or(Ok(()), Err)
    }

    /// Takes a slot for this prefab, if it can be spawned.
    pub(crate) fn reserve(&self, allocator: &mut Allocator<W::Bits>) -> Result<usize, Error> {
        self.check()?;
        if allocator.room() == 0 {
            return Err(Error::Full);
        }
        Ok(allocator.take(block_key::<W>(self.mask().0)))
    }

    pub(crate) fn spawn_at(self, storage: &mut Storage<W>, slot: usize) -> Entity {
        let entity = storage.data.entities.occupy(slot, self.mask().0);
        let mut sink = Fresh { columns: &mut storage.data.columns, slot };
        self.parts.into_values().for_each(|part| part.place(&mut sink));
        entity
    }

    /// A copy of the template of archetype number `index`.
    pub(crate) fn of_template(data: &Data<W>, index: usize) -> Self {
        struct Copy<'a, W: Layout>(&'a Data<W>, usize, Prefab<W>);

        impl<W: Layout> EachArchetype<W> for Copy<'_, W> {
            fn archetype<A: Clone + 'static>(&mut self)
            where
                W: HasArchetype<A>,
            {
                if W::ARCHETYPE == self.1 {
                    self.2.insert(A::clone(self.0.resource::<Template<A>>()));
                }
            }
        }

        let mut copy = Copy(data, index, Self::new());
        W::__each_archetype(&mut copy);
        copy.2
    }

    #[cfg(feature = "serde")]
    pub(crate) fn overlay(&mut self, other: Self) {
        // Not `append`, which leaks the new value if dropping the old one panics.
        self.parts.extend(other.parts);
    }
}

impl<W: Cloneable> Prefab<W> {
    pub(crate) fn of_slot(data: &Data<W>, slot: usize) -> Self {
        Self::cloned(Original::Slot(data, slot))
    }

    fn cloned(original: Original<'_, W>) -> Self {
        let mut copy = (original, Self::new());
        W::__each_clone(&mut copy);
        copy.1
    }
}

enum Original<'a, W: Layout> {
    Slot(&'a Data<W>, usize),
    Prefab(&'a Prefab<W>),
}

impl<W: Layout> EachClone<W> for (Original<'_, W>, Prefab<W>) {
    fn component<T: Clone + 'static>(&mut self)
    where
        W: Has<T>,
    {
        let value = match self.0 {
            Original::Slot(data, slot) => data.columns.of::<T>().get(slot),
            Original::Prefab(prefab) => prefab.get::<T>(),
        };
        if let Some(value) = value {
            Filling(&mut self.1).put(value.clone());
        }
    }
}

/// A prefab as the other end of a bundle.
struct Filling<'a, W: Layout>(&'a mut Prefab<W>);

impl<W: Layout> Sink<W> for Filling<'_, W> {
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>,
    {
        let old = self.0.remove::<T>();
        self.0.parts.insert(<W as Has<T>>::INDEX, Box::new(value));
        old
    }
}

impl<W: Ecs> Default for Prefab<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W: Cloneable> Clone for Prefab<W> {
    fn clone(&self) -> Self {
        Self::cloned(Original::Prefab(self))
    }
}

impl<W: Ecs> fmt::Debug for Prefab<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Prefab").field(&self.mask()).finish()
    }
}
