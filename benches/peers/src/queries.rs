//! Sorting for drawing, and reading through a relation: the scenes, and bevy_ecs's side.

use crate::Digest;
use crate::components::*;
use crate::workloads::seeded;

/// How many sprites, hunters and prey there are.
pub const COUNT: usize = 10_000;

/// What sprites are drawn in order of.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "peers", derive(bevy_ecs::component::Component))]
pub struct Depth(pub u32);

/// Sprites at random depths below `depths`.
pub fn sprites(depths: u32) -> impl Iterator<Item = (Depth, Position)> {
    let mut rng = seeded();
    (0..COUNT).map(move |n| (Depth(rng.u32(..depths)), Position::nth(n)))
}

/// Hashes what was drawn, in order.
pub fn digest_drawn(drawn: &[Position]) -> Digest {
    let mut digest = Digest::default();
    digest.add_words(drawn.iter().map(|position| position.0.x.to_bits()));
    digest
}

/// A random one of `prey` for each hunter.
pub fn targets<T: Copy>(prey: &[T]) -> impl Iterator<Item = T> {
    let mut rng = seeded();
    (0..COUNT).map(move |_| prey[rng.usize(..prey.len())])
}

/// Turns a hunter towards its prey.
#[inline]
pub fn aim(heading: &mut Rotation, prey: &Position) {
    heading.0.x += prey.0.x;
    heading.0.y += prey.0.y;
}

#[cfg(feature = "peers")]
pub use bevy::{sort_peers, via_peers};

/// The other libraries' entries for sorting.
#[cfg(not(feature = "peers"))]
pub fn sort_peers(_: u32) -> Vec<crate::Entry> {
    Vec::new()
}

/// The other libraries' entries for reading through a relation.
#[cfg(not(feature = "peers"))]
pub fn via_peers() -> Vec<crate::Entry> {
    Vec::new()
}

#[cfg(feature = "peers")]
mod bevy {
    use super::*;
    use crate::{Entry, Steps};
    use bevy_ecs::prelude::*;

    /// The other libraries' entries for sorting.
    pub fn sort_peers(depths: u32) -> Vec<Entry> {
        vec![Entry::new("bevy_ecs", move || {
            let mut world = World::new();
            world.spawn_batch(sprites(depths));
            Steps::repeat(
                (world.query::<(&Depth, &Position)>(), world, Vec::new()),
                |(query, world, drawn)| {
                    drawn.clear();
                    let sorted = query.iter(world).sort_by_key::<&Depth, _>(|depth| depth.0);
                    drawn.extend(sorted.map(|(_, &position)| position));
                },
                |(.., drawn)| digest_drawn(drawn),
            )
        })]
    }

    #[derive(Component)]
    struct Target(Entity);

    /// The other libraries' entries for reading through a relation.
    pub fn via_peers() -> Vec<Entry> {
        vec![Entry::new("bevy_ecs", || {
            let mut world = World::new();
            let prey: Vec<_> = world.spawn_batch((0..COUNT).map(Position::nth)).collect();
            world.spawn_batch(targets(&prey).map(|it| (Rotation::nth(0), Target(it))));
            type Queries = (
                Query<'static, 'static, (&'static mut Rotation, &'static Target)>,
                Query<'static, 'static, &'static Position>,
            );
            Steps::repeat(
                (bevy_ecs::system::SystemState::<Queries>::new(&mut world), world),
                |(queries, world)| {
                    let (mut hunters, prey) = queries.get_mut(world).unwrap();
                    hunters.iter_mut().for_each(|(mut heading, target)| {
                        if let Ok(prey) = prey.get(target.0) {
                            aim(heading.bypass_change_detection(), prey);
                        }
                    });
                },
                |(_, world)| {
                    let mut digest = Digest::default();
                    world.query::<&Rotation>().iter(world).for_each(|heading| digest.add(heading));
                    digest
                },
            )
        })]
    }
}
