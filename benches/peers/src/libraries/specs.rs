//! specs: a `VecStorage` and a hierarchical bit set per component. Each batch borrows its storages once.

use crate::components::{bundle::*, *};
use crate::*;
use specs::storage::MaskedStorage;
use specs::{Component, Entity, Join, VecStorage, World, WorldExt};

pub struct Specs(World);

macro_rules! impl_component {
    ($($field:ident: $C:ident,)*) => { $(
        impl Component for $C {
            type Storage = VecStorage<Self>;
        }
    )* };
}
components!(impl_component);

impl Specs {
    fn knows<C: Component>(&self) -> bool {
        self.0.has_value::<MaskedStorage<C>>()
    }

    /// A despawn visits every registered storage, so register only those that a workload uses.
    fn register<C: Component<Storage: Default>>(&mut self) {
        if !self.knows::<C>() {
            self.0.register::<C>();
        }
    }
}

macro_rules! impl_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        impl Systems for Specs { $(
            fn $system(&mut self) {
                $(let $($mut)? $field = self.0.write_storage::<$C>();)+
                ($(&$($mut)? $field,)+).join().for_each(|($($field,)+)| systems::$system($($field),+));
            }
        )* }
    };
}
systems!(impl_systems);

macro_rules! impl_spawn {
    ($($Bundle:ident($($field:ident: $C:ident),+))*) => { $(
        impl Spawn<$Bundle> for Specs {
            type Handle = Entity;

            fn spawn(
                &mut self,
                count: usize,
                make: impl Fn(usize) -> $Bundle,
                mut keep: impl FnMut(usize, Entity),
            ) {
                $(self.register::<$C>();)+
                let entities: Vec<_> = self.0.create_iter().take(count).collect();
                paste::paste! {
                    $(let mut [<$field _storage>] = self.0.write_storage::<$C>();)+
                    for (i, entity) in entities.into_iter().enumerate() {
                        let ($($field,)+) = make(i);
                        $([<$field _storage>].insert(entity, $field).unwrap();)+
                        keep(i, entity);
                    }
                }
            }
        }
    )* };
}
bundles!(impl_spawn);

impl Library for Specs {
    const NAME: &'static str = "specs";

    fn new(_: Idiom) -> Self {
        Self(World::new())
    }

    fn despawn(&mut self, entities: &[Entity]) {
        self.0.delete_entities(entities).unwrap();
    }

    fn look_up(&mut self, entities: &[Entity], mut visit: impl FnMut(&Position)) {
        let positions = self.0.read_storage::<Position>();
        for &entity in entities {
            visit(positions.get(entity).unwrap());
        }
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => { $(
                if self.knows::<$C>() {
                    self.0.read_storage::<$C>().join().for_each(|value| digest.add(value));
                }
            )* };
        }
        components!(add);
        digest
    }
}

impl Reshapes for Specs {
    fn launch(&mut self, entity: Entity, velocity: Velocity) {
        self.register::<Velocity>();
        self.0.write_storage().insert(entity, velocity).unwrap();
    }

    fn poison(&mut self, entities: &[Entity], poison: Poison) {
        self.register::<Poison>();
        let mut storage = self.0.write_storage();
        for &entity in entities {
            storage.insert(entity, poison).unwrap();
        }
    }

    fn cure(&mut self, entities: &[Entity]) {
        let mut storage = self.0.write_storage::<Poison>();
        for &entity in entities {
            storage.remove(entity).unwrap();
        }
    }
}
