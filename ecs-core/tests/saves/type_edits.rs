//! What becomes of a saved value when its Rust type is edited.

use crate::formats::Format;
use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};

macro_rules! saved {
    ($($item:item)*) => { $(#[derive(Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

/// Reads a value as another type, by the rules of a load.
fn read_as<New: Serialize + serde::de::DeserializeOwned + 'static>(
    old: impl Serialize,
) -> Result<New, String> {
    let values = ecs_core::unpack(&ecs_core::pack([&old]).unwrap(), 1 << 20);
    values.map(|mut values| values.remove(0)).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused<New: Serialize + serde::de::DeserializeOwned + 'static + std::fmt::Debug>(
    old: impl Serialize,
    cause: &str,
) {
    let refusal = read_as::<New>(old).unwrap_err();
    assert!(refusal.starts_with(cause), "{refusal}");
}

saved! {
    struct Stats { hp: u32, mana: u32 }
    enum Mood { Idle, Sleeping, Angry { level: u8 } }
}

const STATS: Stats = Stats { hp: 100, mana: 3 };

#[test]
fn fields_may_be_reordered_added_removed_and_aliased() {
    saved! {
        struct Turned { mana: u32, hp: u32 }
        struct Grown { hp: u32, #[serde(default)] armour: u8, mana: u32, pet: Option<u8> }
        struct Shrunk { mana: u32 }
        struct Renamed { #[serde(alias = "hp")] health: u32, mana: u32 }
        struct Nested { #[serde(flatten)] stats: Stats }
        struct Needy { hp: u32, mana: u32, armour: u8 }
    }
    assert_eq!(read_as(STATS), Ok(Turned { mana: 3, hp: 100 }));
    assert_eq!(read_as(STATS), Ok(Grown { hp: 100, armour: 0, mana: 3, pet: None }));
    assert_eq!(read_as(STATS), Ok(Shrunk { mana: 3 }));
    assert_eq!(read_as(STATS), Ok(Renamed { health: 100, mana: 3 }));
    assert_eq!(read_as(STATS), Ok(Nested { stats: STATS }));
    assert_eq!(read_as(Nested { stats: STATS }), Ok(STATS));
    assert_refused::<Needy>(STATS, "missing field `armour`");
}

#[test]
fn a_forgotten_alias_is_caught_and_an_old_one_is_no_new_field() {
    saved! {
        struct Forgotten { #[serde(default)] health: u32, mana: u32 }
        struct AllNew { health: Option<u32> }
        struct OldAlias { #[serde(alias = "magic")] mana: u32 }
        struct Both { #[serde(alias = "magic")] mana: u32, health: Option<u32> }
        struct LeftOut { hp: u32, mana: u32, #[serde(skip_serializing_if = "Option::is_none")] pet: Option<u8> }
        struct StillLeftOut { mana: u32, pet: Option<u8> }
    }
    assert_refused::<Forgotten>(STATS, "the saved field `hp` is gone, and `health` is new");
    assert_refused::<AllNew>(STATS, "the saved field `hp` is gone, and `health` is new");
    assert_refused::<Both>(STATS, "the saved field `hp` is gone");
    assert_eq!(read_as(STATS), Ok(OldAlias { mana: 3 }));
    assert_eq!(
        read_as(LeftOut { hp: 1, mana: 2, pet: None }),
        Ok(StillLeftOut { mana: 2, pet: None })
    );
}

#[test]
fn variants_may_be_reordered_added_and_aliased() {
    saved! {
        enum Later { Bored, Angry { level: u16 }, #[serde(alias = "Sleeping")] Asleep, Idle }
        enum Fewer { Idle, Angry }
    }
    let moods = [Mood::Idle, Mood::Sleeping, Mood::Angry { level: 2 }];
    assert_eq!(read_as(moods), Ok([Later::Idle, Later::Asleep, Later::Angry { level: 2 }]));
    assert_eq!(read_as(Mood::Idle), Ok(Fewer::Idle));
    assert_refused::<Fewer>(Mood::Sleeping, "unknown variant `Sleeping`");
    assert_refused::<Fewer>(
        Mood::Angry { level: 2 },
        "in variant `Angry`: the save holds a struct",
    );
}

#[test]
fn a_number_is_the_same_number_or_is_refused() {
    saved! { struct Narrow { hp: i8, mana: f32 } struct Health(u64); }
    assert_eq!(read_as(STATS), Ok(Narrow { hp: 100, mana: 3.0 }));
    assert_eq!(
        read_as((7u8, -2i8, 0.1f32, 0.5f64)),
        Ok((Health(7), -2i128, f64::from(0.1f32), 0.5f32))
    );
    assert_refused::<Narrow>(
        Stats { hp: 300, mana: 0 },
        "in field `hp`: the saved number 300 does not fit an i8",
    );
    assert_refused::<u32>(-1, "the saved number -1 does not fit a u32");
    assert_refused::<u32>(1.5, "the saved number 1.5 does not fit a u32");
    assert_refused::<f32>(0.1f64, "the saved number 0.1 does not fit an f32");
    assert_refused::<f32>(16_777_217, "the saved number 16777217 does not fit an f32");
    assert_refused::<u32>("7", "invalid type: a string, expected a u32");
}

#[test]
fn options_lists_and_markers_may_change_while_nothing_is_lost() {
    saved! { struct Marker; struct Filled { #[serde(default)] since: u8 } }
    assert_eq!(read_as((1u8, Some(2u8), [3u8, 4])), Ok((Some(1u8), 2u8, vec![3u8, 4])));
    assert_eq!(read_as(Marker), Ok(Filled { since: 0 }));
    assert_refused::<u8>(None::<u8>, "the save holds `None`, and the type expects a u8");
    assert_refused::<[u8; 2]>([1u8, 2, 3], "the save holds more items than the type takes: 1 more");
    assert_refused::<Marker>(STATS, "the save holds a struct");
}

#[test]
fn a_deserialize_that_hides_a_failure_cannot_shift_later_values() {
    fn lenient<'de, D: serde::Deserializer<'de>>(from: D) -> Result<(u8, u8), D::Error> {
        Ok(Deserialize::deserialize(from).unwrap_or_default())
    }
    saved! { struct Lenient(#[serde(deserialize_with = "lenient")] (u8, u8), Vec<u8>); }
    assert_eq!(read_as(("text", vec![5u8])), Ok(Lenient((0, 0), vec![5])));
    assert_refused::<Lenient>(((300, 2u8), vec![5u8]), "a part of the saved values was not read");
}

#[test]
fn a_retired_field_is_dropped_at_any_depth_in_every_format() {
    saved! {
        #[serde(deny_unknown_fields)]
        struct Armoured { mana: u32, #[serde(default)] armour: u8 }
    }
    define_world! { #[derive(Serialize)] struct Old { components { party: Vec<Stats> } } }
    define_world! { #[derive(Deserialize)] struct Unsure { components { party: Vec<Unsaid> } } }
    define_world! {
        #[derive(Deserialize)]
        struct New { components { party: Vec<Armoured> } retired { party.hp } }
    }
    saved! { struct Unsaid { mana: u32, armour: Option<u8> } }

    let mut old = Old::new();
    let hero = old.spawn(vec![STATS]);
    for format in Format::ALL {
        assert_eq!(
            format.reopen::<New>(&old).get(hero),
            Some(&vec![Armoured { mana: 3, armour: 0 }])
        );
        assert_eq!(
            format.refusal::<Unsure>(&format.save(&old)),
            "in component `party`: the saved field `hp` is gone, and `armour` is new; if it was renamed, \
             give the new field `#[serde(alias = \"hp\")]`, and if not, list `party.hp` under `retired`"
        );
    }
}
