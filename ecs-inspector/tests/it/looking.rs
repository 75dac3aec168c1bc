use crate::user::User;
use crate::world::*;
use ecs_core::prelude::*;
use ecs_inspector::egui::Key;

#[test]
fn looking_changes_nothing() {
    let position = Position { x: f32::NAN, y: 0.123_456_79 };
    let (mut user, it) = User::at((position, Cache { size: 1, hits: 7 }, Rgba::default()));
    user.wait(3);
    let before = user.world.checksum();
    for field in ["x", "y", "size"] {
        user.click(field);
        user.press(Key::Enter);
    }
    user.click("tint");
    user.press(Key::Escape);
    user.click("Pause");
    for tab in ["Resources", "Events", "Templates", "Copy edits", "Changes", "Cost", "Entities"] {
        user.click(tab);
    }
    assert_eq!((user.world.checksum(), user.get::<Cache>(it).hits), (before, 7));
    assert_eq!(user.world.query_filtered::<Entity, ChangedThisTick<Cache>>().count(), 0);
    assert!(!user.inspector.take_changed());
}

#[test]
fn a_field_that_was_only_clicked_does_not_put_back_an_old_value() {
    let (mut user, it) = User::at((Position::default(), Velocity { dx: 1.0, dy: 0.0 }));
    user.wait(1);
    user.click("x");
    user.wait(4);
    user.press(Key::Enter);
    assert_eq!(user.get::<Position>(it).x, 5.0);
}

#[test]
fn a_read_only_panel_says_why_and_changes_nothing() {
    let (mut user, _) = User::at(Health(1));
    user.wait(2);
    user.inspector.set_read_only(Some("a replay is playing"));
    let before = user.world.checksum();
    for button in ["Despawn", "Remove health", "Previous tick", "Step system"] {
        user.click(button);
        user.expect("a replay is playing");
    }
    let crate::user::Game { world, inspector } = &mut *user;
    assert_eq!(inspector.edit("clear", world, World::despawn_all), None);
    assert_eq!((user.world.checksum(), user.inspector.take_changed()), (before, false));
}

#[test]
fn an_inspector_can_go_wherever_its_world_can() {
    let inspector = ecs_inspector::Inspector::<World>::default();
    let shared = std::sync::Arc::new(inspector);
    assert_eq!(std::thread::spawn(move || shared.selected()).join().unwrap(), None);
}
