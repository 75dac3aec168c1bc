//! Declarations that need a crate of their own to show that they work.

//@ denied_lints
#![forbid(unsafe_code, warnings, unused, missing_docs, missing_debug_implementations)]
#![forbid(dead_code, unused_imports, unused_qualifications, unused_results, unreachable_pub)]
#![forbid(rust_2018_idioms, trivial_casts, single_use_lifetimes, unnameable_types)]

use full::{Ecs, Hit, Position, Score, Sprite, define_world};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default)]
struct Secret;

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components { position: Position, #[track] sprite: Sprite, #[transient] secret: Secret }
        resources { score: Score, #[local] device: u8 }
        events { hit: Hit }
        archetypes { Good { position, sprite, secret } Empty {} }
        retired { old: u16 }
    }
}

define_world! {
    struct Private { components { sprite: Sprite } archetypes { NeverSpawned { sprite } } }
}

fn main() {
    assert_eq!(World::new().len() + Private::new().len(), 0);
}

//@ serde_needs_no_import
full::define_world! { #[derive(Serialize, Deserialize)] struct World { components { n: u8 } } }

fn main() {
    use full::{Ecs, ecs_core::Saves};
    assert_eq!(World::new().checksum(), World::new().checksum());
}

//@ the_most_components
use ecs_core::prelude::*;

define_world! {
    struct World {
        components {
            //+ 1023
            #[requires(c0)]
            last: u64,
        }
    }
}

fn main() {
    let mut world = World::new();
    let entity = world.spawn((7_u64, [1_u8; 1022], [0_u8; 0]));
    assert_eq!((World::components().len(), size_of::<Mask<World>>()), (1024, 128));
    assert!(world.component_names(entity).eq(["c0", "c1022", "last"]));
    assert!(world.query::<(&u64, &[u8; 1022])>().eq([(&7, &[1; 1022])]));
    assert!(world.remove::<[u8; 0]>(entity).is_err());
    world.despawn(entity).unwrap();
    assert_eq!(world.query::<&u64>().count(), 0);
}
