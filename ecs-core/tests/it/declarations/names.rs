//! No name of the user's upsets the macro.

use ecs_core::prelude::*;

#[test]
fn raw_identifiers() {
    define_world! {
        #[derive(Debug, Serialize)]
        struct r#World {
            components { r#type: u8, #[requires(r#type)] r#move: u16, r#plain: u32 }
            resources { r#static: u8 }
            events { r#yield: u8 }
            archetypes { r#Thing { r#type: 1, r#move, plain } }
        }
    }
    let mut world = World::new();
    let thing = world.spawn_thing();
    assert!(world.component_names(thing).eq(["type", "move", "plain"]));
    assert_eq!((Thing::declared().r#type, World::archetypes()[0].name()), (1, "Thing"));
    let printed = format!("{world:?} {}", serde_json::to_string(&world).unwrap());
    assert!(printed.contains("static") && !printed.contains("r#"), "{printed}");
}

#[test]
fn section_and_attribute_names_as_entries() {
    define_world! {
        struct World {
            components { components: u8, archetypes: u16, track: u32, declared: u64, größe: i8 }
            archetypes { Resources { components, archetypes, track, declared: 4, größe } }
        }
    }
    let mut world = World::new();
    let entity = world.spawn_resources();
    assert_eq!(world.get::<u64>(entity), Some(&Resources::declared().declared));
}

#[test]
fn constructors_are_in_snake_case() {
    define_world! {
        struct World { components {} archetypes { UFOPilot {} BigRedBall {} Level2Boss {} X {} } }
    }
    let spawns = [
        World::spawn_ufo_pilot,
        World::spawn_big_red_ball,
        World::spawn_level2_boss,
        World::spawn_x,
    ];
    let mut world = World::new();
    assert_eq!(spawns.map(|spawn| spawn(&mut world).slot()), [0, 1, 2, 3]);
}

/// Declares unit structs, and a world that has each as a component, a resource and an event.
macro_rules! world_of {
    ($($field:ident: $name:ident),*) => {
        $(
            #[derive(
                ::core::clone::Clone, ::core::fmt::Debug, ::core::default::Default,
                ::serde::Serialize, ::serde::Deserialize,
            )]
            pub struct $name;
        )*

        ::ecs_core::define_world! {
            #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
            pub struct World {
                components { $(#[track] $field: $name),* }
                resources { $($field: $name,)* #[local] device: ::core::primitive::u8 }
                events { $($field: $name),* }
                archetypes { Everything { $($field),* } }
            }
        }
    };
}

mod internals {
    world_of! {
        t: T, r: R, s: S, v: V, w: W, d: D, b: B, storage: Storage, column: Column, columns: Columns,
        resources: Resources, bits: Bits, shape: Shape, layout: Layout, entity: Entity, has: Has,
        template: Template, ecs: Ecs, mask: Mask, bundle: Bundle, world: Shared, visitor: Local
    }
}

#[no_implicit_prelude]
mod no_prelude {
    world_of! { position: Position }
}

#[expect(dead_code, non_camel_case_types, unused_macros, reason = "they exist only to shadow")]
mod shadowed_prelude {
    struct usize;
    struct str;
    struct u32;
    trait Sized {}
    trait Drop {}
    mod core {}
    mod std {}
    mod alloc {}
    mod ecs_core {}
    macro_rules! unreachable {
        () => {};
    }

    #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::default::Default)]
    pub struct Option;
    pub struct Some;
    pub struct None;
    pub struct Ok;
    pub struct Result;
    pub struct Vec;
    pub struct Box;
    pub struct Clone;
    pub struct Default;

    ::ecs_core::define_world! {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub struct World {
            components { #[transient] option: Option, #[track] number: u64 }
            resources { number: u64, #[local] vec: Vec = Vec }
            events { number: u64 }
            archetypes { Everything { option, number } }
        }
    }
}

fn survives_a_save<W>(spawn: fn(&mut W) -> Entity)
where
    W: Ecs + Clone + std::fmt::Debug + serde::Serialize + serde::de::DeserializeOwned,
{
    let mut world = W::new();
    let entity = spawn(&mut world);
    let save = serde_json::to_string(&world.clone()).unwrap();
    assert!(serde_json::from_str::<W>(&save).unwrap().contains(entity), "{world:?}");
}

#[test]
fn types_named_like_the_librarys_own() {
    survives_a_save(internals::World::spawn_everything);
}

#[test]
fn a_missing_or_shadowed_prelude() {
    survives_a_save(no_prelude::World::spawn_everything);
    survives_a_save(shadowed_prelude::World::spawn_everything);
}

define_world! { struct Game { components { a: u8, b: u16 } archetypes { Ball { a: 1, b: 2 } } } }
define_world! { struct Effects { components { b: u16, a: u8 } archetypes { Spark { a: 3 } } } }

#[test]
fn two_worlds_in_a_module_share_types() {
    let (mut game, mut effects) = (Game::new(), Effects::new());
    let (ball, spark) = (game.spawn_ball(), effects.spawn_spark());
    effects.insert(spark, game.remove::<u16>(ball).unwrap().unwrap()).unwrap();
    assert_eq!(effects.query::<(&u8, &u16)>().single(), Ok((&3, &2)));
}

#[test]
fn a_world_inside_a_function_sees_its_items() {
    const START: u8 = 4;
    #[derive(Clone, Debug, PartialEq)]
    struct Local(u8);
    define_world! {
        struct World { components { local: Local } archetypes { Thing { local: Local(START) } } }
    }
    let mut world = World::new();
    let thing = world.spawn_thing();
    assert_eq!(world.get(thing), Some(&Local(4)));
}
