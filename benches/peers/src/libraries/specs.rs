//! specs: a `VecStorage` and a hierarchical bit set per component. Each batch borrows its storages once.

use crate::components::{bundle::*, *};
use crate::*;
use specs::storage::MaskedStorage;
use specs::{Builder, Component, Entity, Join, VecStorage, World, WorldExt};

pub struct Specs {
    world: World,
    idiom: Idiom,
}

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
        self.world.has_value::<MaskedStorage<C>>()
    }

    /// A despawn visits every registered storage, so register only those that a workload uses.
    fn register<C: Component<Storage: Default>>(&mut self) {
        if !self.knows::<C>() {
            self.world.register::<C>();
        }
    }
}

macro_rules! impl_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        impl Systems for Specs { $(
            fn $system(&mut self) {
                $(let $($mut)? $field = self.world.write_storage::<$C>();)+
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
                let entities: Vec<_> = match self.idiom {
                    Idiom::OneByOne => (0..count).map(|_| self.world.create_entity().build()).collect(),
                    _ => self.world.create_iter().take(count).collect(),
                };
                paste::paste! {
                    $(let mut [<$field _storage>] = self.world.write_storage::<$C>();)+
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

    fn new(idiom: Idiom) -> Self {
        Self { world: World::new(), idiom }
    }

    fn despawn(&mut self, entities: &[Entity]) {
        match self.idiom {
            Idiom::OneByOne => {
                entities.iter().for_each(|&one| self.world.delete_entity(one).unwrap())
            }
            _ => self.world.delete_entities(entities).unwrap(),
        }
    }

    fn look_up(&mut self, entities: &[Entity], mut visit: impl FnMut(&Position)) {
        let positions = self.world.read_storage::<Position>();
        for &entity in entities {
            visit(positions.get(entity).unwrap());
        }
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => { $(
                if self.knows::<$C>() {
                    self.world.read_storage::<$C>().join().for_each(|value| digest.add(value));
                }
            )* };
        }
        components!(add);
        digest
    }
}

impl Reshapes for Specs {
    fn launch(&mut self, launches: &[(Entity, Velocity)]) {
        self.register::<Velocity>();
        let mut storage = self.world.write_storage();
        for &(entity, velocity) in launches {
            storage.insert(entity, velocity).unwrap();
        }
    }

    fn halt(&mut self, entities: &[Entity]) {
        let mut storage = self.world.write_storage::<Velocity>();
        for &entity in entities {
            storage.remove(entity).unwrap();
        }
    }

    fn poison(&mut self, entities: &[Entity], poison: Poison) {
        self.register::<Poison>();
        let mut storage = self.world.write_storage();
        for &entity in entities {
            storage.insert(entity, poison).unwrap();
        }
    }

    fn cure(&mut self, entities: &[Entity]) {
        let mut storage = self.world.write_storage::<Poison>();
        for &entity in entities {
            storage.remove(entity).unwrap();
        }
    }
}
