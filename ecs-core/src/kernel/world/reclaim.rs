//! Handing back the `#[local(reclaim)]` values that a world has let go of.

use crate::kernel::storage::Waiting;
use crate::{Entity, Has};
use core::fmt;
use core::iter::FusedIterator;

/// The iterator from [`Ecs::reclaim`](crate::Ecs::reclaim), which is also a system parameter.
/// What it does not yield
/// goes on waiting.
///
/// ```
/// use ecs_core::prelude::*;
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
pub trait HandsBack<T>: Has<T> {}
