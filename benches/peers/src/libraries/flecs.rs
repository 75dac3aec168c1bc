//! flecs_ecs: archetype tables in C. Queries are cached, and the binding's aliasing locks are off.

use crate::components::{bundle::*, *};
use crate::systems::over_slices;
use crate::{Digest, Idiom, Library, Operation, Reshapes, Spawn, Systems};
use crate::{bundles, components, systems};
use flecs_ecs::core::{
    Builder, Entity, EntityView, IdOperations, Query, QueryAPI, QueryBuilderImpl, World, flecs,
};
use flecs_ecs::sys;

pub struct Flecs {
    // Declared before the world, because they must be dropped first.
    queries: Queries,
    world: World,
    idiom: Idiom,
    staging: Staging,
}

/// A table to spawn single entities in. The binding's own way moves an entity once per component.
/// It must be used with the world that it came from.
#[derive(Clone, Copy)]
pub struct Table(*mut sys::ecs_table_t);

impl Table {
    /// The table of entities that have nothing.
    pub const NONE: Self = Self(std::ptr::null_mut());

    /// The table that also has the component or pair `id`.
    pub fn with(self, world: &World, id: u64) -> Self {
        // SAFETY: the table is null or this world's, and flecs deletes a table only with one of its ids.
        Self(unsafe { sys::ecs_table_add_id(world.ptr_mut(), self.0, id) })
    }

    /// An entity whose components have their default values.
    pub fn spawn(self, world: &World) -> EntityView<'_> {
        // SAFETY: as in `with`.
        EntityView::new_from(world, unsafe { sys::ecs_new_w_table(world.ptr_mut(), self.0) })
    }
}

macro_rules! declare_staging {
    ($($field:ident: $C:ident,)*) => {
        /// Bulk spawning copies from slices. These are allocated up front, outside the timing.
        #[allow(dead_code, reason = "some components are never spawned with")]
        struct Staging {
            $($field: Vec<$C>,)*
        }

        impl Staging {
            fn new(world: &World) -> Self {
                $(world.component::<$C>();)*
                Self { $($field: Vec::with_capacity(10_000),)* }
            }
        }
    };
}
components!(declare_staging);

/// Borrows the next field of a table.
macro_rules! next_field {
    ($name:ident = $table:ident[$index:ident] as mut $C:ident) => {
        let mut $name = $table.field_mut::<$C>($index.next().unwrap());
        let $name = $name.as_mut_slice();
    };
    ($name:ident = $table:ident[$index:ident] as $C:ident) => {
        let $name = $table.field::<$C>($index.next().unwrap());
        let $name = $name.as_slice();
    };
}
pub(crate) use next_field;

macro_rules! impl_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        struct Queries {
            $($system: Query<($(&'static $($mut)? $C,)+)>,)*
        }

        impl Queries {
            fn new(world: &World) -> Self {
                Self { $($system: world.query::<($(&$($mut)? $C,)+)>().set_cached().build(),)* }
            }
        }

        impl Systems for Flecs { $(
            fn $system(&mut self) {
                let query = &self.queries.$system;
                if matches!(self.idiom, Idiom::ForEach | Idiom::Sparse) {
                    return query.each(|($($field,)+)| systems::$system($($field),+));
                }
                query.run(|mut table| {
                    while table.next() {
                        let mut index = 0..;
                        $(next_field!($field = table[index] as $($mut)? $C);)+
                        over_slices!(systems::$system, $($field),+);
                    }
                });
            }
        )* }
    };
}
systems!(impl_systems);

macro_rules! impl_spawn {
    ($($Bundle:ident($($field:ident: $C:ident),+))*) => { $(
        impl Spawn<$Bundle> for Flecs {
            type Handle = Entity;

            fn spawn(
                &mut self,
                count: usize,
                make: impl Fn(usize) -> $Bundle,
                mut keep: impl FnMut(usize, Entity),
            ) {
                if self.idiom == Idiom::OneByOne {
                    let table = Table::NONE$(.with(&self.world, *self.world.component_id::<$C>()))+;
                    return (0..count).for_each(|i| {
                        let ($($field,)+) = make(i);
                        keep(i, table.spawn(&self.world)$(.set($field))+.id());
                    });
                }
                $(self.staging.$field.clear();)+
                for ($($field,)+) in (0..count).map(make) {
                    $(self.staging.$field.push($field);)+
                }
                let mut bulk = self.world.entity_bulk(count as u32);
                let spawned = bulk$(.set(&self.staging.$field))+.build();
                spawned.into_iter().enumerate().for_each(|(i, entity)| keep(i, entity));
            }
        }
    )* };
}
bundles!(impl_spawn);

impl Library for Flecs {
    const NAME: &'static str = "flecs_ecs";

    fn idioms(operation: Operation) -> &'static [Idiom] {
        match operation {
            Operation::Iterate => &[Idiom::ForEach, Idiom::Columns],
            Operation::Reshape => &[Idiom::Columns, Idiom::Sparse],
            _ => &[Idiom::Usual],
        }
    }

    fn new(idiom: Idiom) -> Self {
        let world = World::new();
        if idiom == Idiom::Sparse {
            world.component::<Poison>().add_trait::<flecs::DontFragment>();
        }
        Self { staging: Staging::new(&world), queries: Queries::new(&world), world, idiom }
    }

    fn despawn(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.view(entity).destruct();
        }
    }

    fn look_up(&mut self, entities: &[Entity], mut visit: impl FnMut(&Position)) {
        // The typed `get` is slower, and without the locks the binding declares its C call wrongly.
        let id = self.world.component_id::<Position>();
        for &entity in entities {
            let position = self.view(entity).get_untyped(id).cast::<Position>();
            // SAFETY: the pointer is null or this entity's `Position`, and the world is not changing.
            visit(unsafe { position.as_ref() }.unwrap());
        }
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => {
                $(self.world.new_query::<&$C>().each(|value| digest.add(value));)*
            };
        }
        components!(add);
        digest
    }
}

impl Flecs {
    fn view(&self, entity: Entity) -> EntityView<'_> {
        EntityView::new_from(&self.world, entity)
    }
}

impl Reshapes for Flecs {
    fn launch(&mut self, launches: &[(Entity, Velocity)]) {
        for &(entity, velocity) in launches {
            self.view(entity).set(velocity);
        }
    }

    fn halt(&mut self, entities: &[Entity]) {
        let velocity = self.world.component_id::<Velocity>();
        for &entity in entities {
            self.view(entity).remove(velocity);
        }
    }

    fn poison(&mut self, entities: &[Entity], poison: Poison) {
        for &entity in entities {
            self.view(entity).set(poison);
        }
    }

    fn cure(&mut self, entities: &[Entity]) {
        let poison = self.world.component_id::<Poison>();
        for &entity in entities {
            self.view(entity).remove(poison);
        }
    }
}
