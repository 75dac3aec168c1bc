//! Edits of indexed components.

use crate::user::User;
use crate::world::*;
use ecs_core::prelude::*;

#[test]
fn an_edit_and_its_undo_keep_the_index_true() {
    let (mut user, it) = User::at(Team(1));
    user.enter("team", "2");
    assert!(user.world.find(&Team(2)).eq([it]) && user.world.find(&Team(1)).next().is_none());
    user.click("Undo");
    assert!(user.world.find(&Team(1)).eq([it]) && user.world.find(&Team(2)).next().is_none());
}

#[test]
fn a_unique_value_that_is_taken_is_refused() {
    let (mut user, it) = User::at(Seat(1));
    let holder = user.world.spawn(Seat(0));
    let reason = user.world.insert(it, Seat(0)).unwrap_err().to_string();
    user.enter("seat", "0");
    user.expect(&reason);
    assert!(user.world.find(&Seat(0)).eq([holder]) && !user.inspector.take_changed());
}

#[test]
fn a_unique_component_is_added_with_a_free_value() {
    let (mut user, it) = User::at(Health(1));
    user.world.spawn_batch([Seat(0), Seat(1), Seat(3)]);
    user.choose("Add component", "seat");
    assert_eq!(user.get::<Seat>(it), Seat(4));
}
