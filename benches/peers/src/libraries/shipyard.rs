//! shipyard: a sparse set per component, untracked. Each batch borrows its views once.

use crate::components::{bundle::*, *};
use crate::*;
use shipyard::all_storages::CustomStorageAccess;
use shipyard::sparse_set::SparseSet;
use shipyard::{
    AddComponent, AllStoragesViewMut, Delete, EntitiesViewMut, EntityId, Get, IntoIter, View,
    ViewMut, World,
};

pub struct Shipyard {
    world: World,
    idiom: Idiom,
}

macro_rules! impl_component {
    ($($field:ident: $C:ident,)*) => { $(
        impl shipyard::Component for $C {
            type Tracking = shipyard::track::Untracked;
        }
    )* };
}
components!(impl_component);

macro_rules! impl_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        impl Systems for Shipyard { $(
            #[allow(unused_parens, reason = "a lone view iterates faster than a tuple of one")]
            fn $system(&mut self) {
                $(let $($mut)? $field = self.world.borrow::<ViewMut<$C>>().unwrap();)+
                ($(&$($mut)? $field),+).iter().for_each(|($($field),+)| systems::$system($($field),+));
            }
        )* }
    };
}
systems!(impl_systems);

macro_rules! impl_spawn {
    ($($Bundle:ident($($field:ident: $C:ident),+))*) => { $(
        impl Spawn<$Bundle> for Shipyard {
            type Handle = EntityId;

            fn spawn(
                &mut self,
                count: usize,
                make: impl Fn(usize) -> $Bundle,
                mut keep: impl FnMut(usize, EntityId),
            ) {
                if self.idiom == Idiom::Batch {
                    let spawned = self.world.bulk_add_entity((0..count).map(make));
                    return spawned.enumerate().for_each(|(i, entity)| keep(i, entity));
                }
                // Only this way reuses the slots of despawned entities.
                let mut entities = self.world.borrow::<EntitiesViewMut>().unwrap();
                $(let mut $field = self.world.borrow::<ViewMut<$C>>().unwrap();)+
                for i in 0..count {
                    keep(i, entities.add_entity(($(&mut $field,)+), make(i)));
                }
            }
        }
    )* };
}
bundles!(impl_spawn);

impl Library for Shipyard {
    const NAME: &'static str = "shipyard";

    fn idioms(operation: Operation) -> &'static [Idiom] {
        match operation {
            Operation::Spawn => &[Idiom::Batch, Idiom::OneByOne],
            _ => &[Idiom::Usual],
        }
    }

    fn new(idiom: Idiom) -> Self {
        Self { world: World::new(), idiom }
    }

    fn despawn(&mut self, entities: &[EntityId]) {
        let mut storages = self.world.borrow::<AllStoragesViewMut>().unwrap();
        for &entity in entities {
            assert!(storages.delete_entity(entity));
        }
    }

    fn look_up(&mut self, entities: &[EntityId], mut visit: impl FnMut(&Position)) {
        let positions = self.world.borrow::<View<Position>>().unwrap();
        for &entity in entities {
            visit(positions.get(entity).unwrap());
        }
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => { $(
                // Borrowing a view would create the storage, and slow down every later despawn.
                if let Ok(set) = self.world.all_storages().unwrap().custom_storage::<SparseSet<$C>>() {
                    set.as_slice().iter().for_each(|value| digest.add(value));
                }
            )* };
        }
        components!(add);
        digest
    }
}

impl Reshapes for Shipyard {
    fn launch(&mut self, launches: &[(EntityId, Velocity)]) {
        let mut storage = self.world.borrow::<ViewMut<Velocity>>().unwrap();
        for &(entity, velocity) in launches {
            storage.add_component_unchecked(entity, velocity);
        }
    }

    fn halt(&mut self, entities: &[EntityId]) {
        let mut storage = self.world.borrow::<ViewMut<Velocity>>().unwrap();
        for &entity in entities {
            assert!(storage.delete(entity));
        }
    }

    fn poison(&mut self, entities: &[EntityId], poison: Poison) {
        let mut storage = self.world.borrow::<ViewMut<Poison>>().unwrap();
        for &entity in entities {
            storage.add_component_unchecked(entity, poison);
        }
    }

    fn cure(&mut self, entities: &[EntityId]) {
        let mut storage = self.world.borrow::<ViewMut<Poison>>().unwrap();
        for &entity in entities {
            assert!(storage.delete(entity));
        }
    }
}
