//! The editable copy of each archetype.

use crate::kernel::declare::layout::{HasArchetype, HasResource, Layout};
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::storage::Data;
use core::ops::{Deref, DerefMut};

/// The values that stamping the archetype `A` copies. It is a resource, and dereferences to `A`.
///
/// Editing it affects later stamps only. Templates are game state: clones, saves and checksums
/// include them.
///
#[doc = example!()]
/// fn speed_up(mut good: ResMut<Template<Good>>) {
///     good.velocity.y += 1.0;
/// }
/// world.run(speed_up);
/// let entity = world.spawn_good();
/// assert_eq!(world.get::<Velocity>(entity).unwrap().y, 1.0);
/// ```
#[derive(Clone, Debug)]
pub struct Template<A>(A);

#[doc(hidden)]
pub const fn template<A>(values: A) -> Template<A> {
    Template(values)
}

impl<A> Deref for Template<A> {
    type Target = A;

    #[inline]
    fn deref(&self) -> &A {
        &self.0
    }
}

impl<A> DerefMut for Template<A> {
    #[inline]
    fn deref_mut(&mut self) -> &mut A {
        &mut self.0
    }
}

/// Puts every template back to its declared values.
pub(crate) struct Reset<'a, W: Layout>(pub(crate) &'a mut Data<W>);

impl<W: Layout> Visitor<W> for Reset<'_, W> {
    fn archetype<A: Clone + 'static>(&mut self)
    where
        W: HasArchetype<A> + HasResource<Template<A>>,
    {
        self.0.resource_mut::<Template<A>>().0 = W::__declared();
    }
}
