//! Bundles that fail a constant assertion in the public method.

use full::*;

fn main() {
    case(&mut World::new());
}

//@ spawn_breaks_a_requirement
fn case(world: &mut World) {
    world.spawn((Velocity(0), Sprite(0)));
 // ^ this bundle has `velocity`, which requires `position` | add that to the bundle
}

//@ try_spawn_breaks_a_requirement
fn case(world: &mut World) {
    _ = world.try_spawn(Velocity(0));
    //~ this bundle has `velocity`, which requires `position` | add that to the bundle
}

//@ batch_breaks_a_requirement
fn case(world: &mut World) {
    world.spawn_batch([Velocity(0)]);
 // ^ this bundle has `velocity`, which requires `position` | add that to the bundle
}

//@ command_breaks_a_requirement
fn case(world: &mut World) {
    world.run(|mut commands: Commands<World>| {
        commands.spawn(Velocity(0));
        //~ this bundle has `velocity`, which requires `position` | add that to the bundle
    });
}

//@ spawn_repeats
fn case(world: &mut World) {
    world.spawn((Sprite(0), (Position(0), Sprite(1))));
 // ^ this bundle holds `sprite` twice | remove one
}

//@ spawn_repeats_an_archetypes_component
fn case(world: &mut World) {
    world.spawn((Good::declared(), Sprite(1)));
 // ^ this bundle holds `sprite` twice | remove one
}

//@ insert_repeats
fn case(world: &mut World) {
    _ = world.insert(Entity::DANGLING, (Sprite(0), Sprite(1)));
    //~ this bundle holds `sprite` twice | remove one
}

//@ remove_repeats
fn case(world: &mut World) {
    _ = world.remove::<(Sprite, Sprite)>(Entity::DANGLING);
    //~ this bundle holds `sprite` twice | remove one
}

//@ insert_command_repeats
fn case(world: &mut World) {
    world.run(|mut commands: Commands<World>| {
        commands.insert(Entity::DANGLING, (Sprite(0), Sprite(1)));
        //~ this bundle holds `sprite` twice | remove one
    });
}

//@ remove_command_repeats
fn case(world: &mut World) {
    world.run(|mut commands: Commands<World>| {
        commands.remove::<(Sprite, Sprite)>(Entity::DANGLING);
        //~ this bundle holds `sprite` twice | remove one
    });
}

//@ prefab_repeats
fn case(world: &mut World) {
    let mut prefab = Prefab::new();
    prefab.insert((Sprite(0), Sprite(1)));
 // ^ this bundle holds `sprite` twice | remove one
    _ = world.spawn_prefab(prefab);
}
