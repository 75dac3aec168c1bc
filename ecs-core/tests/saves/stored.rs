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

#[test]
fn version_1_is_still_what_is_written() {
    let world = sample();
    assert_eq!(world.checksum(), CHECKSUM);
    for (format, bytes) in VERSION_1 {
        assert_eq!(format.save(&world), bytes, "{format:?}");
    }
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
