//! A load gives back the same world, with the same future.

use crate::formats::Format;
use crate::game::*;
use ecs_core::prelude::*;
use std::collections::HashMap;

#[test]
fn a_loaded_world_is_the_same_and_saves_the_same_bytes() {
    for (world, format) in worlds().flat_map(|world| Format::ALL.map(|it| (world.clone(), it))) {
        let loaded: World = format.reopen(&world);
        assert_eq!(observe(&loaded), observe(&world), "{format:?}");
        assert_eq!(format.save(&loaded), format.save(&world), "{format:?}");
        assert_eq!((loaded.checksum(), loaded.diff(&world)), (world.checksum(), None));
    }
}

#[test]
fn a_loaded_world_has_the_same_future() {
    for mut world in worlds() {
        let copies = Format::ALL.map(|format| format.reopen::<World>(&world));
        let handles = play(&mut world, 99, 150);
        for mut copy in copies {
            assert_eq!(play(&mut copy, 99, 150), handles);
            assert_eq!(observe(&copy), observe(&world));
            assert_eq!(copy.checksum(), world.checksum());
        }
    }
}

#[test]
fn loading_again_and_again_changes_nothing() {
    let (mut steady, mut reloaded) = (World::bounded(200), World::bounded(200));
    for seed in 0..300 {
        assert_eq!(play(&mut reloaded, seed, 3), play(&mut steady, seed, 3));
        reloaded = Format::Postcard.reopen(&reloaded);
    }
    assert_eq!(observe(&reloaded), observe(&steady));
}

#[test]
fn handles_survive_when_kinds_must_share_blocks() {
    // One survivor in each of many blocks leaves more slots than may be opened for a new kind.
    let mut world = World::new();
    let players: Vec<_> = world.spawn_batch((0..6_400).map(|_| Player)).collect();
    players.iter().filter(|it| it.slot() % 64 != 5).for_each(|&it| world.despawn(it).unwrap());
    let mut loaded: World = Format::Postcard.reopen(&world);
    let chest = world.spawn_chest();
    assert_eq!((chest.slot(), loaded.spawn_chest()), (0, chest));
    assert_eq!(play(&mut loaded, 1, 200), play(&mut world, 1, 200));
}

#[test]
fn handles_inside_components_stay_alive_or_dead() {
    let mut world = World::new();
    let dead = world.spawn(Name("first".into()));
    world.despawn(dead).unwrap();
    let heir = world.spawn(Name("second".into()));
    world.spawn_batch([heir, dead, Entity::DANGLING].map(|entity| Target(Some(entity))));
    for format in Format::ALL {
        let loaded: World = format.reopen(&world);
        let names = loaded.query::<&Target>().map(|target| loaded.get::<Name>(target.0.unwrap()));
        assert!(names.eq([Some(&Name("second".into())), None, None]));
    }
}

#[test]
fn the_formats_own_functions_load_a_world_inside_a_larger_file() {
    let world = worlds().last().unwrap();
    let file = ("slot 1", &world, 7u8);
    let named = ron::ser::PrettyConfig::new().struct_names(true);
    let files: [(String, World, u8); 4] = [
        serde_json::from_reader(&serde_json::to_vec_pretty(&file).unwrap()[..]).unwrap(),
        serde_json::from_value(serde_json::to_value(file).unwrap()).unwrap(),
        ron::from_str(&ron::ser::to_string_pretty(&file, named).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&file).unwrap()).unwrap(),
    ];
    for (_, loaded, after) in files {
        assert_eq!((loaded.diff(&world), after), (None, 7));
    }
}

