//! The small game in shipyard.

use super::{Game, ShipParts, systems};
use crate::components::*;
use crate::{Digest, Idiom};
use shipyard::{EntityId, Get, IntoIter, View, ViewMut, World};

pub struct Shipyard(World);

impl Shipyard {
    fn view<C: shipyard::Component + Send + Sync>(&self) -> View<'_, C> {
        self.0.borrow::<View<C>>().unwrap()
    }
}

impl Game for Shipyard {
    const NAME: &'static str = "shipyard";
    type Handle = EntityId;

    fn new(_: Idiom) -> Self {
        Self(World::new())
    }

    fn spawn(&mut self, kind: usize, n: usize) -> EntityId {
        macro_rules! spawn {
            ($($number:literal $Kind:ident($($field:ident: $C:ident),+))*) => {
                match kind { $($number => self.0.add_entity(($($C::nth(n),)+)),)* _ => unreachable!() }
            };
        }
        crate::small_kinds!(spawn)
    }

    fn despawn(&mut self, _: usize, entity: EntityId) {
        assert!(self.0.delete_entity(entity));
    }

    #[allow(unused_parens, reason = "a lone view iterates faster than a tuple of one")]
    fn tick(&mut self) {
        macro_rules! run {
            ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => { $({
                $(let $($mut)? $field = self.0.borrow::<ViewMut<$C>>().unwrap();)+
                ($(&$($mut)? $field),+).iter().for_each(|($($field),+)| systems::$system($($field),+));
            })* };
        }
        crate::small_systems!(run);
    }

    fn drift(&mut self) {
        let (mut positions, velocities) =
            (self.0.borrow::<ViewMut<Position>>().unwrap(), self.view::<Velocity>());
        let all = (&mut positions).iter().with_id();
        all.for_each(|(entity, position)| systems::drift(position, velocities.get(entity).ok()));
    }

    fn look_up(&mut self, ships: &[EntityId], mut visit: impl FnMut(ShipParts)) {
        let (positions, velocities) = (self.view::<Position>(), self.view::<Velocity>());
        let (rotations, healths) = (self.view::<Rotation>(), self.view::<Health>());
        let views = (&positions, &velocities, &rotations, &healths, &self.view::<Transform>());
        ships.iter().for_each(|&ship| visit(views.get(ship).unwrap()));
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => {
                $(self.view::<$C>().iter().for_each(|value| digest.add(value));)*
            };
        }
        crate::small_components!(add);
        digest
    }
}
