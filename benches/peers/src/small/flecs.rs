//! The small game in flecs_ecs. Queries are cached, and the binding's aliasing locks are off.

use super::{Defers, Game, ShipParts, THREADS, Threads, spark, systems};
use crate::components::*;
use crate::libraries::flecs::next_field;
use crate::systems::over_slices;
use crate::{Digest, Idiom};
use flecs_ecs::prelude::*;
use std::ops::Range;

pub struct Flecs {
    // Declared before the world, because they must be dropped first.
    queries: Queries,
    drifters: Query<(&'static mut Position, Option<&'static Velocity>)>,
    sparks: Query<&'static Data>,
    world: World,
    idiom: Idiom,
    has_threads: bool,
}

macro_rules! declare_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        struct Queries {
            $($system: Query<($(&'static $($mut)? $C,)+)>,)*
        }

        impl Queries {
            fn new(world: &World) -> Self {
                Self { $($system: world.query::<($(&$($mut)? $C,)+)>().set_cached().build(),)* }
            }
        }

        fn tick(Flecs { idiom, queries, .. }: &mut Flecs) { $(
            if *idiom == Idiom::Columns {
                queries.$system.run(|mut table| {
                    while table.next() {
                        let mut index = 0..;
                        $(next_field!($field = table[index] as $($mut)? $C);)+
                        over_slices!(systems::$system, $($field),+);
                    }
                });
            } else {
                queries.$system.each(|($($field,)+)| systems::$system($($field),+));
            }
        )* }
    };
}
crate::small_systems!(declare_systems);

impl Game for Flecs {
    const NAME: &'static str = "flecs_ecs";
    const IDIOMS: &'static [Idiom] = &[Idiom::ForEach, Idiom::Columns];
    type Handle = Entity;

    fn new(idiom: Idiom) -> Self {
        let world = World::new();
        macro_rules! register {
            ($($field:ident: $C:ident,)*) => { $(world.component::<$C>();)* };
        }
        crate::small_components!(register);
        let drifters = world.query::<(&mut Position, Option<&Velocity>)>().set_cached().build();
        let sparks = world.query::<&Data>().set_cached().build();
        Self { queries: Queries::new(&world), drifters, sparks, world, idiom, has_threads: false }
    }

    fn spawn(&mut self, kind: usize, n: usize) -> Entity {
        let entity = self.world.entity();
        macro_rules! spawn {
            ($($number:literal $Kind:ident($($field:ident: $C:ident),+))*) => {
                match kind { $($number => entity$(.set($C::nth(n)))+.id(),)* _ => unreachable!() }
            };
        }
        crate::small_kinds!(spawn)
    }

    fn despawn(&mut self, _: usize, entity: Entity) {
        EntityView::new_from(&self.world, entity).destruct();
    }

    fn tick(&mut self) {
        tick(self);
    }

    fn drift(&mut self) {
        if self.idiom != Idiom::Columns {
            return self.drifters.each(|(position, velocity)| systems::drift(position, velocity));
        }
        self.drifters.run(|mut table| {
            while table.next() {
                let mut index = 0..;
                next_field!(positions = table[index] as mut Position);
                if table.is_set(1) {
                    next_field!(velocities = table[index] as Velocity);
                    std::iter::zip(positions, velocities)
                        .for_each(|(position, velocity)| systems::drift(position, Some(velocity)));
                } else {
                    positions.iter_mut().for_each(|it| systems::drift(it, None));
                }
            }
        });
    }

    fn look_up(&mut self, ships: &[Entity], mut visit: impl FnMut(ShipParts)) {
        // The typed `get` is slower, and without the locks the binding declares its C call wrongly.
        macro_rules! read {
            ($($id:ident: $C:ident),*) => {
                $(let $id = self.world.component_id::<$C>();)*
                for &ship in ships {
                    let ship = EntityView::new_from(&self.world, ship);
                    // SAFETY: each pointer is null or this entity's component, and the world is not changing.
                    visit(unsafe { ($(ship.get_untyped($id).cast::<$C>().as_ref().unwrap()),*) });
                }
            };
        }
        read!(a: Position, b: Velocity, c: Rotation, d: Health, e: Transform);
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => {
                $(self.world.new_query::<&$C>().each(|value| digest.add(value));)*
            };
        }
        crate::small_components!(add);
        digest
    }
}

impl Defers for Flecs {
    fn replace_sparks(&mut self, numbers: Range<usize>) {
        self.world.defer_begin();
        self.sparks.each_entity(|entity, _| entity.destruct());
        for (position, data) in numbers.map(spark) {
            self.world.entity().set(position).set(data);
        }
        self.world.defer_end();
    }
}

impl Flecs {
    /// flecs runs no two systems at once. It shares each among its threads instead.
    fn progress(&mut self, wobbles: bool) {
        if !std::mem::replace(&mut self.has_threads, true) {
            self.world.set_threads(THREADS as i32);
            self.world.system::<&mut Transform>().par_each(systems::tumble);
            if wobbles {
                self.world.system::<&mut Rotation>().par_each(systems::wobble);
            }
        }
        self.world.progress();
    }
}

impl Threads for Flecs {
    const GROUPS: &'static [Idiom] = &[Idiom::Split];

    fn tumble_in_parallel(&mut self) {
        self.progress(false);
    }

    fn run_group(&mut self) {
        self.progress(true);
    }
}
