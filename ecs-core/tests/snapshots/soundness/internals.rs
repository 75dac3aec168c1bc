//! The macro expands in the user's module, so the user can reach what it generates.

use super::probe::{Probe, alive};
use ecs_core::__private::{Layout, Visitor};
use ecs_core::prelude::*;
use std::mem::{swap, take};

type Left = Probe<'l'>;
type Right = Probe<'r'>;

define_world! {
    struct Own {
        components { left: Left, right: Right }
        resources { number: u8 }
    }
}

#[test]
fn swapping_or_taking_the_private_field_moves_the_whole_world() {
    let (mut a, mut b) = (Own::bounded(1), Own::new());
    let entity = a.spawn(Left::new());
    *a.resource_mut::<u8>() = 7;
    b.spawn_batch((0..70).map(|_| Right::new()));

    swap(&mut a.__ecs_storage, &mut b.__ecs_storage);
    assert_eq!((a.len(), a.query::<&Right>().count(), a.query::<&Left>().count()), (70, 70, 0));
    assert_eq!((b.room(), b.has::<Left>(entity), *b.resource::<u8>()), (0, true, 7));

    let Own { __ecs_storage: taken } = take(&mut b);
    a.__ecs_storage = taken;
    assert!(b.is_empty());
    assert_eq!(alive(), [a.get::<Left>(entity).unwrap().number()]);
    drop(a.__ecs_storage);
    assert_eq!(alive(), [0; 0]);
}

/// Leaves a column out, so that a restore makes it disagree with the entities.
impl ecs_core::Cloneable for Own {
    fn __clone_resources(_: &Self::Resources) -> Self::Resources {
        Self::__resources()
    }

    fn __each_clone<V: Visitor<Self>>(visitor: &mut V) {
        visitor.cloned::<Left>();
    }
}

#[test]
fn columns_that_disagree_with_the_entities_are_still_safe() {
    let mut crowded = Own::new();
    let entities: Vec<_> =
        crowded.spawn_batch((0..70).map(|_| (Left::new(), Right::new()))).collect();

    // The masks claim values that the column lacks.
    let mut claimed = ecs_core::__private::clone(&crowded);
    assert!(claimed.get::<Right>(entities[69]).is_none());
    assert!(claimed.view_mut::<&mut Right, ()>().get_mut(entities[69]).is_none());
    assert_eq!(claimed.query::<(&Left, &Right)>().count(), 0);
    claimed.insert(entities[68], Right::new()).unwrap();
    claimed.despawn(entities[69]).unwrap();

    // The column has values in slots that no entity has.
    ecs_core::__private::clone_from(&mut crowded, &Own::new());
    assert!(crowded.get::<Right>(entities[69]).is_none());
    crowded.query_mut::<(Entity, &mut Right)>().for_each(|(_, right)| *right = Right::new());
    crowded.despawn_all();

    drop((claimed, crowded));
    assert_eq!(alive(), [0; 0]);
}

impl Tracks<Left> for Own {}

#[test]
fn a_false_claim_of_tracking_finds_no_changes() {
    let mut world = Own::new();
    let entity = world.spawn(Left::new());
    world.query_mut::<Mut<Left>>().for_each(|mut left| *left = Left::new());
    assert_eq!(world.query_filtered::<Entity, ChangedThisTick<Left>>().count(), 0);
    world.despawn(entity).unwrap();
    assert!(world.removed::<Left>().this_tick().is_empty());
}
