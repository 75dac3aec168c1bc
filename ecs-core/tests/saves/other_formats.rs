//! The formats that the manual lists beside JSON, RON and postcard.

use crate::game::*;
use ecs_core::prelude::*;

#[track_caller]
fn assert_round_trips(reopen: impl Fn(&World) -> World) {
    for mut world in worlds() {
        let mut loaded = reopen(&world);
        assert_eq!((observe(&loaded), loaded.checksum()), (observe(&world), world.checksum()));
        assert_eq!(play(&mut loaded, 3, 20), play(&mut world, 3, 20));
    }
}

#[test]
fn bincode_2() {
    let config = bincode::config::standard();
    assert_round_trips(|world| {
        let bytes = bincode::serde::encode_to_vec(world, config).unwrap();
        bincode::serde::decode_from_slice(&bytes, config).unwrap().0
    });
}

#[test]
fn message_pack_with_and_without_names() {
    assert_round_trips(|world| rmp_serde::from_slice(&rmp_serde::to_vec(world).unwrap()).unwrap());
    assert_round_trips(|world| {
        rmp_serde::from_slice(&rmp_serde::to_vec_named(world).unwrap()).unwrap()
    });
}

#[test]
fn cbor() {
    assert_round_trips(|world| {
        let mut bytes = Vec::new();
        ciborium::into_writer(world, &mut bytes).unwrap();
        ciborium::from_reader(&bytes[..]).unwrap()
    });
}

#[test]
fn yaml() {
    assert_round_trips(|world| {
        serde_yaml_ng::from_str(&serde_yaml_ng::to_string(world).unwrap()).unwrap()
    });
}

#[test]
fn toml() {
    assert_round_trips(|world| toml::from_str(&toml::to_string(world).unwrap()).unwrap());
}

#[test]
fn the_two_zeros_hash_apart_until_zero_is_added() {
    let checksum = |x: f32| {
        let mut world = World::new();
        world.spawn(Position { x, y: 0.0 });
        world.checksum()
    };
    assert_ne!(checksum(-0.0), checksum(0.0));
    assert_eq!(checksum(-0.0 + 0.0), checksum(0.0));
}

#[test]
fn a_misspelt_name_in_a_prefab_gets_the_nearest() {
    let error = serde_json::from_str::<Prefab<World>>(r#"{"helath":1}"#).unwrap_err().to_string();
    let expected = "in component `helath`: there is no such component; did you mean `health`?";
    assert!(error.starts_with(expected), "{error}");
}
