//! The small game in gecs.

use super::{Game, ShipParts, systems};
use crate::components::*;
use crate::{Digest, Idiom};
use gecs::prelude::*;

pub struct Gecs(SmallWorld);

macro_rules! declare_world {
    ($($number:literal $Kind:ident($($field:ident: $C:ident),+))*) => {
        ecs_world! {
            ecs_name!(SmallWorld);
            $(ecs_archetype!($Kind, dyn, $($C),+);)*
        }

        fn spawn(world: &mut SmallWorld, kind: usize, n: usize) -> EntityAny {
            match kind {
                $($number => world.archetype_mut::<$Kind>().create(($($C::nth(n),)+)).into(),)*
                _ => unreachable!(),
            }
        }

        fn despawn(world: &mut SmallWorld, kind: usize, entity: EntityAny) {
            match kind {
                $($number => _ = world.archetype_mut::<$Kind>().destroy(Entity::<$Kind>::from_any(entity)).unwrap(),)*
                _ => unreachable!(),
            }
        }
    };
}
crate::small_kinds!(declare_world);

impl Game for Gecs {
    const NAME: &'static str = "gecs";
    type Handle = EntityAny;

    fn new(_: Idiom) -> Self {
        Self(SmallWorld::default())
    }

    fn spawn(&mut self, kind: usize, n: usize) -> EntityAny {
        spawn(&mut self.0, kind, n)
    }

    fn despawn(&mut self, kind: usize, entity: EntityAny) {
        despawn(&mut self.0, kind, entity);
    }

    fn tick(&mut self) {
        let world = &mut self.0;
        macro_rules! run {
            ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
                $(ecs_iter!(world, |$($field: &$($mut)? $C),+| { systems::$system($($field),+) });)*
            };
        }
        crate::small_systems!(run);
    }

    fn drift(&mut self) {
        // It has no optional term, so the kinds that stand still are named.
        let world = &mut self.0;
        ecs_iter!(world, |at: &mut Position, it: &Velocity| { systems::drift(at, Some(it)) });
        macro_rules! still {
            ($($Kind:ident)*) => {
                $(ecs_iter!(world, |_kind: &Entity<$Kind>, at: &mut Position| { systems::drift(at, None) });)*
            };
        }
        still!(Rock Coin Chest Tower);
    }

    fn look_up(&mut self, ships: &[EntityAny], mut visit: impl FnMut(ShipParts)) {
        let archetype = self.0.archetype_mut::<Ship>();
        for &ship in ships {
            let it = archetype.view(Entity::<Ship>::from_any_unchecked(ship)).unwrap();
            visit((it.position, it.velocity, it.rotation, it.health, it.transform));
        }
    }

    fn digest(&mut self) -> Digest {
        let (world, mut digest) = (&mut self.0, Digest::default());
        macro_rules! add {
            ($($C:ident)*) => { $(ecs_iter!(world, |value: &$C| { digest.add(value) });)* };
        }
        add!(Position Velocity Rotation Health Transform);
        digest
    }
}
