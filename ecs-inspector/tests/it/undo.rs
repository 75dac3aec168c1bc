use crate::user::User;
use crate::world::*;
use ecs_core::prelude::*;

#[test]
fn each_kind_of_edit_is_undone_exactly() {
    let (mut user, it) = User::at((Health(1), Cache { size: 1, hits: 7 }));
    user.world.spawn(ChildOf(it));
    let edits: [fn(&mut User); 9] = [
        |user| user.enter("size", "2"),
        |user| user.drag("health", 80.0),
        |user| user.choose("Add component", "bag"),
        |user| user.click("Remove health"),
        |user| user.click("Duplicate"),
        |user| user.click("Despawn"),
        |user| user.choose("Spawn", "Boss"),
        |user| (user.click("Resources"), user.enter("score", "3")).1,
        |user| (user.click("Templates"), user.enter("x", "9")).1,
    ];
    let sums = edits.map(|edit| (user.world.checksum(), edit(&mut user)).0);
    for sum in sums.into_iter().rev() {
        assert_ne!(user.world.checksum(), sum);
        user.click("Undo");
        assert_eq!(user.world.checksum(), sum);
    }
    assert_eq!(user.get::<Cache>(it).hits, 7);
}

#[test]
fn undo_keeps_what_the_game_has_done_since() {
    let (mut user, it) = User::at((Position::default(), Velocity { dx: 1.0, dy: 0.0 }));
    user.enter("y", "8");
    user.wait(5);
    user.click("Undo");
    assert_eq!(user.get::<Position>(it), Position { x: 5.0, y: 0.0 });
    assert_eq!(*user.world.resource::<Score>(), Score(5));
}

#[test]
fn undoing_an_old_despawn_goes_back_to_it() {
    let (mut user, it) = User::at(Health(1));
    user.wait(2);
    let before = user.world.checksum();
    user.click("Despawn");
    user.wait(5);
    user.click("Undo");
    user.expect("back at the moment before `despawn");
    assert!(user.world.contains(it) && user.world.checksum() == before);
    assert_eq!(user.find("tick").value().unwrap(), "2");
}

#[test]
fn an_undo_that_the_world_refuses_says_so() {
    let (mut user, it) = User::at(Health(1));
    user.enter("health", "2");
    user.world.despawn(it).unwrap();
    user.click("Undo");
    user.expect("`set health` can no longer be undone");
    assert!(user.world.is_empty());
}

#[test]
fn edits_go_with_the_future_that_held_them() {
    let (mut user, it) = User::at(Health(1));
    user.wait(1);
    user.enter("health", "2");
    user.wait(2);
    user.enter("health", "3");
    user.click("Previous tick");
    user.click("Step tick");
    user.wait(1);
    user.click("Undo");
    assert_eq!(user.get::<Health>(it), Health(1));
}

#[test]
fn skipped_fields_outlast_an_edit_and_its_opposite() {
    let (mut user, it) = User::at(Cache { size: 1, hits: 7 });
    user.enter("size", "2");
    assert_eq!(user.get::<Cache>(it), Cache { size: 2, hits: 7 });
    user.click("Remove cache");
    user.wait(2);
    user.click("Undo");
    assert_eq!(user.get::<Cache>(it), Cache { size: 2, hits: 7 });
    user.click("Undo");
    assert_eq!((user.get(it), user.world.resource()), (Cache { size: 1, hits: 7 }, &Score(2)));
}

#[test]
fn setting_what_is_there_writes_nothing_and_leaves_nothing_to_undo() {
    let (mut user, it) = User::at((Cache { size: 1, hits: 7 }, Mood::Calm));
    user.world.insert(it, Target(it)).unwrap();
    user.wait(2);
    let before = user.world.checksum();
    user.enter("size", "01");
    user.choose("mood", "Calm");
    user.click("Pick target");
    user.select(it);
    user.click("Undo");
    assert_eq!((user.world.checksum(), user.inspector.take_changed()), (before, false));
}

#[test]
fn an_inspector_can_be_an_engines_resource() {
    fn shared<T: Send + Sync>(it: T) -> T {
        it
    }
    assert_eq!(shared(ecs_inspector::Inspector::<World>::default()).selected(), None);
}
