//! Components outside the game's state.

use crate::storage::Waiting;
use crate::{Ecs, Entity, Has};
use core::fmt;
use core::iter::FusedIterator;

/// The methods of a world that declares a `#[local(reclaim)]` component: a handle to something outside
/// the world, which the game must free.
///
/// ```
/// use ecs_core::prelude::*;
///
/// struct Body(u32);
/// define_world! { struct World { components { #[local(reclaim)] body: Body } } }
///
/// let mut world = World::new();
/// let ball = world.spawn(Body(7));
/// world.despawn(ball)?;
/// let freed: Vec<_> = world.reclaim::<Body>().map(|(entity, body)| (entity, body.0)).collect();
/// assert_eq!(freed, [(ball, 7)]);
/// # Ok::<(), ecs_core::Error>(())
/// ```
pub trait Reclaim: Ecs {
    /// Hands over each `T` that the world would have dropped, with the entity that had it or was to
    /// have it, oldest first. That entity may be dead. Values wait however many ticks pass.
    ///
    /// They come from an overwrite, a despawn, the loss of a required component, a restore, a
    /// command's remove, a refused insert, and a command that a panic cancels. A refused prefab's come
    /// with [`Entity::DANGLING`].
    /// [`remove`](Ecs::remove) gives its value to the caller instead.
    ///
    /// Dropping the world drops its values, so call [`despawn_all`](Ecs::despawn_all) and this first.
    #[inline]
    fn reclaim<T: 'static>(&mut self) -> Reclaimed<'_, T>
    where
        Self: Reclaims<T>,
    {
        Reclaimed(Self::__storage_mut(self).data.columns.of_mut::<T>().waiting_mut())
    }
}

/// The iterator from [`Reclaim::reclaim`], which is also a system parameter. What it does not yield
/// goes on waiting.
///
/// ```
/// use ecs_core::{Reclaimed, prelude::*};
/// # struct Body(u32);
/// # define_world! { struct World { components { #[local(reclaim)] body: Body } resources { free: Vec<u32> } } }
/// # let mut world = World::new();
///
/// fn free_bodies(bodies: Reclaimed<Body>, mut free: ResMut<Vec<u32>>) {
///     free.extend(bodies.map(|(_, body)| body.0));
/// }
/// world.spawn(Body(7));
/// world.despawn_all();
/// world.run(free_bodies);
/// assert_eq!(world.resource::<Vec<u32>>(), &[7]);
/// ```
#[must_use = "the values go on waiting until this is iterated"]
pub struct Reclaimed<'w, T>(pub(crate) &'w mut Waiting<T>);

impl<T> Iterator for Reclaimed<'_, T> {
    type Item = (Entity, T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T> ExactSizeIterator for Reclaimed<'_, T> {}
impl<T> FusedIterator for Reclaimed<'_, T> {}

impl<T> fmt::Debug for Reclaimed<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reclaimed").field("len", &self.len()).finish()
    }
}

/// A world whose component `T` is declared `#[local(reclaim)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not keep `{T}` to be reclaimed",
    label = "not a reclaimed component",
    note = "put `#[local(reclaim)]` on the component in `define_world!`"
)]
pub trait Reclaims<T>: Has<T> + Reclaim {}
