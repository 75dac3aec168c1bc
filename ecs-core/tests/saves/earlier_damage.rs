//! A damaged save of version 1 gets a clear error, and takes little memory on the way.

use crate::formats::Format;
use crate::game::*;
use crate::heap::measure;
use ecs_core::prelude::*;
use serde_json::{Value, json};

const FAR: u32 = 4_000_000_000;
const JSON: &[u8] = include_bytes!("../fixtures/version-1.json");
const RON: &[u8] = include_bytes!("../fixtures/version-1.ron");
const POSTCARD: &[u8] = include_bytes!("../fixtures/version-1.postcard");

fn edited(edit: impl FnOnce(&mut Value)) -> Result<World, ecs_core::LoadError> {
    let mut save = serde_json::from_slice(JSON).unwrap();
    edit(&mut save);
    World::load(save)
}

/// Replaces the value at a JSON pointer in the sample's save, and gives the loader's message.
#[track_caller]
fn refusal(pointer: &str, value: Value) -> String {
    let loaded = edited(|save| *save.pointer_mut(pointer).unwrap() = value);
    loaded.map(drop).expect_err(pointer).to_string()
}

/// One line per row: the pointer, the value to put there, and the message.
macro_rules! refusals {
    ($($pointer:literal = $value:tt => $message:literal,)*) => {
        $(assert_eq!(refusal($pointer, json!($value)), $message);)*
    };
}

#[test]
fn a_bad_column_is_named() {
    refusals! {
        "/components/velocity/slots" = [[3, 2], [4, 2]]
            => "in component `velocity`: slot 4 is repeated or out of order",
        "/components/velocity/slots" = [[3, 3], [0, 1]]
            => "in component `velocity`: slot 0 is repeated or out of order",
        "/components/player/slots" = [[64, 0]]
            => "in component `player`: the run at slot 64 is empty",
        "/components/player/slots" = [[65, 1]] => "in component `player`: slot 65 holds no entity",
        "/components/player/slots" = [[FAR, 1]]
            => "in component `player`: slot 4000000000 holds no entity",
        "/components/player/slots" = [[64, FAR]]
            => "in component `player`: slot 65 holds no entity",
        "/components/velocity/values" = [[1, 1]]
            => "in component `velocity`: the number of values, 1, is not the number of slots, 4",
        "/components/player/values" = [null, null]
            => "in component `player`: the number of values, 2, is not the number of slots, 1",
        "/components/name/values/0" = 5
            => "in component `name`: invalid type: integer `5`, expected a string",
        "/components/target/values/0" = 5 => "in component `target`: 5 is not an entity handle",
        "/components/player" = { "slots": [], "changes": null }
            => "in component `player`: `values` is missing",
        "/components/health/changes/added" = [[64, 1]]
            => "in component `health`: slot 64 is marked as changed, but has no value",
        "/components/position/slots" = [[3, 3], [64, 1]]
            => "in entity 0v1: `velocity` requires `position`, which the entity would not have",
    }
}

#[test]
fn a_bad_allocator_is_named() {
    refusals! {
        "/bound" = 3 => "the save lists 200 generations, but its blocks and bound need 192",
        "/bound" = 2_000_000_000
            => "the save lists 200 generations, but its blocks and bound need 2000000000",
        "/bound" = FAR => "the save is for more than the 2147483647 entities that a world holds",
        "/generations/7" = (u32::MAX) => "slot 7 cannot have generation 4294967295",
        "/generations/199" = 1 => "slot 199 cannot have generation 1",
        "/generations/3" = 2 => "in component `health`: slot 3 holds no entity",
        "/generations/64" = 2 => "block 1 is empty, but has a key",
        "/generations/0" = (-1) => "in `generations`: invalid value: integer `-1`, expected u32",
        "/blocks/2" = null => "block 2 is in use, but has no key",
        "/blocks/2" = 3 => "block 2 has key 3, but the save lists 3 keys",
    }
    let crowded = edited(|save| {
        save["bound"] = 3.into();
        save["generations"].as_array_mut().unwrap().truncate(192);
    });
    assert_eq!(crowded.unwrap_err().to_string(), "the save has 8 entities, but its bound is 3");
    assert!(refusal("/keys/0/0", json!("nose")).starts_with("in component `nose`: the world has"));
}

#[test]
fn bad_resources_templates_and_events_are_named() {
    refusals! {
        "/resources/score" = "high"
            => "in resource `score`: invalid type: string \"high\", expected u64",
        "/templates/Monster/velocity" = [1] => "in archetype `Monster`: in component `velocity`: \
            invalid length 1, expected tuple struct Velocity with 2 elements",
        "/events/hit/kept/1/0" = 2
            => "in event `hit`: the ages must be 1 for the last tick, then 0 for the open one",
        "/events/hit/expired" = (u64::MAX)
            => "in event `hit`: 18446744073709551615 events cannot have expired",
        "/components" = []
            => "invalid type: sequence, expected a map by component name",
        "" = {} => "`version` is missing",
        "" = 7 => "invalid type: integer `7`, expected a saved `World`",
    }
}

