//! Queries and systems that would alias something mutably, which fail a constant assertion.

use full::*;

fn main() {
    case(&mut World::new());
}

//@ write_and_read
fn case(world: &mut World) {
    world.query_mut::<(&mut Position, &Position)>().count();
 // ^ this query borrows `position` twice | remove one of the two
}

//@ write_and_write
fn case(world: &mut World) {
    world.query_filtered_mut::<(&mut Position, &mut Position), With<Sprite>>().count();
 // ^ this query borrows `position` twice | remove one of the two
}

//@ nested_in_an_option
fn case(world: &mut World) {
    world.view_mut::<(&Position, Option<(&Sprite, &mut Position)>), ()>();
 // ^ this query borrows `position` twice | remove one of the two
}

//@ inside_one_option
fn case(world: &mut World) {
    world.query_mut::<Option<(&Position, &mut Position)>>().count();
 // ^ this query borrows `position` twice | remove one of the two
}

//@ mut_wrapper
fn case(world: &mut World) {
    world.query_mut::<(Mut<Health>, &Health)>().count();
 // ^ this query borrows `health` twice
}

//@ query_of_a_system
fn case(world: &mut World) {
    world.run(|_: Query<(&mut Position, &Position)>| {});
 // ^ this query borrows `position` twice | remove one of the two
}

//@ two_queries
fn case(world: &mut World) {
    fn system(_: Query<&mut Position>, _: Query<&Position>) {}
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ different_markers_prove_nothing
fn case(world: &mut World) {
    fn system(_: Query<&mut Position, With<Player>>, _: Query<&mut Position, With<Enemy>>) {}
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ without_alone_proves_nothing
fn case(world: &mut World) {
    fn system(_: Query<&mut Position, Without<Player>>, _: Query<&mut Position, Without<Enemy>>) {}
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ an_option_proves_nothing
fn case(world: &mut World) {
    fn system(_: Query<(&mut Position, Option<&Player>)>, _: Query<&Position, Without<Player>>) {}
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ an_option_still_borrows
fn case(world: &mut World) {
    fn system(_: Query<(&Player, Option<&mut Position>)>, _: Query<(&Enemy, Option<&Position>)>) {}
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ one_branch_proves_nothing
fn case(world: &mut World) {
    fn system(
        _: Query<&mut Position, Or<(With<Player>, With<Enemy>)>>,
        _: Query<&Position, Without<Player>>,
    ) {
    }
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ two_ors_prove_nothing
fn case(world: &mut World) {
    fn system(
        _: Query<&mut Position, Or<(With<Player>, With<Enemy>)>>,
        _: Query<&Position, Or<(Without<Player>, Without<Enemy>)>>,
    ) {
    }
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ an_empty_branch_proves_nothing
fn case(world: &mut World) {
    fn system(
        _: Query<&mut Position, Or<(With<Player>, ())>>,
        _: Query<&Position, Without<Player>>,
    ) {
    }
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ change_filters_prove_nothing
fn case(world: &mut World) {
    fn system(_: Query<&mut Position, Added<Health>>, _: Query<&mut Position, Changed<Health>>) {}
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ first_and_last_of_three
fn case(world: &mut World) {
    fn system(_: Query<&Position>, _: Query<&mut Sprite>, _: Query<&mut Position>) {}
    world.run(system);
 // ^ two queries of this system can borrow one entity's `position` | `With<T>` and `Without<T>`
}

//@ resource
fn case(world: &mut World) {
    world.run(|_: Res<Score>, _: ResMut<Score>| {});
 // ^ this system borrows `score` twice | keep the mutable parameter
}

//@ template
fn case(world: &mut World) {
    world.run(|_: ResMut<Template<Good>>, _: ResMut<Template<Good>>| {});
 // ^ this system borrows `Good` twice
}

//@ events
fn case(world: &mut World) {
    world.run(|_: EventsMut<Hit>, _: Events<Hit>| {});
 // ^ this system borrows `hit` twice
}

//@ commands
fn case(world: &mut World) {
    world.run(|_: Commands<World>, _: Commands<World>| {});
 // ^ takes `Commands` twice | remove one
}
