//! The two hand-written layouts with an array per component.

use crate::model::{Kind, Layout, System, Visit};
use crate::structs::actors;
use bench_peers::Digest;

struct Flagged<T> {
    active: bool,
    value: T,
}

macro_rules! flags_system {
    ($first:ident $($name:ident)+) => {
        |layout, visit| {
            let len = layout.$first.len();
            let $first = &mut layout.$first[..];
            $(let $name = &mut layout.$name[..len];)+
            visit_indices(visit, len, #[inline(always)] move |n| {
                if $first[n].active $(&& $name[n].active)+ {
                    update!($first[n].value, $($name[n].value),+);
                }
            });
        }
    };
}

macro_rules! bare_system {
    ($first:ident $($name:ident)+) => {
        |Bare { actors, .. }, visit| {
            let len = actors.$first.len();
            let $first = &mut actors.$first[..];
            $(let $name = &mut actors.$name[..len];)+
            visit_indices(visit, len, #[inline(always)] move |n| update!($first[n], $($name[n]),+));
        }
    };
}

#[inline(always)]
fn visit_indices(visit: Visit<u32>, len: usize, mut update: impl FnMut(usize)) {
    match visit {
        Visit::All(simd) => simd.run(
            #[inline(always)]
            move || {
                for n in 0..len {
                    update(n);
                }
            },
        ),
        Visit::Each(handles) => handles.iter().for_each(|&n| update(n as usize)),
    }
}

macro_rules! declare_layouts {
    ($first:ident: $size:expr, $($name:ident: $floats:expr),+ $(,)?) => {
        /// An array per component with a place for every entity, and an `active` flag in each place.
        pub struct Flags {
            $first: Vec<Flagged<ty!($first)>>,
            $($name: Vec<Flagged<ty!($name)>>,)+
        }

        impl Layout for Flags {
            type Handle = u32;

            const SYSTEMS: &[System<Self>] = &systems!(flags_system);

            fn new(population: &[Kind], keep: impl FnMut(u32)) -> Self {
                actors(population).for_each(keep);
                let is_actor = |n: usize| population[n] == Kind::Actor;
                Self {
                    $first: flagged(population.len(), |_| true, <ty!($first)>::nth),
                    $($name: flagged(population.len(), is_actor, <ty!($name)>::nth),)+
                }
            }

            fn digest(&self) -> Digest {
                let mut digest = Digest::default();
                active(&self.$first).for_each(|value| value.add_to(&mut digest));
                $(active(&self.$name).for_each(|value| value.add_to(&mut digest));)+
                digest
            }
        }

        struct Actors {
            $first: Vec<ty!($first)>,
            $($name: Vec<ty!($name)>,)+
        }

        /// The limit: the matching entities alone, packed into plain `Vec`s, with nothing to check.
        pub struct Bare {
            actors: Actors,
            scenery: Vec<ty!($first)>,
        }

        impl Layout for Bare {
            type Handle = u32;

            const SYSTEMS: &[System<Self>] = &systems!(bare_system);

            fn new(population: &[Kind], keep: impl FnMut(u32)) -> Self {
                (0..actors(population).count() as u32).for_each(keep);
                let actors = Actors {
                    $first: packed(population, Kind::Actor, <ty!($first)>::nth),
                    $($name: packed(population, Kind::Actor, <ty!($name)>::nth),)+
                };
                Self { actors, scenery: packed(population, Kind::Scenery, <ty!($first)>::nth) }
            }

            fn digest(&self) -> Digest {
                let mut digest = Digest::default();
                self.scenery.iter().chain(&self.actors.$first).for_each(|value| value.add_to(&mut digest));
                $(self.actors.$name.iter().for_each(|value| value.add_to(&mut digest));)+
                digest
            }
        }
    };
}
component_list!(declare_layouts);

fn flagged<T>(len: usize, active: impl Fn(usize) -> bool, nth: fn(usize) -> T) -> Vec<Flagged<T>> {
    (0..len).map(|n| Flagged { active: active(n), value: nth(n) }).collect()
}

fn active<T>(array: &[Flagged<T>]) -> impl Iterator<Item = &T> {
    array.iter().filter(|place| place.active).map(|place| &place.value)
}

fn packed<T>(population: &[Kind], kind: Kind, nth: fn(usize) -> T) -> Vec<T> {
    let members = || (0..population.len()).filter(|&n| population[n] == kind);
    let mut values = Vec::with_capacity(members().count());
    values.extend(members().map(nth));
    values
}
