//! Generic code that needs a world's own types.

use super::layout::{Has, HasArchetype, HasResource, Layout};

/// A closure that is generic over types. A world shows it one list of them, such as its components or
/// its archetypes, and it implements the method for that list.
#[doc(hidden)]
pub trait Visitor<W>: Sized {
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
    }

    /// A component that a copy of the world clones.
    fn cloned<T: Clone + 'static>(&mut self)
    where
        W: Has<T>,
    {
    }

    /// A resource that a copy of the world clones.
    fn cloned_resource<T: Clone>(&mut self)
    where
        W: HasResource<T>,
    {
    }

    /// Unless it is overridden, this goes on to the archetype's children.
    fn archetype<A: Clone + 'static>(&mut self)
    where
        W: HasArchetype<A>,
    {
        W::__each_child(self);
    }

    /// One of an archetype's `#[children]`. The component with the index `relation` names its parent.
    fn child<A: Clone + 'static>(&mut self, _relation: usize)
    where
        W: HasArchetype<A>,
    {
    }
}

/// Shows `visitor` the archetype with this index.
#[inline]
pub(crate) fn visit_archetype<W: Layout>(index: usize, visitor: &mut impl Visitor<W>) {
    struct Only<'a, V>(usize, &'a mut V);

    impl<W: Layout, V: Visitor<W>> Visitor<W> for Only<'_, V> {
        fn archetype<A: Clone + 'static>(&mut self)
        where
            W: HasArchetype<A>,
        {
            if W::ARCHETYPE == self.0 {
                self.1.archetype::<A>();
            }
        }
    }

    W::__each_archetype(&mut Only(index, visitor));
}
