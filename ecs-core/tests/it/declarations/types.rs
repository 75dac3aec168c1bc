//! Any `'static` type is a component.

use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

#[test]
fn paths_generics_and_foreign_types() {
    trait Units {
        type Length;
    }
    struct Metric;
    impl Units for Metric {
        type Length = u16;
    }
    define_world! {
        struct World {
            components {
                path: crate::game::Sprite,
                global: ::std::string::String,
                map: BTreeMap<u8, Vec<Option<u8>>>,
                projected: <Metric as Units>::Length,
                array: [u8; 1 + 2],
                text: &'static str,
                callback: for<'a> fn(&'a str, u8) -> &'a str,
                object: Box<dyn Fn(u8, u8) -> u8 + Send>,
                target: Option<Entity>,
            }
            archetypes {
                Thing {
                    map: [(1, vec![None])].into_iter().collect::<BTreeMap<u8, _>>(),
                    callback: |text, skip| &text[skip.into()..],
                    text: if cfg!(any()) { "no" } else { "yes" },
                    path, global, projected, array, target,
                }
            }
        }
    }
    let mut world = World::new();
    let thing = world.spawn_thing();
    let add: Box<dyn Fn(u8, u8) -> u8 + Send> = Box::new(|a, b| a + b);
    world.insert(thing, add).unwrap();
    assert_eq!(world.component_names(thing).count(), 9);
    assert_eq!((Thing::declared().callback)(world.get::<&str>(thing).unwrap(), 1), "es");
    assert_eq!(world.get::<Box<dyn Fn(u8, u8) -> u8 + Send>>(thing).unwrap()(1, 2), 3);
}

mod hiding {
    use ecs_core::prelude::*;

    #[derive(Clone, Default)]
    struct Secret;

    define_world! {
        #[derive(Clone)]
        pub struct World {
            components { #[track] secret: Secret }
            resources { secret: Secret }
            events { secret: Secret }
            archetypes { Spy { secret } }
        }
    }
}

#[test]
fn private_types_in_a_public_world() {
    let mut world = hiding::World::new();
    let spy = world.spawn_spy();
    assert!(world.clone().has::<hiding::Spy>(spy));
}

#[test]
fn types_with_no_traits_that_are_not_send() {
    struct Bare(*const u8, Rc<Cell<u8>>);
    define_world! {
        struct World {
            components { bare: Bare }
            resources { bare: Bare = Bare(std::ptr::null(), Rc::default()) }
            events { bare: Bare }
        }
    }
    let mut world = World::new();
    world.run(|shared: Res<Bare>, mut commands: Commands<World>| {
        commands.spawn(Bare(shared.0, shared.1.clone()));
    });
    world.query::<&Bare>().for_each(|bare| bare.1.set(5));
    assert_eq!(world.resource::<Bare>().1.get(), 5);
}

#[test]
fn zero_sized_uninhabited_and_overaligned_types() {
    #[derive(Clone)]
    #[repr(align(256))]
    struct Aligned(u8);
    #[derive(Clone)]
    #[repr(align(512))]
    struct Empty;
    define_world! {
        #[derive(Clone)]
        struct World {
            components { aligned: Aligned, empty: Empty, never: std::convert::Infallible }
        }
    }
    let mut world = World::new();
    world.spawn_batch((0..70).map(|n| (Aligned(n), Empty)));
    world.run(|mut commands: Commands<World>| commands.spawn((Aligned(70), Empty)));
    let copy = world.clone();
    assert!(copy.query::<&Aligned>().map(|aligned| aligned.0).eq(0..=70));
    for (aligned, empty) in copy.query::<(&Aligned, &Empty)>() {
        assert!(std::ptr::from_ref(aligned).is_aligned() && std::ptr::from_ref(empty).is_aligned());
    }
    assert_eq!(copy.query::<&std::convert::Infallible>().count(), 0);
}

#[test]
fn a_tuple_is_one_component_unless_its_parts_all_are() {
    define_world! {
        struct World {
            components { size: (f32, f32), range: (u8, u16), level: u8 }
            archetypes { Crate { size: (1.0, 2.0), level } }
        }
    }
    let mut world = World::new();
    let entity = world.spawn((Crate::declared(), (3_u8, 4_u16)));
    assert_eq!(world.query::<(&(f32, f32), &(u8, u16))>().single(), Ok((&(1.0, 2.0), &(3, 4))));
    assert_eq!(world.remove::<(u8, u16)>(entity), Ok(Some((3, 4))));
    assert!(world.component_names(entity).eq(["size", "level"]));
}

#[test]
fn types_that_hold_a_prefab_of_their_own_world() {
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    struct Spawner(Prefab<World>);
    define_world! {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        struct World {
            components { spawner: Spawner, level: u8 }
            resources { library: Vec<Prefab<World>> }
            events { request: Prefab<World> }
            archetypes { Nest { spawner: Spawner(Prefab::new().with(3_u8)) } }
        }
    }
    let mut world = World::new();
    let nest = world.template_prefab("Nest").unwrap();
    world.resource_mut::<Vec<Prefab<World>>>().push(nest);
    let save = std::thread::spawn(move || serde_json::to_string(&world.clone()).unwrap());
    let mut world: World = serde_json::from_str(&save.join().unwrap()).unwrap();

    let nest = world.spawn_prefab(world.resource::<Vec<Prefab<World>>>()[0].clone()).unwrap();
    let egg = world.spawn_prefab(world.get::<Spawner>(nest).unwrap().0.clone()).unwrap();
    assert_eq!(world.get::<u8>(egg), Some(&3));
}

#[test]
fn self_in_a_type_means_the_world() {
    define_world! {
        struct World {
            components { inner: Box<Self>, name: String }
            resources { blank: Prefab<Self> }
        }
    }
    let (mut outer, mut inner) = (World::new(), World::new());
    inner.spawn(String::from("deep"));
    let holder = outer.spawn(Box::new(inner));
    assert!(outer.get::<Box<World>>(holder).unwrap().query::<&String>().eq(["deep"]));
    assert_eq!(outer.resource::<Prefab<World>>().mask(), Mask::EMPTY);
}

#[test]
fn fragments_from_another_macro() {
    macro_rules! wrapped {
        ($(#[$meta:meta])* $vis:vis $world:ident, $name:ident: $ty:ty = $value:expr, $path:path, $old:literal) => {
            define_world! {
                $(#[$meta])*
                $vis struct $world {
                    components {
                        #[alias($old)] $name: $ty,
                        #[cfg(test)] #[requires($name)] list: Vec<$ty>,
                        sprite: $path,
                        hit: $crate::game::Hit,
                        row: [$ty; $value * 2],
                    }
                    resources { $name: $ty = $value * 2 }
                    archetypes { Thing { $name: $value, list: vec![$value, 10 - $value], sprite, hit } }
                }
            }
        };
    }
    wrapped!(#[derive(Clone)] World, level: u8 = 1 + 2, crate::game::Sprite, "rank");

    let mut world = World::new().clone();
    let thing = world.spawn_thing();
    assert_eq!((*world.resource::<u8>(), world.get::<Vec<u8>>(thing)), (6, Some(&vec![3, 7])));
    assert_eq!(Mask::<World>::named("row"), Some(Mask::of::<[u8; 6]>()));
    assert_eq!(Mask::<World>::named("rank"), Some(Mask::of::<u8>()));
}
