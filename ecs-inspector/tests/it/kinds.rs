//! Archetypes that come from template files.

use crate::user::User;
use crate::world::*;
use ecs_core::prelude::*;

const MOD: &str = r#"{ "Wisp": { "extends": "Imp", "seat": 4, "cache": { "size": 3 } } }"#;

fn loaded(text: &str) -> World {
    let mut world = World::new();
    world.load_templates([&serde_json::from_str(text).unwrap()]).unwrap();
    world
}

fn saved_edits(user: &mut User) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edits.json");
    user.enter("File", path.to_str().unwrap());
    user.click("Save edits");
    user.expect("Saved");
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_kind_is_edited_stamped_and_named_like_any_template() {
    let mut user = User::new(loaded(MOD));
    user.click("Templates");
    user.enter("size", "8");
    user.click("Spawn Wisp");
    let wisp = user.inspector.selected().unwrap();
    user.expect(&format!("Selected: Wisp {wisp}"));
    assert_eq!((user.get::<Cache>(wisp).size, user.get(wisp)), (8, Health(5)));

    user.click("Undo");
    user.click("Undo");
    assert_eq!(user.world.differences(&loaded(MOD)), []);
}

#[test]
fn a_second_stamp_of_a_unique_value_is_refused() {
    let mut user = User::new(loaded(MOD));
    user.choose("Spawn", "Wisp");
    user.choose("Spawn", "Wisp");
    let prefab = user.world.template_prefab("Wisp").unwrap();
    let reason = user.world.spawn_prefab(prefab).unwrap_err().to_string();
    user.expect(&reason);
    assert_eq!(user.world.len(), 1);
}

#[test]
fn kinds_come_and_go_while_the_panel_is_open() {
    let mut user = User::new(World::new());
    user.click("Templates");
    user.world.clone_from(&loaded(MOD));
    user.0.run();
    user.expect("Spawn Wisp");
    user.world.load_templates([]).unwrap();
    user.0.run();
    assert!(!user.sees("Wisp"));
}

#[test]
fn the_saved_edits_give_the_same_kinds_and_templates() {
    let mut user = User::new(loaded(MOD));
    user.click("Templates");
    user.enter("size", "8");
    user.enter("x", "0.1");
    user.world.template_mut::<Boss>().position.y = 9.0;
    let text = saved_edits(&mut user);
    assert_eq!(loaded(&text).differences(&user.world), [], "{text}");
    assert!(!text.contains("angle"), "{text}");
}

#[test]
fn an_infinity_that_the_game_set_is_saved() {
    let mut user = User::new(World::new());
    user.world.template_mut::<Imp>().position.x = f32::INFINITY;
    user.click("Templates");
    assert_eq!(loaded(&saved_edits(&mut user)).differences(&user.world), []);
}
