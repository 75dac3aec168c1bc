//! A map that edits an archetype's component keeps what the editor cannot show of it.

use crate::game::data;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::Loader;
use std::collections::BTreeMap;

data! {
    #[derive(Default)]
    pub struct Chest {
        hp: u8,
        loot: BTreeMap<String, u8>,
        seed: u64,
        range: f32,
        lock: Drawer,
        spare: Option<Drawer>,
        drawers: Vec<Drawer>,
        key: Option<Entity>,
        #[serde(skip)]
        texture: u32,
    }

    #[derive(Default)]
    pub struct Drawer { size: u8, seed: u64 }

    #[derive(Default)]
    pub struct Lamp { switch: Option<Entity>, #[serde(skip)] texture: u32 }
}

fn drawer(size: u8) -> Drawer {
    Drawer { size, seed: u64::from(size) << 40 }
}

fn gold() -> Chest {
    Chest {
        hp: 1,
        loot: [("coin".into(), 9)].into(),
        seed: 1 << 40,
        range: f32::INFINITY,
        lock: Drawer { size: 0, seed: u64::MAX },
        spare: Some(drawer(7)),
        drawers: vec![drawer(1), drawer(2), drawer(3)],
        key: None,
        texture: 77,
    }
}

define_world! {
    #[derive(Serialize, Deserialize)]
    pub struct World {
        components { chest: Chest, lamp: Lamp }
        archetypes { Gold { chest: gold() } }
    }
}

fn edited(members: &str) -> (Chest, Vec<String>) {
    let mut world = World::new();
    let objects = object(1, r#"type="Gold""#, &component("chest", members));
    let loaded = load(&mut world, &objects).unwrap();
    (get::<Chest, _>(&world, &loaded, 1).unwrap().clone(), lines(&loaded.warnings))
}

fn size(size: u8) -> String {
    member("size", "int", size)
}

fn drawers(sizes: &[u8]) -> String {
    let item = |&it| format!(r#"<item type="class"><properties>{}</properties></item>"#, size(it));
    let items = String::from_iter(sizes.iter().map(item));
    format!(r#"<property name="drawers" type="list">{items}</property>"#)
}

#[test]
fn members_that_the_export_leaves_out_keep_the_archetypes_values() {
    let mut world = World::new();
    let loaded = Loader::new(misread("archetype-edited.tmx")).load(&mut world).unwrap();
    assert_eq!(get(&world, &loaded, 1), Some(&gold()));
    // The editor would have copied `spare` and `drawers`. A map that leaves them out resets them.
    let expected = Chest { hp: 5, spare: None, drawers: vec![], ..gold() };
    assert_eq!(get(&world, &loaded, 2), Some(&expected));
}

#[test]
fn what_the_editor_copies_gives_the_archetypes_value_back() {
    let spare = member("some", "bool", true) + &class("value", "Drawer", &size(7));
    let copy = member("hp", "int", 1) + &class("spare", "Option&lt;Drawer>", &spare);
    assert_eq!(edited(&(copy + &drawers(&[1, 2, 3]))), (gold(), vec![]));
}

#[test]
fn what_a_map_does_set_wins() {
    let members = member("seed", "int", 0) + &class("lock", "Drawer", &size(4));
    let chest = edited(&members).0;
    assert_eq!((chest.seed, chest.lock), (0, Drawer { size: 4, seed: u64::MAX }));
}

#[test]
fn an_item_of_a_list_is_known_by_its_looks_or_its_place() {
    let list = |sizes| {
        let (chest, warnings) = edited(&drawers(sizes));
        (Vec::from_iter(chest.drawers.iter().map(|drawer| drawer.seed >> 40)), warnings)
    };
    assert_eq!(list(&[3, 1]), (vec![3, 1], vec![]));
    assert_eq!(list(&[1, 9, 3]), (vec![1, 2, 3], vec![]));
    assert_eq!(list(&[1, 9, 2, 3]), (vec![1, 0, 2, 3], vec![]));
    let (seeds, warnings) = list(&[9, 3]);
    assert_eq!((seeds, warnings.len()), (vec![0, 3], 1));
    assert!(warnings[0].contains("property `chest.drawers[0]`: it is unclear"), "{warnings:?}");
}

#[test]
fn a_reference_leaves_skipped_fields_alone() {
    let objects = object(1, r#"type="Gold""#, &component("chest", &member("key", "object", 1)));
    let mut world = World::new();
    let mut loader = Loader::<World>::new(source(&objects)).on_object(|_, entity| {
        let switch = entity.handle(1);
        entity.insert(Lamp { switch, texture: 5 });
        Ok(())
    });
    let loaded = loader.load(&mut world).unwrap();
    let (itself, chest) = (loaded.level.entity(1), get::<Chest, _>(&world, &loaded, 1).unwrap());
    assert_eq!((chest.key, chest.texture), (itself, 77));
    assert_eq!(get(&world, &loaded, 1), Some(&Lamp { switch: itself, texture: 5 }));
}
