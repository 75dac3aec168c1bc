//! Levels that users have stored load the same in every release.

use crate::game::*;
use crate::support::{fixture, get};
use ecs_core::prelude::*;
use ecs_tiled::{Color, Level, Loaded, Loader, Source, Value};
use glam::{IVec3, Vec2};

pub fn load_level(source: Source) -> Result<(World, Loaded), ecs_tiled::Error> {
    let mut world = World::new();
    let loader = Loader::<World>::new(source).strict(true);
    let mut loader = loader.on_object(|object, entity| {
        entity.insert(Position(Vec2::from(object.position.map(|axis| axis as f32))));
        Ok(())
    });
    loader.load(&mut world).map(|loaded| (world, loaded))
}

pub fn assert_is_the_fixture(source: Source) {
    let (world, loaded) = &load_level(source).unwrap();
    let [one, two, three] = [1, 2, 3].map(|id| loaded.level.entity(id).unwrap());
    assert_eq!(world.len(), 7);

    let bumper = Bumper::declared();
    assert_eq!(get(world, loaded, 1), Some(&Position(Vec2::new(16.0, 28.0))));
    assert_eq!(get(world, loaded, 1), Some(&bumper.body));
    assert_eq!(get(world, loaded, 1), Some(&bumper.look));
    assert!(world.has::<Cache>(one));

    let body = Body {
        mass: 2.0,
        bounce: 0.1,
        velocity: Vec2::new(4.0, 0.0),
        awake: false,
        layers: 4_000_000_000,
    };
    let look = Look {
        label: "first & <\nsecond".into(),
        initial: '字',
        tint: Color::rgb(0, 255, 0),
        glow: Some(Color::rgba(1, 2, 3, 128)),
        sound: "bell.wav".into(),
        cell: IVec3::new(0, 0, -9),
        side: Side::Left,
        blink: None,
        frames: vec![65535],
        range: (-128, 0.0),
    };
    let switch =
        Switch { targets: vec![three, one], next: Some(two), actions: vec![Action::Award(7)] };
    assert_eq!(get(world, loaded, 2), Some(&body));
    assert_eq!(get(world, loaded, 2), Some(&look));
    assert_eq!(get(world, loaded, 2), Some(&switch));
    assert_eq!(
        get(world, loaded, 2),
        Some(&Action::Teleport { to: three, delay: Some(Vec2::new(0.0, 3.0)) })
    );
    assert_eq!(get(world, loaded, 2), Some(&Score(255)));
    assert_eq!(get(world, loaded, 2), Some(&Side::Left));
    assert_eq!(get(world, loaded, 2), Some(&Solid));
    assert_eq!(get(world, loaded, 3), Some(&Follow { leader: two, distance: 0.0 }));

    // The winner for a name is taken whole: neither the archetype's bounce nor the template's mass.
    assert_eq!(get(world, loaded, 4), Some(&Body { mass: 50.0, ..Body::default() }));
    assert_eq!(get(world, loaded, 5), Some(&Body { awake: false, ..Body::default() }));
    assert_eq!(
        get(world, loaded, 5),
        Some(&Look { sound: "parts/thud.wav".into(), ..Look::default() })
    );
    assert_eq!(get(world, loaded, 5), Some(&Score(10)));
    assert_eq!(get(world, loaded, 6), Some(&Score(3)));
    assert_eq!(get(world, loaded, 6), Some(&Solid));

    let map = &loaded.map;
    assert_eq!(world.get::<Switch>(loaded.level.map_entity().unwrap()).unwrap().next, Some(one));
    assert_eq!(Vec::from_iter(map.properties.iter()), [("gravity", &Value::Float(9.5))]);
    assert_eq!(
        Vec::from_iter(map.objects[1].properties.iter()),
        [("note", &Value::String("for the game".into()))]
    );
    assert_eq!((map.pixel_size(), map.background), ([320.0, 160.0], Some(Color::rgb(16, 32, 48))));
    assert_eq!([map.objects[3].rotation, map.objects[4].rotation], [15.0, 0.0]);
    let layer = &map.objects[0].layer;
    assert_eq!(
        (&*layer.name, &*layer.groups, layer.visible),
        ("слой", &["table".to_owned()][..], false)
    );
}

#[test]
fn format_1_loads_from_xml_and_json_with_or_without_its_project() {
    for name in ["level.tmx", "level.tmj"] {
        assert_is_the_fixture(Source::file(fixture(name)));
        assert_is_the_fixture(Source::file(fixture(name)).project(fixture("game.tiled-project")));
    }
}

#[test]
fn a_saved_level_still_opens() {
    let saved = r#"{"objects":[[7,4294967298]],"map":null}"#;
    let level: Level = serde_json::from_str(saved).unwrap();
    assert_eq!(level.entity(7), Entity::from_bits(1 << 32 | 2));
    assert_eq!(serde_json::to_string(&level).unwrap(), saved);
}
