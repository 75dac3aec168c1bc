//! The small game in specs.

use super::{Defers, Game, ShipParts, spark, systems};
use crate::components::*;
use crate::{Digest, Idiom};
use specs::{Builder, Entity, Join, LazyUpdate, LendJoin, World, WorldExt};
use std::ops::Range;

pub struct Specs(World);

impl Game for Specs {
    const NAME: &'static str = "specs";
    type Handle = Entity;

    fn new(_: Idiom) -> Self {
        let mut world = World::new();
        macro_rules! register {
            ($($field:ident: $C:ident,)*) => { $(world.register::<$C>();)* };
        }
        crate::small_components!(register);
        Self(world)
    }

    fn spawn(&mut self, kind: usize, n: usize) -> Entity {
        let entity = self.0.create_entity();
        macro_rules! spawn {
            ($($number:literal $Kind:ident($($field:ident: $C:ident),+))*) => {
                match kind { $($number => entity$(.with($C::nth(n)))+.build(),)* _ => unreachable!() }
            };
        }
        crate::small_kinds!(spawn)
    }

    fn despawn(&mut self, _: usize, entity: Entity) {
        self.0.delete_entity(entity).unwrap();
    }

    fn tick(&mut self) {
        macro_rules! run {
            ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => { $({
                $(let $($mut)? $field = self.0.write_storage::<$C>();)+
                ($(&$($mut)? $field,)+).join().for_each(|($($field,)+)| systems::$system($($field),+));
            })* };
        }
        crate::small_systems!(run);
    }

    fn drift(&mut self) {
        let mut positions = self.0.write_storage::<Position>();
        let velocities = self.0.read_storage::<Velocity>();
        let all = (&mut positions, (&velocities).maybe()).join();
        all.for_each(|(position, velocity)| systems::drift(position, velocity));
    }

    fn look_up(&mut self, ships: &[Entity], mut visit: impl FnMut(ShipParts)) {
        macro_rules! read {
            ($($storage:ident: $C:ident),*) => {
                $(let $storage = self.0.read_storage::<$C>();)*
                ships.iter().for_each(|&ship| visit(($($storage.get(ship).unwrap()),*)));
            };
        }
        read!(a: Position, b: Velocity, c: Rotation, d: Health, e: Transform);
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => {
                $(self.0.read_storage::<$C>().join().for_each(|value| digest.add(value));)*
            };
        }
        crate::small_components!(add);
        digest
    }
}

impl Defers for Specs {
    fn replace_sparks(&mut self, numbers: Range<usize>) {
        {
            let (entities, lazy) = (self.0.entities(), self.0.read_resource::<LazyUpdate>());
            for (entity, _) in (&entities, &self.0.read_storage::<Data>()).join() {
                entities.delete(entity).unwrap();
            }
            let new = numbers.map(|n| (entities.create(), spark(n)));
            let (positions, data): (Vec<_>, Vec<_>) =
                new.map(|(entity, (position, data))| ((entity, position), (entity, data))).unzip();
            lazy.insert_all(positions);
            lazy.insert_all(data);
        }
        self.0.maintain();
    }
}
