//! Borrows that would outlive or overlap what they borrow.

use full::*;

fn main() {
    case(&mut World::new());
}

//@ spawn_while_iterating
fn case(world: &mut World) {
    for _ in world.query::<&Position>() {
        world.spawn(Sprite(0));
     // ^ E0502
    }
}

//@ two_mutable_iterators
fn case(world: &mut World) {
    let first = world.query_mut::<&mut Position>();
    let second = world.query_mut::<&mut Position>();
    //           ^ E0499
    first.zip(second).count();
}

//@ item_outlives_a_despawn
fn case(world: &mut World) {
    let position = world.query::<&Position>().next();
    world.despawn_all();
 // ^ E0502
    position.unwrap();
}

//@ two_get_muts
fn case(world: &mut World) {
    let mut view = world.view_mut::<&mut Position, ()>();
    let first = view.get_mut(Entity::DANGLING);
    let second = view.get_mut(Entity::DANGLING);
    //           ^ E0499
    first.zip(second);
}

//@ read_while_writing
fn case(world: &mut World) {
    let mut view = world.view_mut::<&mut Position, ()>();
    let first = view.iter_mut().next();
    let second = view.get(Entity::DANGLING);
    //           ^ E0502
    first.zip(second);
}

//@ chunk_outlives_a_spawn
fn case(world: &mut World) {
    let chunk = world.query_mut::<&mut Position>().chunks().next();
    world.spawn(Sprite(0));
 // ^ E0499
    chunk.unwrap();
}

//@ clone_a_mutable_iterator
fn case(world: &mut World) {
    _ = world.query_mut::<&mut Position>().clone();
    //~ E0599
}

//@ pair_item_escapes
fn case(world: &mut World) {
    let mut kept = Vec::new();
    world.query_mut::<&mut Position>().for_each_pair(|first, _| kept.push(first));
    //~ E0521
}

//@ for_each_in_item_escapes
fn case(world: &mut World) {
    let (mut kept, twice) = (Vec::new(), [Entity::DANGLING; 2]);
    world.view_mut::<&mut Position, ()>().for_each_in(twice, |item| kept.push(item));
    //~ E0521
}

//@ item_escapes_a_system
fn case(world: &mut World) {
    let mut kept = Vec::new();
    world.run(|query: Query<&mut Position>| kept.extend(query));
    //~ E0521
}

//@ system_returns_a_borrow
fn case(world: &mut World) {
    world.run(|query: Query<&mut Position>| query.into_iter().next());
    //~ lifetime may not live long enough
}

//@ system_asks_for_static
fn case(world: &mut World) {
    fn system(_: Res<'static, Score>) {}
    world.run(system);
    //~ FnOnce
}

//@ resource_escapes_a_system
fn case(world: &mut World) {
    let mut kept = None;
    world.run(|score: ResMut<Score>| kept = Some(score));
    //~ E0521
}

//@ commands_escape_a_system
fn case(world: &mut World) {
    let mut kept = None;
    world.run(|commands: Commands<World>| kept = Some(commands));
    //~ E0521
}

//@ command_borrows_a_local
fn case(world: &mut World) {
    world.run(|mut commands: Commands<World>| {
        let sprite = 3;
        commands.stamp_with::<Good>(|good| good.sprite.0 = sprite);
        //                          ^ E0373 | move
    });
}

//@ system_uses_its_world
fn case(world: &mut World) {
    world.run(|_: Query<&mut Position>| world.len());
    //~ E0502
}
