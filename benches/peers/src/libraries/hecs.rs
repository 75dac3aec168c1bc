//! hecs: archetype tables.

use crate::components::{bundle::*, *};
use crate::systems::over_slices;
use crate::*;
use hecs::{ColumnBatchType, Entity, PreparedQuery, World};

pub struct Hecs {
    world: World,
    idiom: Idiom,
    prepared: Prepared,
}

macro_rules! impl_systems {
    ($($system:ident($($field:ident: [$($mut:tt)?] $C:ident),+))*) => {
        #[derive(Default)]
        struct Prepared {
            $($system: PreparedQuery<($(&'static $($mut)? $C,)+)>,)*
        }

        impl Systems for Hecs { $(
            fn $system(&mut self) {
                type Query<'a> = ($(&'a $($mut)? $C,)+);
                let visit = |($($field,)+): Query| systems::$system($($field),+);
                match self.idiom {
                    Idiom::ForLoop => {
                        for item in self.world.query_mut::<Query>() {
                            visit(item);
                        }
                    }
                    Idiom::Prepared => {
                        self.prepared.$system.query_mut(&mut self.world).for_each(visit);
                    }
                    Idiom::Columns => {
                        for table in self.world.archetypes() {
                            $(let Some($($mut)? $field) = table.get::<&$($mut)? $C>() else {
                                continue;
                            };)+
                            over_slices!(systems::$system, $(&$($mut)? *$field),+);
                        }
                    }
                    _ => self.world.query_mut::<Query>().into_iter().for_each(visit),
                }
            }
        )* }
    };
}
systems!(impl_systems);

macro_rules! impl_spawn {
    ($($Bundle:ident($($field:ident: $C:ident),+))*) => { $(
        impl Spawn<$Bundle> for Hecs {
            type Handle = Entity;

            fn spawn(
                &mut self,
                count: usize,
                make: impl Fn(usize) -> $Bundle,
                mut keep: impl FnMut(usize, Entity),
            ) {
                if self.idiom == Idiom::OneByOne {
                    return (0..count).for_each(|i| keep(i, self.world.spawn(make(i))));
                }
                let keep = |(i, entity)| keep(i, entity);
                if self.idiom != Idiom::Columns {
                    return self.world.spawn_batch((0..count).map(make)).enumerate().for_each(keep);
                }
                let mut columns = ColumnBatchType::new();
                columns.add_bundle::<$Bundle>();
                let batch = columns.into_batch(count as u32);
                {
                    let mut writers = ($(batch.writer::<$C>().unwrap(),)+);
                    for i in 0..count {
                        let ($($field,)+) = make(i);
                        paste::paste! {
                            let ($([<$field _writer>],)+) = &mut writers;
                            $([<$field _writer>].push($field).unwrap();)+
                        }
                    }
                }
                self.world.spawn_column_batch(batch.build().unwrap()).enumerate().for_each(keep);
            }
        }
    )* };
}
bundles!(impl_spawn);

impl Library for Hecs {
    const NAME: &'static str = "hecs";

    fn idioms(operation: Operation) -> &'static [Idiom] {
        match operation {
            Operation::Iterate => &[Idiom::ForEach, Idiom::Prepared, Idiom::Columns],
            Operation::Spawn | Operation::Reshape => &[Idiom::Batch, Idiom::Columns],
            Operation::Other => &[Idiom::Usual],
        }
    }

    fn new(idiom: Idiom) -> Self {
        Self { world: World::new(), idiom, prepared: Prepared::default() }
    }

    fn despawn(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.despawn(entity).unwrap();
        }
    }

    fn look_up(&mut self, entities: &[Entity], mut visit: impl FnMut(&Position)) {
        let view = self.world.view_mut::<&Position>();
        for &entity in entities {
            visit(view.get(entity).unwrap());
        }
    }

    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        macro_rules! add {
            ($($field:ident: $C:ident,)*) => {
                $(self.world.query_mut::<&$C>().into_iter().for_each(|value| digest.add(value));)*
            };
        }
        components!(add);
        digest
    }
}

impl Reshapes for Hecs {
    fn launch(&mut self, launches: &[(Entity, Velocity)]) {
        for &(entity, velocity) in launches {
            self.world.insert_one(entity, velocity).unwrap();
        }
    }

    fn halt(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.remove_one::<Velocity>(entity).unwrap();
        }
    }

    fn poison(&mut self, entities: &[Entity], poison: Poison) {
        for &entity in entities {
            self.world.insert_one(entity, poison).unwrap();
        }
    }

    fn cure(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world.remove_one::<Poison>(entity).unwrap();
        }
    }
}

impl_ages!(Hecs);
