//! Resources, events, templates and costs.

use crate::user::{Game, User};
use crate::world::*;
use ecs_core::prelude::*;
use ecs_inspector::Inspector;
use egui_kittest::kittest::Queryable;

#[test]
fn a_large_resource_waits_to_be_asked_for_and_comes_in_pages() {
    let mut world = World::new();
    *world.resource_mut::<Grid>() = Grid((0..6000).collect());
    let mut user = User::new(world);
    user.click("Resources");
    assert!(!user.sees("6000 items"));
    user.click("Show grid, which is large");
    user.click("Fold grid");
    assert!(user.sees("31") && !user.sees("32"));
    user.enter("first shown", "5000");
    user.enter("5001", "1");
    assert_eq!(user.world.resource::<Grid>().0[5000..5003], [5000, 1, 5002]);
}

#[test]
fn events_link_to_their_entities() {
    let mut world = World::new();
    let victim = world.spawn(named("Rat"));
    world.send(Hit { victim, damage: 4 });
    let mut user = User::new(world);
    user.click("Events");
    user.expect("0 in the last tick, then 1 in the open one");
    user.expect("damage: 4");
    user.click(&format!("Rat {victim}"));
    user.expect("Selected: Rat");
}

#[test]
fn a_long_event_can_be_read_in_full() {
    let mut world = World::new();
    world.send(Said("word ".repeat(200) + "finally"));
    let mut user = User::new(world);
    user.click("Events");
    assert!(!user.sees("finally"));
    user.click("Read in full");
    user.world.end_tick();
    user.world.end_tick();
    user.0.run();
    let text = user.0.get_by_label_contains("word finally").rect();
    assert!(text.right() <= 520.0 && text.height() > 100.0, "{text}");
    user.click("Back");
    assert!(!user.sees("word"));
}

#[test]
fn a_long_change_can_be_read_in_full() {
    let mut world = World::new();
    *world.resource_mut::<Grid>() = Grid(vec![0; 50]);
    let mut user = User::new(world);
    user.wait(1);
    let Game { world, inspector } = &mut *user;
    *world.resource_mut::<Grid>() = Grid(vec![7; 50]);
    inspector.record(world);
    user.click("Pause");
    user.click("Changes");
    user.expect("grid[3]: 0 » 7, and 46 more");
    user.click("Read in full");
    user.expect("grid[49]: 0 » 7");
}

#[test]
fn a_game_can_leave_out_the_export() {
    let mut user = User::with(World::new(), Inspector::default().without_template_export());
    user.click("Templates");
    assert!(user.sees("Spawn Imp") && !user.sees("Save edits") && !user.sees("Copy edits"));
}

#[test]
fn a_templates_edit_reaches_the_next_stamp_and_the_saved_file() {
    let mut user = User::new(World::new());
    let old = user.world.spawn_imp();
    user.click("Templates");
    user.enter("x", "0.1");
    let new = user.world.spawn_imp();
    assert_eq!([old, new].map(|it| user.get::<Position>(it).x), [1.0, 0.1]);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tuning.json");
    std::fs::write(&path, "precious").unwrap();
    user.enter("File", path.to_str().unwrap());
    user.click("Save edits");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    user.click("Replace");

    // In a file the edit would reach `Boss` too, which it did not in the panel.
    let text = std::fs::read_to_string(&path).unwrap();
    let tight: String = text.split_whitespace().collect();
    assert_eq!(tight, r#"{"Boss":{"position":{"x":1.0}},"Imp":{"position":{"x":0.1}}}"#);
    let mut fresh = World::new();
    fresh.load_templates([&serde_json::from_str(&text).unwrap()]).unwrap();
    assert_eq!(
        (fresh.template::<Imp>().position.x, fresh.template::<Boss>().position.x),
        (0.1, 1.0)
    );
}

#[test]
fn a_save_that_cannot_work_says_why_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(World::new());
    user.click("Templates");
    user.enter("File", folder.path().join("no/such.json").to_str().unwrap());
    user.click("Save edits");
    user.expect("its folder does not exist");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn costs_list_each_system_and_how_scattered_a_component_is() {
    let mut world = World::new();
    let all: Vec<_> = world.spawn_batch((0..1234).map(|_| Health(1))).collect();
    all.iter().step_by(2).for_each(|&it| world.insert(it, Angle(0.0)).unwrap());
    let mut user = User::new(world);
    user.wait(1);
    user.click("Cost");
    for text in ["fall", "reward", "end_tick", "µs", "1234.0", "617", "5.0 KiB", "keeps 2 ticks"] {
        user.expect(text);
    }
}
