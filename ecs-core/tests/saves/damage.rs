//! A damaged save is refused, with the place and the cause.

use crate::formats::Format;
use crate::game::*;
use crate::heap::measure;
use crate::stored::sample;
use ecs_core::Load;
use ecs_core::prelude::*;
use serde_json::{Value, json};

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let bytes = sample().to_bytes().unwrap();
    for len in 0..bytes.len() {
        let refusal = World::from_bytes(&bytes[..len]).unwrap_err().to_string();
        assert_eq!(refusal, "the save is damaged: it is cut short, or its CRC is wrong");
    }
    for bit in 0..bytes.len() * 8 {
        let mut bytes = bytes.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(World::from_bytes(&bytes).is_err(), "bit {bit}");
    }
    assert!(World::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
}

/// Gives damaged bytes a CRC that fits.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (sealed, crc) = bytes.split_last_chunk_mut().unwrap();
    *crc = crc32fast::hash(sealed).to_le_bytes();
    bytes
}

#[test]
fn a_changed_byte_under_a_good_crc_is_refused_or_gives_a_whole_world() {
    let (bytes, mut opened) = (sample().to_bytes().unwrap(), 0);
    for (at, change) in (0..bytes.len() - 4).flat_map(|at| [1, 2, 0x80].map(|bits| (at, bits))) {
        let mut bytes = bytes.clone();
        bytes[at] ^= change;
        let load = || Load::<World>::new().memory_limit(200_000).read_bytes(&resealed(bytes));
        let (loaded, usage) = measure(load);
        assert!(usage.peak < 250_000, "byte {at}: {usage:?}");
        if let Ok(mut world) = loaded {
            let again = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
            assert_eq!(again.checksum(), world.checksum());
            play(&mut world, at as u64, 3);
            opened += 1;
        }
    }
    assert!((100..bytes.len()).contains(&opened), "{opened}");
}

#[test]
fn a_newer_version_is_refused_whatever_follows() {
    let expected = "the save has format version 4, and this release reads versions 1 to 3: a newer release wrote it";
    for (format, bytes) in [
        (Format::Json, &br#"{"version":4,"components":"new"}"#[..]),
        (Format::Value, br#"{"version":4,"addition":[]}"#),
        (Format::Ron, b"(version:4,components:3)"),
        (Format::Postcard, &[4, 255, 255]),
    ] {
        assert_eq!(format.refusal::<World>(bytes), expected);
    }
    let sealed = resealed(b"ECSW\x04 anything ....".to_vec());
    assert_eq!(World::from_bytes(&sealed).unwrap_err().to_string(), expected);
}

#[test]
fn a_number_of_over_64_bits_is_refused_and_does_not_wrap() {
    // The version, 3, with a 65th bit.
    let (bytes, version) =
        (sample().to_bytes().unwrap(), b"\x83\x80\x80\x80\x80\x80\x80\x80\x80\x02");
    let refusal = World::from_bytes(&resealed([&bytes[..4], version, &bytes[5..]].concat()));
    assert_eq!(refusal.unwrap_err().to_string(), "the save is damaged: a number is too large");
}

#[test]
fn bytes_of_another_kind_are_told_apart_from_damage() {
    let refusal = World::from_bytes(&Format::Postcard.save(&sample())).unwrap_err().to_string();
    assert!(
        refusal.ends_with("one that was written through serde is read through serde"),
        "{refusal}"
    );
}

#[test]
fn bad_text_is_named() {
    let cases: &[(&str, Value, &str)] = &[
        ("/components/name/values/0", json!(5), "in component `name`: invalid type: integer `5`"),
        (
            "/components/health/values/0",
            json!(1i64 << 40),
            "in component `health`: expected an i32, found 1099511627776",
        ),
        (
            "/components/position/values/0/x",
            json!(1e40),
            "in component `position`: expected an f32, found 1e40",
        ),
        (
            "/components/position/values/0",
            json!({"x": 1}),
            "in component `position`: missing field `y`",
        ),
        (
            "/components/position/values/0",
            json!({"z": 1}),
            "in component `position`: the saved shape has no field `z`",
        ),
        (
            "/components/velocity/values/0",
            json!([1, 2, 3]),
            "in component `velocity`: a list has another length",
        ),
        (
            "/components/velocity/values",
            json!([[1, 1]]),
            "in component `velocity`: the number of values, 1,",
        ),
        (
            "/components/target/values/0",
            json!([5]),
            "in component `target`: 5 is not an entity handle",
        ),
        (
            "/components/bag/values/0/items/0",
            json!("Cup"),
            "in component `bag`: the saved shape has no place for Cup",
        ),
        ("/components/bag/shape", json!("0f"), "in component `bag`: the save is damaged"),
        (
            "/components/player/slots",
            json!([[65, 1]]),
            "in component `player`: slot 65 holds no entity",
        ),
        ("/resources/score/values", json!([]), "in resource `score`: it has 0 values, and not one"),
        ("/events/hit/closed", json!(9), "in event `hit`: 9 of its 2 events are of the last tick"),
        ("/templates/names", json!([]), "in a template: in component `velocity`: slot 0"),
        (
            "/generations/0/1",
            json!(u32::MAX),
            "in `generations`: the load needs more than its limit",
        ),
        ("/bound", json!(2_000_000_000), "the load needs more than its limit"),
        ("/about/game", json!(2), "the save is from version 2 of the game, and this is version 0"),
    ];
    for (pointer, value, expected) in cases {
        let mut save = serde_json::to_value(sample()).unwrap();
        *save.pointer_mut(pointer).unwrap() = value.clone();
        let refusal = World::load(save).unwrap_err().to_string();
        assert!(refusal.starts_with(expected), "{pointer}: {refusal}");
    }
}

#[test]
fn an_error_in_writing_names_its_place() {
    #[derive(Default, serde::Serialize)]
    struct Shelf {
        borrowed: std::cell::RefCell<u8>,
    }
    define_world! {
        #[derive(Serialize)]
        struct Shop { components { shelf: Shelf } resources { stock: Shelf } }
    }
    let mut shop = Shop::new();
    let entity = shop.spawn(Shelf::default());
    let held = shop.resource::<Shelf>().borrowed.borrow_mut();
    let expected = "in resource `stock`: in field `borrowed`: already mutably borrowed";
    assert_eq!(shop.to_bytes().unwrap_err().to_string(), expected);
    drop(held);
    let _held = shop.get::<Shelf>(entity).unwrap().borrowed.borrow_mut();
    let refusal = serde_json::to_string(&shop).unwrap_err().to_string();
    assert!(refusal.starts_with("in component `shelf`: in field `borrowed`"), "{refusal}");
}
