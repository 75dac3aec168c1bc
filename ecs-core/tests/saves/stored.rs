//! Saves that players already have. Never change a fixture or a number here: add a new version's.

use crate::formats::Format;
use crate::game::*;
use ecs_core::prelude::*;

const CHECKSUM: u64 = 0xF6D5AA2216D5BAF8;
const VERSION_1: [(Format, &[u8]); 3] = [
    (Format::Json, include_bytes!("../fixtures/version-1.json")),
    (Format::Ron, include_bytes!("../fixtures/version-1.ron")),
    (Format::Postcard, include_bytes!("../fixtures/version-1.postcard")),
];

/// The world in the fixtures, which uses every field of the format.
pub fn sample() -> World {
    let mut world = World::bounded(200);
    let monsters: Vec<_> =
        world.stamp_many::<Monster>(6, |i, monster| monster.position.x = i as f32 / 3.0).collect();
    let hero = world.spawn((Name("Zoë".into()), Player, Target(Some(monsters[3]))));
    let items = vec![Item::Key, Item::Coins(300), Item::Wand { charge: 0.1 }];
    world.insert(hero, Bag { items, notes: [("luck".into(), u64::MAX)].into() }).unwrap();
    for (damage, victim) in (1..).zip(&monsters[..3]) {
        world.end_tick();
        world.despawn(*victim).unwrap();
        world.spawn(Health(-i32::from(damage)));
        world.get_mut::<Health>(monsters[4]).unwrap().0 -= 1;
        world.send(Hit { victim: Some(*victim), damage });
    }
    world.spawn_monster();
    world.run(|hits: Events<Hit>, mut cursor: ResMut<Cursor<Hit>>| _ = hits.read(&mut cursor));
    world.resource_mut::<Score>().0 = 1_234;
    world.template_mut::<Monster>().velocity.1 = -2.5;
    world
}

#[test]
fn version_1_opens_whole() {
    for (format, bytes) in VERSION_1 {
        let mut world: World = format.load(bytes).unwrap();
        assert_eq!(observe(&world), observe(&sample()), "{format:?}");
        assert_eq!(world.checksum(), CHECKSUM, "{format:?}");
        let later = [world.spawn_monster(), world.spawn(Health(0)), world.spawn_chest()];
        assert_eq!(format!("{later:?}"), "[1v1, 131v0, 192v0]");
    }
}

macro_rules! fixture {
    ($name:literal) => {
        &include_bytes!(concat!("../fixtures/", $name))[..]
    };
}

#[test]
fn version_1_opens_in_the_other_formats() {
    let config = bincode::config::standard();
    let worlds: [World; 5] = [
        bincode::serde::decode_from_slice(fixture!("version-1.bincode"), config).unwrap().0,
        rmp_serde::from_slice(fixture!("version-1.msgpack")).unwrap(),
        rmp_serde::from_slice(fixture!("version-1.named.msgpack")).unwrap(),
        ciborium::from_reader(fixture!("version-1.cbor")).unwrap(),
        serde_yaml_ng::from_slice(fixture!("version-1.yaml")).unwrap(),
    ];
    for mut world in worlds {
        assert_eq!((observe(&world), world.checksum()), (observe(&sample()), CHECKSUM));
        assert_eq!(play(&mut world, 1, 30), play(&mut sample(), 1, 30));
    }

    // TOML could not hold a marker then.
    let mut world = World::bounded(9);
    let monster = world.spawn_monster();
    world.spawn_chest();
    world.spawn(Target(Some(monster)));
    world.send(Hit { victim: None, damage: 1 });
    assert_eq!(toml::from_slice::<World>(fixture!("version-1.toml")).unwrap().diff(&world), None);
}

#[test]
fn version_1_in_postcard_needs_the_type_of_what_is_retired() {
    define_world! {
        #[derive(Deserialize)]
        struct Bare { components { position: Position } retired { bag } }
    }
    let refusal = Format::Postcard.refusal::<Bare>(VERSION_1[2].1);
    let expected = "in component `bag`: this format cannot skip a value of unknown type; write \
                    `retired { bag: OldType }`";
    assert!(refusal.starts_with(expected), "{refusal}");
}

/// The sample, with what only version 3 holds.
fn later_sample() -> World {
    let mut world = sample();
    let file = r#"{ "Wisp": { "extends": "Monster", "health": 3 } }"#;
    world.load_templates([&serde_json::from_str(file).unwrap()]).unwrap();
    world.template_mut::<Monster>().velocity.1 = f32::NEG_INFINITY;
    world.send(Glow(1));
    world
}

#[test]
fn version_3_opens_whole_and_is_what_is_written() {
    const CHECKSUM: u64 = 0x73395E5158345FB0;
    let world = later_sample();
    let bytes = fixture!("version-3.save");
    assert_eq!(world.to_bytes().unwrap(), bytes);
    assert_eq!(World::from_bytes(bytes).unwrap().checksum(), CHECKSUM);
    for (format, bytes) in [
        (Format::Json, fixture!("version-3.json")),
        (Format::Ron, fixture!("version-3.ron")),
        (Format::Postcard, fixture!("version-3.postcard")),
    ] {
        let loaded: World = format.load(bytes).unwrap();
        assert_eq!((observe(&loaded), loaded.checksum()), (observe(&world), CHECKSUM));
        assert_eq!(format.save(&world), bytes, "{format:?}");
    }
}

#[test]
fn a_scene_of_version_2_opens_whole() {
    let pasted = |scene: &ecs_core::Scene<World>| {
        let mut world = World::new();
        world.paste(scene).unwrap();
        (world.len(), observe(&world))
    };
    let world = later_sample();
    let expected = pasted(&world.copy_out(world.query::<Entity>()));
    assert_eq!(expected.0, 8);
    assert_eq!(pasted(&serde_json::from_slice(fixture!("scene-2.json")).unwrap()), expected);
    assert_eq!(pasted(&postcard::from_bytes(fixture!("scene-2.postcard")).unwrap()), expected);
}

/// The fixtures use few of serde's forms, and a replay may depend on any.
#[test]
fn the_hash_of_every_serde_form_is_fixed() {
    #[derive(serde::Serialize)]
    enum Form {
        Signed(i8, i16, i32, i64, i128, isize),
        Unsigned(u8, u16, u32, u64, u128, usize),
        Floats([f32; 3], [f64; 3]),
        Text {
            letter: char,
            text: &'static str,
            bytes: &'static std::ffi::CStr,
        },
        Nested((), Option<Option<bool>>, Vec<Vec<u8>>),
        Compact(std::net::Ipv4Addr),
        Skipped {
            #[serde(skip_serializing_if = "Option::is_none")]
            absent: Option<u8>,
        },
    }
    define_world! { #[derive(Serialize)] struct Forms { components { form: Form } } }

    let mut world = Forms::new();
    world.spawn_batch([
        Form::Signed(-1, -2, -3, i64::MIN, i128::MIN + 5, -6),
        Form::Unsigned(1, 2, 3, u64::MAX, u128::MAX - 5, 6),
        Form::Floats([-0.0, f32::NAN, 0.1], [f64::INFINITY, f64::NAN, 0.1]),
        Form::Text { letter: '🎱', text: "more than eight bytes", bytes: c"\xff\x01" },
        Form::Nested((), Some(None), vec![vec![], vec![1, 2]]),
        Form::Compact([1, 2, 3, 4].into()),
        Form::Skipped { absent: None },
    ]);
    assert_eq!(world.checksum(), 0x56E7C369939A3779);
}
