//! A count of ticks, for a world that declares one.

use crate::kernel::storage::Shared;
use core::any::Any;

/// How many ticks have ended. Declare it as a resource, and [`end_tick`](crate::Ecs::end_tick) counts.
/// Like any resource it is saved and rolled back.
///
/// ```
/// use ecs_core::{Ticks, prelude::*};
///
/// define_world! { struct World { components { x: f32 } resources { ticks: Ticks } } }
///
/// let mut world = World::new();
/// world.end_tick();
/// assert_eq!(world.resource::<Ticks>().0, 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticks(pub u64);

/// Counts a tick if `resource` is the [`Ticks`]. For any other type it compiles to nothing.
#[doc(hidden)]
#[inline]
pub fn count_tick<T: 'static>(resource: &mut Shared<T>) {
    if let Some(ticks) = <dyn Any>::downcast_mut::<Shared<Ticks>>(resource) {
        ticks.get_mut().0 = ticks.get().0.wrapping_add(1);
    }
}
