//! The two layouts that keep an entity's components together, in an array of structs.

use crate::model::{Kind, Layout, SIZES, System, Visit};
use bench_peers::Digest;

macro_rules! declare_fat {
    ($first:ident: $size:expr, $($name:ident: $floats:expr),+ $(,)?) => {
        /// Room for every component, whether or not the entity has it. In list order, so that the
        /// most used share a cache line.
        #[repr(C)]
        struct Fat {
            $first: ty!($first),
            $($name: ty!($name),)+
        }

        impl Fat {
            fn nth(n: usize) -> Self {
                Self { $first: <ty!($first)>::nth(n), $($name: <ty!($name)>::nth(n),)+ }
            }

            fn add_to(&self, digest: &mut Digest, kind: Kind) {
                self.$first.add_to(digest);
                if kind == Kind::Actor {
                    $(self.$name.add_to(digest);)+
                }
            }
        }
    };
}
component_list!(declare_fat);

/// The components, and what says which of them count.
#[repr(C)]
struct Tagged<Tag> {
    tag: Tag,
    fat: Fat,
}

/// One fat struct per entity, and a switch on its type.
pub struct Switch(Vec<Tagged<Kind>>);

macro_rules! switch_system {
    ($($name:ident)+) => {
        |Switch(entities), visit| {
            let update = |entity: &mut Tagged<Kind>| match entity.tag {
                Kind::Actor => update!($(entity.fat.$name),+),
                Kind::Scenery => {}
            };
            match visit {
                Visit::All(simd) => simd.run(#[inline(always)] || {
                    for entity in entities {
                        update(entity);
                    }
                }),
                Visit::Each(handles) => handles.iter().for_each(|&n| update(&mut entities[n as usize])),
            }
        }
    };
}

impl Layout for Switch {
    type Handle = u32;

    const SYSTEMS: &[System<Self>] = &systems!(switch_system);

    fn new(population: &[Kind], keep: impl FnMut(u32)) -> Self {
        actors(population).for_each(keep);
        Self(
            population
                .iter()
                .enumerate()
                .map(|(n, &tag)| Tagged { tag, fat: Fat::nth(n) })
                .collect(),
        )
    }

    fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        self.0.iter().for_each(|entity| entity.fat.add_to(&mut digest, entity.tag));
        digest
    }
}

/// The indices of the actors.
pub fn actors(population: &[Kind]) -> impl Iterator<Item = u32> {
    (0..).zip(population).filter(|(_, kind)| **kind == Kind::Actor).map(|(n, _)| n)
}

/// Fat structs with a mask each, and for each component a list of the entities that have it.
pub struct Lists {
    entities: Vec<Tagged<u16>>,
    lists: Vec<Vec<u32>>,
}

const fn mask_of_first(components: usize) -> u16 {
    (1 << components) - 1
}

macro_rules! lists_system {
    ($($name:ident)+) => {
        |Lists { entities, lists }, visit| {
            const TOUCHED: usize = [$(stringify!($name)),+].len();
            let handles = match visit {
                Visit::All(_) => lists[..TOUCHED].iter().min_by_key(|list| list.len()).unwrap(),
                Visit::Each(handles) => handles,
            };
            for &n in handles {
                let entity = &mut entities[n as usize];
                if entity.tag & mask_of_first(TOUCHED) == mask_of_first(TOUCHED) {
                    update!($(entity.fat.$name),+);
                }
            }
        }
    };
}

impl Layout for Lists {
    type Handle = u32;

    const SYSTEMS: &[System<Self>] = &systems!(lists_system);

    fn new(population: &[Kind], keep: impl FnMut(u32)) -> Self {
        actors(population).for_each(keep);
        let entity = |(n, &kind)| {
            let components = if kind == Kind::Actor { SIZES.len() } else { 1 };
            Tagged { tag: mask_of_first(components), fat: Fat::nth(n) }
        };
        let mut lists = vec![(0..population.len() as u32).collect()];
        lists.resize(SIZES.len(), actors(population).collect());
        Self { entities: population.iter().enumerate().map(entity).collect(), lists }
    }

    fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        for entity in &self.entities {
            entity
                .fat
                .add_to(&mut digest, if entity.tag == 1 { Kind::Scenery } else { Kind::Actor });
        }
        digest
    }
}
