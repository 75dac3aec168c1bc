//! Relations, children, disabling, local components and compaction, rule by rule.

mod children;
mod compaction;
mod disabling;
mod locals;
mod panics;
mod relations;
mod saves;

use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::panic::{AssertUnwindSafe, catch_unwind};

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

data! {
    struct ChildOf(Entity);
    struct OwnedBy(Entity);
    struct Target(Entity);
    struct Place(i32);
    struct Health(i32);
    struct Pooled;
    struct Paused;
    struct Cache(u8);
}

/// Stands for a handle to something outside the world.
#[derive(Debug, PartialEq)]
struct Body(u32);
#[derive(Debug, PartialEq)]
struct Joint(u32);
struct Voice(#[allow(dead_code, reason = "it is counted")] std::rc::Rc<()>);

macro_rules! worlds {
    ($($module:ident $([$attribute:meta])?),*) => {$(
        #[allow(dead_code, reason = "each world has a constructor for every archetype")]
        mod $module {
            use super::*;

            define_world! {
                $(#[$attribute])?
                #[derive(Clone, Debug, Serialize, Deserialize)]
                pub(super) struct World {
                    components {
                        #[relation] #[track] target: Target,
                        #[relation(cascade)] owned_by: OwnedBy,
                        #[relation(cascade)] child_of: ChildOf,
                        place: Place,
                        #[track] health: Health,
                        #[disables] pooled: Pooled,
                        #[disables] paused: Paused,
                        #[transient] cache: Cache,
                        #[local(reclaim)] #[requires(place)] body: Body,
                        #[local(reclaim)] #[requires(body)] joint: Joint,
                        #[local] voice: Voice,
                    }
                    archetypes {
                        Gem { health: Health(1), child_of }
                        #[children(child_of: Gem)]
                        Wand { place: Place(1) }
                        Bar { place: Place(2) }
                        #[children(child_of: Wand, Bar)]
                        Hero { place: Place(0), health: Health(9) }
                        #[children(target: Bar)]
                        Boss: Hero { health: Health(99) }
                        #[children(child_of: Bar)]
                        Pet { owned_by, health: Health(3) }
                    }
                }
            }
        }
    )*};
}

worlds!(plain, packed[compactable]);

/// Runs the tests on a plain world and on a compactable one, in which `shuffle` moves rows.
macro_rules! on_both_worlds {
    ($($item:item)*) => {
        mod plain {
            use crate::structure::{plain::*, *};
            #[allow(dead_code)]
            fn shuffle(_: &mut World) {}
            $($item)*
        }
        mod packed {
            use crate::structure::{packed::*, *};
            #[allow(dead_code)]
            fn shuffle(world: &mut World) {
                world.compact();
            }
            $($item)*
        }
    };
}

use on_both_worlds;

#[track_caller]
fn panic_message(work: impl FnOnce()) -> String {
    let payload = catch_unwind(AssertUnwindSafe(work)).expect_err("it should panic");
    *payload.downcast().expect("the message has arguments")
}

fn list(entities: impl Iterator<Item = Entity>) -> Vec<Entity> {
    entities.collect()
}

fn dead(world: &mut impl Ecs) -> Entity {
    let entity = world.spawn(());
    world.despawn(entity).unwrap();
    entity
}
