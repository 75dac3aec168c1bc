//! The small game in hecs.

use super::{Defers, Game, ShipParts, spark, systems};
use crate::components::*;
use crate::systems::over_slices;
use crate::{Digest, Idiom};
use hecs::{CommandBuffer, Entity, PreparedQuery, World};
use std::iter::zip;
use std::ops::Range;

pub struct Hecs {
    world: World,
    idiom: Idiom,
    prepared: Prepared,
    drifters: PreparedQuery<(&'static mut Position, Option<&'static Velocity>)>,
    commands: CommandBuffer,
}

macro_rules! declare_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        #[derive(Default)]
        struct Prepared {
            $($system: PreparedQuery<($(&'static $($mut)? $C,)+)>,)*
        }

        fn tick(Hecs { world, idiom, prepared, .. }: &mut Hecs) { $({
            type Query<'a> = ($(&'a $($mut)? $C,)+);
            let visit = |($($field,)+): Query| systems::$system($($field),+);
            match idiom {
                Idiom::Prepared => prepared.$system.query_mut(world).for_each(visit),
                Idiom::Columns => {
                    for table in world.archetypes() {
                        $(let Some($($mut)? $field) = table.get::<&$($mut)? $C>() else { continue };)+
                        over_slices!(systems::$system, $(&$($mut)? *$field),+);
                    }
                }
                _ => world.query_mut::<Query>().into_iter().for_each(visit),
            }
        })* }
    };
}
crate::small_systems!(declare_systems);

impl Game for Hecs {
    const NAME: &'static str = "hecs";
    const IDIOMS: &'static [Idiom] = &[Idiom::ForEach, Idiom::Prepared, Idiom::Columns];
    type Handle = Entity;

    fn new(idiom: Idiom) -> Self {
        let (world, prepared, drifters, commands) = Default::default();
        Self { world, idiom, prepared, drifters, commands }
    }

    fn spawn(&mut self, kind: usize, n: usize) -> Entity {
        macro_rules! spawn {
            ($($number:literal $Kind:ident($($field:ident: $C:ident),+))*) => {
                match kind { $($number => self.world.spawn(($($C::nth(n),)+)),)* _ => unreachable!() }
            };
        }
        crate::small_kinds!(spawn)
    }

    fn despawn(&mut self, _: usize, entity: Entity) {
        self.world.despawn(entity).unwrap();
    }

    fn tick(&mut self) {
        tick(self);
    }

    fn drift(&mut self) {
        let visit = |(position, velocity)| systems::drift(position, velocity);
        match self.idiom {
            Idiom::Prepared => self.drifters.query_mut(&mut self.world).for_each(visit),
            Idiom::Columns => {
                for table in self.world.archetypes() {
                    let Some(mut positions) = table.get::<&mut Position>() else { continue };
                    match table.get::<&Velocity>() {
                        Some(velocities) => {
                            zip(&mut *positions, &*velocities).for_each(|(position, velocity)| {
                                systems::drift(position, Some(velocity))
                            })
                        }
                        None => positions.iter_mut().for_each(|it| systems::drift(it, None)),
                    }
                }
            }
            _ => {
                let query = self.world.query_mut::<(&mut Position, Option<&Velocity>)>();
                query.into_iter().for_each(visit);
            }
        }
    }

    fn look_up(&mut self, ships: &[Entity], mut visit: impl FnMut(ShipParts)) {
        let view = self.world.view_mut::<ShipParts>();
        ships.iter().for_each(|&ship| visit(view.get(ship).unwrap()));
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => {
                $(self.world.query_mut::<&$C>().into_iter().for_each(|value| digest.add(value));)*
            };
        }
        crate::small_components!(add);
        digest
    }
}

impl Defers for Hecs {
    fn replace_sparks(&mut self, numbers: Range<usize>) {
        for (entity, _) in self.world.query_mut::<(Entity, &Data)>() {
            self.commands.despawn(entity);
        }
        numbers.for_each(|n| self.commands.spawn(spark(n)));
        self.commands.run_on(&mut self.world);
    }
}
