//! Edits and copies keep what serde skips.

use super::formats::*;
use ecs_core::Error;
use ecs_core::prelude::*;
use ecs_core::reflect::{Place, Value};
use serde::{Deserialize, Serialize};
use serde_json::json;

data! {
    pub struct Sprite { pub scale: u8, #[serde(skip)] pub texture: u32 }
    pub struct Layers(pub Vec<Sprite>);
    pub struct Hat(pub Option<Sprite>);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rope(Entity, u8, #[serde(skip)] u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Uid {
    number: u8,
    #[serde(skip)]
    cache: u32,
}

/// Not `Clone`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Voice {
    volume: u8,
    #[serde(skip)]
    channel: u32,
}

fn sprite(scale: u8, texture: u32) -> Sprite {
    Sprite { scale, texture }
}

define_world! {
    #[derive(Serialize, Deserialize)]
    struct World {
        components {
            #[track] sprite: Sprite, layers: Layers, #[track] hat: Hat, voice: Voice,
            #[index(unique)] uid: Uid, #[relation] rope: Rope,
        }
        resources { backdrop: Sprite = sprite(1, 6) }
        archetypes { Imp { sprite: sprite(1, 7), hat: Hat(Some(sprite(1, 8))) } }
    }
}

fn set(world: &mut World, place: Place<'_>, patch: serde_json::Value) -> Option<Error> {
    let patch = World::type_at(place).unwrap().read(patch).unwrap();
    world.set_value(place, &patch).err().map(|error| error.refusal().unwrap())
}

#[test]
fn a_write_keeps_them_in_every_place() {
    let mut world: World = Json.open(&[r#"{"Imp": {"sprite": {"scale": 2}}}"#]);
    assert_eq!(world.template::<Imp>().sprite, sprite(2, 7));
    set(&mut world, Place::Template("Imp", "sprite"), json!({ "scale": 3 }));
    let imp = world.spawn_imp();
    assert_eq!(world.get(imp), Some(&sprite(3, 7)));
    world.insert_value(imp, "sprite", &Value::of(&sprite(4, 0)).unwrap()).unwrap();
    assert_eq!(world.get(imp), Some(&sprite(4, 7)));
    set(&mut world, Place::Resource("backdrop"), json!({ "scale": 5 }));
    assert_eq!(world.resource::<Sprite>(), &sprite(5, 6));

    world.insert(imp, Voice { volume: 1, channel: 9 }).unwrap();
    set(&mut world, Place::Component(imp, "voice"), json!({ "volume": 2 }));
    assert_eq!(world.get(imp), Some(&Voice { volume: 2, channel: 9 }));
}

#[test]
fn a_write_that_changes_nothing_writes_nothing() {
    let starter = Json.write(&World::new().template_file());
    let mut world: World = Json.open(&[&starter]);
    let imp = world.spawn_imp();
    world.end_tick();
    let before = world.checksum();
    set(&mut world, Place::Component(imp, "hat"), json!({ "scale": 1 }));
    assert_eq!(world.get(imp), Some(&Hat(Some(sprite(1, 8)))));
    assert_eq!(world.query_filtered::<Entity, ChangedThisTick<Hat>>().count(), 0);
    assert_eq!(world.checksum(), before);
}

#[test]
fn an_item_of_a_list_never_gets_those_of_another() {
    for (scales, textures) in [
        (&[1, 9, 3][..], &[10, 20, 30][..]),
        (&[1, 2, 3, 4], &[10, 20, 30, 0]),
        (&[1, 3], &[10, 0]),
        (&[1, 3, 2], &[10, 0, 0]),
        (&[9, 1, 2], &[0, 0, 0]),
    ] {
        let mut layers = Layers(vec![sprite(1, 10), sprite(2, 20), sprite(3, 30)]);
        let new: Vec<_> = scales.iter().map(|&scale| sprite(scale, 0)).collect();
        assert_eq!(Value::of(&new).unwrap().write_into(&mut layers), Ok(true));
        let expected = scales.iter().zip(textures).map(|(&scale, &texture)| sprite(scale, texture));
        assert_eq!(layers.0, Vec::from_iter(expected));
    }
}

#[test]
fn a_write_to_an_indexed_component_goes_through_its_index() {
    let uid = |number| Uid { number, cache: 0 };
    let mut world = World::new();
    let (a, b) = (world.spawn(Uid { number: 1, cache: 5 }), world.spawn(uid(2)));
    set(&mut world, Place::Component(a, "uid"), json!({ "number": 3 }));
    assert!(world.find(&Uid { number: 3, cache: 5 }).eq([a]));

    let c = world.spawn(uid(4));
    let refusal = set(&mut world, Place::Component(c, "uid"), json!({ "number": 2 }));
    assert_eq!(refusal, Some(Error::Duplicate { component: "uid", holder: b }));
    assert!(world.find(&uid(4)).eq([c]));
}

#[test]
fn a_relation_is_mapped_once_and_its_target_follows() {
    let mut world = World::new();
    let [old, new] = [(); 2].map(|()| world.spawn(()));
    let (mut prefab, mut asked) = (Prefab::<World>::new().with(Rope(old, 3, 4)), Vec::new());
    let map = |info: &ecs_core::ComponentInfo, handle| {
        asked.push((info.name(), handle));
        new
    };
    prefab.map_entities(map).unwrap();
    assert_eq!((prefab.get(), &asked[..]), (Some(&Rope(new, 3, 4)), &[("rope", old)][..]));
}
