//! Parts across modules. Those across crates are in `tests/ui/full/parts.rs`.

use ecs_core::prelude::*;

macro_rules! data {
    ($($name:ident($field:ty);)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub $field);
    )*};
}

mod motion {
    data! { Position(i32); Velocity(i32); ChildOf(ecs_core::Entity); Gravity(i32); Bump(u8); }

    const START: i32 = 10;

    ecs_core::define_part! {
        /// Things that move.
        pub motion {
            components {
                /// Where it is.
                #[track] #[alias("place")] position: Position,
                #[requires(position)] velocity: self::Velocity,
                #[relation(cascade)] child_of: ChildOf,
                #[cfg(not(test))] absent: Missing,
            }
            resources { gravity: Gravity = Gravity(-START), ticks: u64 }
            events { bump: Bump }
            archetypes {
                abstract Mover { position: Position(START), velocity: Velocity(1) }
                #[alias("Pebble")] #[derive(PartialEq, Serialize)]
                Stone: Mover { velocity: Velocity(super::START) }
            }
            retired { mass: f32, drag }
        }
    }
}

mod fire {
    data! { Burning(u8); }

    const START: i32 = 30;

    ecs_core::define_part! {
        pub(crate) fire {
            parts { super::motion::motion }
            components { #[requires(position, fuel)] burning: Burning }
            archetypes { Spark: Mover { position: crate::declarations::parts::Position(START) } }
        }
    }
}

mod weather {
    ecs_core::define_part! {
        pub(super) weather {
            parts { super::motion::motion }
            archetypes { #[children(child_of: Stone, Stone)] Hail: Stone {} }
        }
    }
}

use fire::Burning;
use motion::{Bump, ChildOf, Gravity, Position, Velocity};
use weather::weather as renamed;

const START: i32 = 2;

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Split {
        components { fuel: u8 }
        parts { fire::fire, renamed, #[cfg(not(test))] missing::part, }
        archetypes { Torch: Spark { burning: Burning(5), fuel } }
    }
}

mod whole {
    use super::{Bump, Burning, ChildOf, Gravity, Position, Velocity};

    ecs_core::define_world! {
        #[derive(Serialize, Deserialize)]
        pub struct Whole {
            components {
                fuel: u8,
                #[requires(position, fuel)] burning: Burning,
                #[relation(cascade)] child_of: ChildOf,
                #[requires(position)] velocity: Velocity,
                #[track] position: Position,
            }
            resources { ticks: u64, gravity: Gravity = Gravity(-10) }
            events { bump: Bump }
            archetypes {
                abstract Mover { position: Position(10), velocity: Velocity(1) }
                Torch: Spark { burning: Burning(5), fuel }
                Stone: Mover { velocity: Velocity(2) }
                Spark: Mover { position: Position(30) }
                #[children(child_of: Stone, Stone)] Hail: Stone {}
            }
        }
    }
}

#[test]
fn values_mean_what_they_do_where_they_are_written() {
    let torch = Torch::declared();
    assert_eq!((torch.position, torch.velocity, torch.fuel), (Position(30), Velocity(1), 0));
    let mut world = Split::new();
    assert_eq!((world.resource::<Gravity>(), world.resource::<u64>()), (&Gravity(-10), &0));

    let stone = motion::Stone { position: Position(10), velocity: Velocity(START) };
    assert_eq!(*world.template::<motion::Stone>(), stone);
    assert_eq!(serde_json::to_string(&stone).unwrap(), r#"{"position":10,"velocity":2}"#);
    world.template_mut::<fire::Spark>().velocity.0 = 7;
    let spark = world.spawn_spark();
    assert_eq!(world.get::<Velocity>(spark), Some(&Velocity(7)));
}

#[test]
fn attributes_travel_and_a_shared_part_comes_once() {
    let names: Vec<_> = Split::components().iter().map(ecs_core::ComponentInfo::name).collect();
    assert_eq!(names, ["position", "velocity", "child_of", "burning", "fuel"]);
    let [position, _, child_of, burning, _] = Split::components() else { unreachable!() };
    assert!(position.is_tracked() && position.aliases() == ["place"] && child_of.cascades());
    assert!(burning.requires().eq(["position", "fuel"]));

    let archetypes = Split::archetypes().iter().map(|info| (info.name(), info.tree_size()));
    assert!(archetypes.eq([("Stone", 1), ("Spark", 1), ("Hail", 3), ("Torch", 1)]));
    assert!(Split::new().template_prefab("Pebble").is_some());
    assert!(format!("{:?}", Split::new()).contains("Hail { position: Position(10)"));
}

#[test]
fn moving_entries_into_parts_changes_no_save() {
    macro_rules! played {
        ($world:ty) => {{
            let mut world = <$world>::new();
            let (torch, _, _) = (world.spawn_torch(), world.spawn_hail(), world.spawn_spark());
            world.spawn((ChildOf(torch), Position(4)));
            world.send(Bump(1));
            world.end_tick();
            (world.checksum(), postcard::to_allocvec(&world).unwrap())
        }};
    }
    let (checksum, bytes) = played!(whole::Whole);
    assert_eq!(played!(Split), (checksum, bytes.clone()));
    assert_eq!(postcard::from_bytes::<Split>(&bytes).unwrap().checksum(), checksum);
}

#[test]
fn a_parts_retired_names_are_skipped() {
    define_world! {
        #[derive(Serialize)]
        struct Old { components { mass: f32, fuel: u8 } }
    }
    let mut old = Old::new();
    let entity = old.spawn((2.5_f32, 9_u8));
    let loaded: Split = postcard::from_bytes(&postcard::to_allocvec(&old).unwrap()).unwrap();
    assert!(loaded.component_names(entity).eq(["fuel"]));
}

macro_rules! twins {
    ($($module:ident $field:ty),*) => {$(
        mod $module {
            /// Neither `Clone` nor `Debug`.
            pub struct Timer(pub $field);
            #[derive(Clone, Default)]
            pub struct Plain;

            ecs_core::define_part! { pub common { components { $module: Timer } } }
            ecs_core::define_part! {
                pub other { components { plain: Plain } archetypes { Blank { plain } } }
            }
        }
    )*};
}

twins!(left u8, right u16);

ecs_core::define_part! { empty {} }

#[test]
fn parts_and_types_of_one_name_do_not_collide() {
    define_world! { struct World { parts { left::common, right::common, left::other, empty } } }
    define_world! { struct Other { parts { right::other } } }

    let mut world = World::new();
    let entity = world.spawn((left::Timer(1), right::Timer(300), left::Blank::declared()));
    assert!(world.component_names(entity).eq(["left", "right", "plain"]));
    let (left, right) = world.query::<(&left::Timer, &right::Timer)>().single().unwrap();
    assert_eq!((left.0, right.0, Other::components().len()), (1, 300, 1));
}