#[test]
fn transient_and_local_state_is_not_saved_and_starts_as_declared() {
    let (mut plain, mut lit) = (World::new(), World::new());
    let monsters = [plain.spawn_monster(), lit.spawn_monster()];
    assert_eq!(plain.spawn(Player), lit.spawn((Player, Glow(9))));
    assert_eq!(plain.spawn(Player), lit.spawn(Player));
    plain.remove::<Glow>(monsters[0]).unwrap();
    lit.template_mut::<Monster>().glow.0 = 9;
    lit.resource_mut::<Glow>().0 = 9;
    lit.resource_mut::<Speaker>().0 = 9;
    // How many were sent is saved, for the sake of cursors.
    lit.send(Glow(9));
    assert_eq!((lit.checksum(), lit.diff(&plain)), (plain.checksum(), None));
    plain.send(Glow(1));

    for format in Format::ALL {
        assert_eq!(format.save(&lit), format.save(&plain));
        let loaded: World = format.reopen(&lit);
        assert_eq!(loaded.query::<&Glow>().count(), 0);
        assert!(!loaded.has::<Glow>(monsters[1]) && loaded.events::<Glow>().this_tick().is_empty());
        assert_eq!(loaded.template::<Monster>().glow, Glow(3));
        assert_eq!((loaded.resource::<Glow>().0, loaded.resource::<Speaker>().0), (0, 5));
    }
}

#[test]
fn a_prefab_is_saved_by_name() {
    let prefab = World::new().template_prefab("Monster").unwrap().with(Player);
    let json = serde_json::to_string(&prefab).unwrap();
    let expected =
        r#"{"health":10,"player":null,"position":{"x":0.0,"y":0.0},"velocity":[1.0,0.5]}"#;
    assert_eq!(json, expected);
    let loaded: Prefab<World> = postcard::from_bytes(&Format::Postcard.save(&prefab)).unwrap();
    assert_eq!(serde_json::to_string(&loaded).unwrap(), expected);
}

#[test]
fn extreme_floats_survive() {
    let mut world = World::new();
    let entity = world.spawn(Position { x: -0.0, y: f32::from_bits(1) });
    world.spawn(Position { x: f32::MAX, y: f32::MIN_POSITIVE });
    for format in Format::ALL {
        assert_eq!(observe(&format.reopen(&world)), observe(&world));
    }

    world.insert(entity, Position { x: f32::NAN, y: f32::NEG_INFINITY }).unwrap();
    for format in Format::ALL {
        assert_eq!(observe(&format.reopen(&world)), observe(&world));
    }
}

#[test]
fn the_order_of_a_hash_map_does_not_reach_the_checksum() {
    define_world! {
        #[derive(Serialize, Deserialize)]
        struct Shop { components { stock: HashMap<u8, u8> } }
    }
    let mut shop = Shop::new();
    let entity = shop.spawn((0..50).map(|n| (n, n)).collect::<HashMap<u8, u8>>());
    let mut loaded: Shop = Format::Postcard.reopen(&shop);
    assert_eq!(loaded.checksum(), shop.checksum());
    loaded.get_mut::<HashMap<u8, u8>>(entity).unwrap().extend([(1, 2), (2, 1)]);
    assert_ne!(loaded.checksum(), shop.checksum());
}

#[test]
fn text_shows_names_and_values() {
    let mut world = World::new();
    let items = vec![Item::Key, Item::Coins(3), Item::Wand { charge: 0.25 }];
    world.spawn((Position { x: 1.5, y: f32::NAN }, Target(None)));
    world.spawn(Bag { items, notes: [("luck".into(), u64::MAX)].into() });
    let save = serde_json::to_value(&world).unwrap();
    let shown = |name: &str| save["components"][name]["values"].to_string();
    assert_eq!(
        (shown("position"), shown("target")),
        (r#"[{"x":1.5,"y":"NaN"}]"#.into(), "[[]]".into())
    );
    assert_eq!(
        shown("bag"),
        r#"[{"items":["Key",{"Coins":3},{"Wand":{"charge":0.25}}],"notes":[["luck","18446744073709551615"]]}]"#
    );
}

#[test]
fn a_world_that_was_once_large_saves_small() {
    let mut world = World::new();
    let wave: Vec<_> = world.stamp_many::<Monster>(200_000, |_, _| {}).collect();
    world.despawn_batch(wave.iter().copied().filter(|entity| entity.slot() % 20_000 != 7));
    (0..2).for_each(|_| world.end_tick());
    let bytes = world.to_bytes().unwrap();
    assert!(world.len() == 10 && bytes.len() < 4_000, "{} bytes", bytes.len());
    assert_eq!(World::from_bytes(&bytes).unwrap().spawn_chest(), world.spawn_chest());
}
