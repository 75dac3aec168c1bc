//! This library, through its public API alone.

use crate::model::{Kind, Layout, Simd, System, Visit};
use bench_peers::Digest;
use ecs_core::prelude::*;

/// With `LATE`, every entity is spawned as scenery and the actors gain their other components
/// afterwards, so that they are scattered and not grouped in blocks.
pub struct Ours<const LATE: bool>(World);

macro_rules! system {
    ($first:ident $second:ident $($name:ident)*) => {
        |Ours(world), visit| {
            type Terms<'a> = (&'a mut ty!($first), &'a ty!($second), $(&'a mut ty!($name),)*);
            let update = |($first, $second, $($name,)*): Terms| update!($first, $second $(, $name)*);
            match visit {
                Visit::All(Simd::Avx2) => world.query_mut::<Terms>().for_each(update),
                Visit::All(Simd::Baseline) => world.query_mut::<Terms>().for_each_baseline(update),
                Visit::Each(handles) => {
                    let mut view = world.view_mut::<Terms, ()>();
                    handles.iter().for_each(|&entity| update(view.get_mut(entity).unwrap()));
                }
            }
        }
    };
}

macro_rules! declare_world {
    ($first:ident: $size:expr, $($name:ident: $floats:expr),+ $(,)?) => {
        paste::paste! {
            define_world! {
                struct World {
                    components {
                        $first: crate::model::types::[<$first:camel>],
                        $($name: crate::model::types::[<$name:camel>],)+
                    }
                }
            }
        }

        impl<const LATE: bool> Layout for Ours<LATE> {
            type Handle = Entity;

            const SYSTEMS: &[System<Self>] = &systems!(system);

            fn new(population: &[Kind], mut keep: impl FnMut(Entity)) -> Self {
                // The other layouts also know their size in advance.
                let mut world = World::with_capacity(population.len());
                for (n, kind) in population.iter().enumerate() {
                    let $first = <ty!($first)>::nth(n);
                    match kind {
                        Kind::Scenery => _ = world.spawn($first),
                        Kind::Actor if LATE => {
                            let entity = world.spawn($first);
                            world.insert(entity, ($(<ty!($name)>::nth(n),)+)).unwrap();
                            keep(entity);
                        }
                        Kind::Actor => keep(world.spawn(($first, $(<ty!($name)>::nth(n),)+))),
                    }
                }
                Self(world)
            }

            fn digest(&self) -> Digest {
                let mut digest = Digest::default();
                self.0.query::<&ty!($first)>().for_each(|value| value.add_to(&mut digest));
                $(self.0.query::<&ty!($name)>().for_each(|value| value.add_to(&mut digest));)+
                digest
            }
        }
    };
}
component_list!(declare_world);
