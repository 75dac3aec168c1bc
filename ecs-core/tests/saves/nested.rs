//! Values that hold prefabs, scenes and worlds.

use ecs_core::{Scene, prelude::*};

#[test]
fn a_world_may_hold_its_own_prefabs_scenes_and_worlds() {
    define_world! {
        #[derive(Clone, Serialize, Deserialize)]
        struct World {
            components { odds: Option<f32>, spawner: Prefab<Self>, stash: Scene<Self>, dream: Box<Self> }
        }
    }
    let mut world = World::new();
    let first = world.spawn(Some(f32::INFINITY));
    world.spawn((Prefab::<World>::new().with(Some(0.5f32)), world.copy_out([first])));
    world.spawn(Box::new(world.clone()));
    let loaded: [World; 2] = [
        World::from_bytes(&world.to_bytes().unwrap()).unwrap(),
        serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap(),
    ];
    assert_eq!(loaded.map(|it| it.checksum()), [world.checksum(); 2]);
}

#[test]
fn a_prefab_inside_a_value_is_converted_once() {
    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Doubled(u16);
    impl From<u8> for Doubled {
        fn from(old: u8) -> Self {
            Self(u16::from(old) * 2)
        }
    }
    define_world! {
        #[derive(Clone, Serialize, Deserialize)]
        struct Old { components { size: u8 } resources { egg: Prefab<Self> } }
    }
    define_world! {
        #[version(1)]
        #[derive(Clone, Serialize, Deserialize)]
        struct New { components { #[before(1, u8)] size: Doubled } resources { egg: Prefab<Self> } }
    }
    let mut old = Old::new();
    old.resource_mut::<Prefab<Old>>().insert(4u8);
    let once = New::from_bytes(&old.to_bytes().unwrap()).unwrap();
    let twice: New = serde_json::from_str(&serde_json::to_string(&once).unwrap()).unwrap();
    assert_eq!(twice.resource::<Prefab<New>>().get(), Some(&Doubled(8)));
}