#[test]
fn a_repeated_or_unknown_entry_is_named() {
    let text = str::from_utf8(JSON).unwrap();
    for (before, extra, expected) in [
        (r#""keys""#, r#""bound":200"#, "`bound` is given twice"),
        (r#""keys""#, r#""colour":1"#, "a saved `World` has no field `colour`"),
        (r#""score""#, r#""score":1"#, "in resource `score`: it is given twice"),
        (r#""score""#, r#""mana":1,"mana":1"#, "in resource `mana`: it is given twice"),
        (r#""Chest""#, r#""Chest":{}"#, "in archetype `Chest`: it is given twice"),
    ] {
        let text = text.replacen(before, &format!("{extra},{before}"), 1);
        let message = Format::Json.refusal::<World>(text.as_bytes());
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn every_truncation_is_refused() {
    for (format, bytes) in [(Format::Json, JSON), (Format::Ron, RON), (Format::Postcard, POSTCARD)]
    {
        for len in
            (0..bytes.len()).filter(|&len| format != Format::Ron || bytes[len] & 0xC0 != 0x80)
        {
            let message = format.refusal::<World>(&bytes[..len]);
            if format == Format::Postcard {
                assert!(
                    message.ends_with("Hit the end of buffer, expected more data"),
                    "{message}"
                );
            }
        }
    }
}

#[test]
fn a_changed_byte_is_refused_or_gives_a_whole_world() {
    let (bytes, mut opened) = (POSTCARD.to_vec(), 0);
    for (at, change) in (0..bytes.len()).flat_map(|at| [1, 2, 0x80, 0xFF].map(|bits| (at, bits))) {
        let mut bytes = bytes.clone();
        bytes[at] ^= change;
        let (loaded, usage) = measure(|| Format::Postcard.load::<World>(&bytes));
        assert!(usage.peak < 200_000, "byte {at}: {usage:?}");
        if let Ok(mut world) = loaded {
            assert_eq!(Format::Postcard.reopen::<World>(&world).checksum(), world.checksum());
            play(&mut world, at as u64, 5);
            opened += 1;
        }
    }
    assert!((100..bytes.len() * 3).contains(&opened), "{opened}");
}

#[test]
fn a_tiny_file_cannot_ask_for_much_memory() {
    let (unbounded, no_changes) = (None::<u32>, None::<()>);
    let (none, far, endless) = ([(); 0].as_slice(), [(FAR, 1u32)], u64::from(FAR));
    // Postcard writes a tuple as its parts, and a list or a map as its length and then its parts.
    let head = (1u32, unbounded, none, none, none);
    let column = |name, slots| (head, 1u8, name, slots);
    let files = [
        postcard::to_allocvec(&(column("player", &far[..]), 0u8, no_changes, [0u8; 3])),
        postcard::to_allocvec(&(column("player", &[]), endless, no_changes, [0u8; 3])),
        postcard::to_allocvec(&(column("bag", &[]), endless)),
        postcard::to_allocvec(&(1u32, Some(2_000_000_000u32), [0u8; 7])),
        postcard::to_allocvec(&(1u32, unbounded, endless)),
        postcard::to_allocvec(&(1u32, unbounded, none, endless, endless)),
        postcard::to_allocvec(&(head, [0u8; 3], 1u8, "hit", 0u8, endless)),
    ];
    let messages = files.map(|file| {
        let file = file.unwrap();
        let (message, usage) = measure(|| Format::Postcard.refusal::<World>(&file));
        let besides_the_world = usage.peak as usize - size_of::<World>();
        assert!(file.len() < 30 && besides_the_world < 4_096, "{message}: {usage:?}");
        message
    });
    assert_eq!(messages[0], "in component `player`: slot 4000000000 holds no entity");
    assert_eq!(messages[1], "in component `player`: it has more values than the 0 slots");
}

#[test]
fn memory_grows_in_proportion_to_the_file() {
    // The worst case: each byte is a slot, for which a bounded world reserves every column.
    let per_slot = size_of::<(Position, Velocity, Health, Name, Target, Bag, Glow)>() + 32;
    for bound in [10_000, 100_000] {
        let file = (1u32, Some(bound), vec![0u32; bound], [0u8; 6]);
        let bytes = postcard::to_allocvec(&file).unwrap();
        let (world, usage) = measure(|| Format::Postcard.load::<World>(&bytes));
        assert_eq!(world.unwrap().room(), bound);
        assert!((usage.peak as usize) < bytes.len() * per_slot, "{usage:?}");
    }
}
