//! Derived queries and parameters, and `Via`.

use full::*;

struct Target(Entity);
define_world! { struct Hunt { components { #[relation] target: Target, position: Position, player: Player } } }

#[derive(QueryData)]
struct Mover<'w> {
    position: &'w mut Position,
}

#[derive(SystemParam)]
struct Movers<'w> {
    _movers: Query<'w, Mover<'w>>,
}

fn main() {
    case(&mut World::new(), &mut Hunt::new());
}

//@ fields_alias
fn case(world: &mut World, _: &mut Hunt) {
    #[derive(QueryData)]
    struct Both<'w>(Mover<'w>, Option<&'w Position>);
    world.query_mut::<Both>().count();
 // ^ this query borrows `position` twice
}

//@ parameters_alias
fn case(world: &mut World, _: &mut Hunt) {
    #[derive(SystemParam)]
    struct Both<'w>(Movers<'w>, Query<'w, &'w Position>);
    world.run(|_: Both| {});
 // ^ two queries of this system can borrow one entity's `position`
}

//@ write_through_query
fn case(world: &mut World, _: &mut Hunt) {
    _ = world.query::<Mover>();
    //~ `query_mut`
}

//@ write_through_iter
fn case(world: &mut World, _: &mut Hunt) {
    world.view_mut::<Mover, ()>().iter().for_each(|mover| mover.position.0 = 1);
    //~ E0594
}

//@ write_through_run_ref
fn case(world: &mut World, _: &mut Hunt) {
    world.run_ref(|_: Movers| {});
    //~ `run`
}

//@ parameter_escapes
fn case(world: &mut World, _: &mut Hunt) {
    let mut kept = None;
    world.run(|movers: Movers| kept = Some(movers));
    //~ E0521
}

//@ field_outlives_the_world
fn case(_: &mut World, _: &mut Hunt) {
    #[derive(QueryData)]
    struct Kept(&'static Position);
    //~ lifetime may not live long enough
}

//@ parameter_outlives_the_world
fn case(world: &mut World, _: &mut Hunt) {
    #[derive(SystemParam)]
    struct Kept(Res<'static, Score>);
    world.run(|_: Kept| {});
    //~ E0
}

//@ field_of_a_stranger
fn case(world: &mut World, _: &mut Hunt) {
    #[derive(QueryData)]
    struct Odd<'w>(&'w Stranger);
    world.run(|_: Query<Odd>| {});
    //~ `Stranger` is not a component of `World`
}

//@ field_by_value
fn case(_: &mut World, _: &mut Hunt) {
    #[derive(QueryData)]
    struct Odd<'w>(&'w Sprite, Position);
    //                         ^ a component needs `&` or `&mut`
}

//@ field_is_no_parameter
fn case(world: &mut World, _: &mut Hunt) {
    #[derive(SystemParam)]
    struct Odd<'w>(Res<'w, Score>, f32);
    world.run(|_: Odd| {});
    //~ `f32` is not a system parameter
}

//@ on_an_enum
fn case(_: &mut World, _: &mut Hunt) {
    #[derive(QueryData)]
    //       ^ can be derived only for a struct
    enum Either {}
}

//@ two_lifetimes
fn case(_: &mut World, _: &mut Hunt) {
    #[derive(SystemParam)]
    struct Odd<'w, 's>(Res<'w, Score>, Query<'s, Entity>);
    //             ^ more than one lifetime | the same one in every field
}

//@ cell_stays_on_its_thread
fn case(_: &mut World, _: &mut Hunt) {
    #[derive(QueryData)]
    struct Celled<'w>(&'w std::cell::Cell<u8>);
    |mut cells: Query<Celled>| cells.par_for_each(|it| it.0.set(1));
    //~ E0277 | Cell<u8>
}

//@ term_by_hand
fn case(_: &mut World, _: &mut Hunt) {
    impl ecs_core::__private::Shares for &mut Target {}
    //~ E0200
}

//@ via_reads_what_the_query_writes
fn case(_: &mut World, hunt: &mut Hunt) {
    hunt.query_mut::<(&mut Position, Option<Via<Target, &Position>>)>().count();
 // ^ `Via` can read any entity's `position`
}

//@ via_is_kept_apart_by_no_filter
fn case(_: &mut World, hunt: &mut Hunt) {
    hunt.run(|_: Query<&mut Position, With<Player>>, _: Query<Via<Target, &Position>, Without<Player>>| {});
 // ^ `Via` can read any entity's `position`
}

//@ via_proves_nothing_of_its_source
fn case(_: &mut World, hunt: &mut Hunt) {
    hunt.run(|_: Query<(&mut Position, Via<Target, &Player>)>, _: Query<&Position, Without<Player>>| {});
 // ^ two queries of this system can borrow one entity's `position`
}

//@ via_in_a_group
fn case(_: &mut World, hunt: &mut Hunt) {
    let group = (|_: Query<Via<Target, &Position>>| {}, |_: Query<&mut Position, Without<Target>>| {});
    _ = Schedule::new().parallel(group).run(hunt);
    //~ `Via` can read any entity's `position`
}

//@ via_writes
fn case(_: &mut World, hunt: &mut Hunt) {
    _ = hunt.query_mut::<Via<Target, &mut Position>>();
    //~ `Via` can only read
}

//@ via_no_relation
fn case(_: &mut World, hunt: &mut Hunt) {
    _ = hunt.query::<Via<Player, &Position>>();
    //~ `Player` is not a relation
}

//@ sort_key_keeps_a_mutable_item
fn case(world: &mut World, _: &mut Hunt) {
    _ = world.query_mut::<&mut Position>().sorted_by_key(|position| &position.0);
    //~ lifetime may not live long enough
}
