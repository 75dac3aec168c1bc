//! Parts from another crate, and the mistakes that parts allow.

//@ from_a_library
#![forbid(unsafe_code, warnings, unused, missing_docs, missing_debug_implementations)]
#![forbid(dead_code, unused_imports, unused_qualifications, unused_results, unreachable_pub)]
#![forbid(rust_2018_idioms, trivial_casts, single_use_lifetimes, unnameable_types)]

use full::Ecs;

/// Has the name of a private constant of the library.
const START: u32 = 500;

ecs_core::define_part! {
    looks {
        parts { status::effects }
        components { sprite: full::Sprite }
        archetypes { Lamp: Ember { sprite: full::Sprite(START) } }
    }
}

full::define_world! {
    #[derive(Clone, Debug, Serialize)]
    pub(crate) struct World {
        parts { status::effects, looks }
        archetypes { Torch: Lamp { glow } }
    }
}

fn main() {
    let mut world = World::new();
    let torch = world.spawn_torch();
    status::systems().run(&mut world).unwrap();
    assert_eq!((world.len(), world.resource::<status::Heat>().0), (2, 24));
    assert_eq!(world.get::<full::Sprite>(torch).unwrap().0, 500);
}

//@ clash_with_the_world
full::define_world! {
    struct World { parts { status::effects } components { sprite: u16, burning: u32 } }
    //                                                                 ^ component `burning` is declared twice: in the part `effects` ( | lib.rs: | and here | rename or remove one
}
fn main() {}

//@ clash_between_parts
ecs_core::define_part! { oven { components { sprite: u16 } resources { heat: u32 } } }
full::define_world! { struct World { parts { oven, status::effects } } }
//                                                 ^ resource `heat` is declared twice: in the part `oven` (parts-clash_between_parts.rs:45) and in the part `effects`
fn main() {}

//@ clash_of_archetypes
full::define_world! {
    struct World { parts { status::effects } components { sprite: u16 } archetypes { Ember {} } }
    //                                                                               ^ archetype `Ember` is declared twice: in the part `effects`
}
fn main() {}

//@ world_lacks_a_requirement
full::define_world! { struct World { parts { status::effects } } }
//                                           ^ `glow` of the part `effects` requires `sprite`, which this world lacks | declare it in the `components` section
fn main() {}

//@ archetype_reaches_outside
ecs_core::define_part! { looks { archetypes { Lamp { sprite } } } }
//                                                   ^ unknown component `sprite` | list the part that declares it
full::define_world! { struct World { parts { looks } components { sprite: u16 } } }
const _: fn(&mut World) -> full::Entity = World::spawn_lamp;
fn main() {}

//@ mistake_is_reported_once
ecs_core::define_part! {
    looks {
        components { sprite: u16, #[requires(sprite)] glow: u8 }
        archetypes { Lamp { glow } }
        //                  ^ archetype `Lamp` has `glow`, which requires `sprite`
    }
}
ecs_core::define_part! { outer { parts { looks } } }
full::define_world! { struct World { parts { outer } } }
fn main() {}

//@ turned_off_in_the_part
ecs_core::define_part! { looks { components { #[cfg(any())] sprite: u16 } } }
full::define_world! { struct World { parts { looks } archetypes { Lamp { sprite } } } }
//                                                                       ^ `#[cfg]` turns `sprite` off
fn main() {}

//@ resource_without_a_default
ecs_core::define_part! { looks { resources { bare: full::Bare } } }
//                                                 ^ `Bare` has no `Default`, so this entry needs a value
full::define_world! { struct World { parts { looks } } }
fn main() {}

//@ entry_lacks_a_trait
ecs_core::define_part! { looks { components { bare: full::Bare } } }
full::define_world! { #[derive(Clone)] struct World { parts { looks } } }
//                                                            ^ Bare | Clone
fn main() {}

//@ unknown_part
full::define_world! { struct World { parts { status::efects } } }
//                                                   ^ `efects`
fn main() {}

//@ struct_keyword
ecs_core::define_part! { pub struct looks {} }
//                           ^ a part is no struct | write `pub effects {
fn main() {}

//@ attribute_of_a_world
ecs_core::define_part! { #[compactable] looks {} }
//                         ^ `#[compactable]` does not belong here | put it on the world
fn main() {}

//@ one_type_in_two_places
full::define_world! {
    struct World { parts { status::effects } components { sprite: u16, fire: status::Burning } }
    //~ conflicting implementations | Has<Burning> | first implementation here
    //~ conflicting implementations | Holds<Burning>
}
fn main() {}

//@ many_parts
macro_rules! many {
    ($([$($name:ident)*])*) => {
        $($(ecs_core::define_part! { $name { retired { $name } } })*)*
        full::define_world! { struct World { parts { $($($name,)*)* } } }
    };
}
many! {
    [a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9]
    [c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4 d5 d6 d7 d8 d9]
    [e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 f0 f1 f2 f3 f4 f5 f6 f7 f8 f9]
    [g0 g1 g2 g3 g4 g5 g6 g7 g8 g9 h0 h1 h2 h3 h4 h5 h6 h7 h8 h9]
    [i0 i1 i2 i3 i4 i5 i6 i7 i8 i9 j0 j1 j2 j3 j4 j5 j6 j7 j8 j9]
}
fn main() {
    assert!(full::Ecs::is_empty(&World::default()));
}
