//! Asking a world for what it does not have.

use full::*;

fn main() {
    case(&mut World::new());
}

//@ get_a_stranger
fn case(world: &mut World) {
    world.get::<Stranger>(Entity::DANGLING);
    //~ `Stranger` is not a component of `World` | `components` section
}

//@ get_a_reference
fn case(world: &mut World) {
    world.get::<&Position>(Entity::DANGLING);
    //~ `&Position` is not a component of `World`
}

//@ spawn_a_stranger
fn case(world: &mut World) {
    world.spawn(Stranger(0));
    //          ^ `Stranger` is not a component or an archetype of `World` | `define_world!`
}

//@ spawn_a_tuple_with_a_stranger
fn case(world: &mut World) {
    world.spawn((Position(0), Stranger(0)));
    //          ^ `Stranger` is not a component or an archetype of `World`
}

//@ query_a_stranger
fn case(world: &mut World) {
    _ = world.query::<(&Position, &Stranger)>();
    //~ `Stranger` is not a component of `World` | `components` section
}

//@ filter_by_a_stranger
fn case(world: &mut World) {
    _ = world.query_filtered::<&Position, Without<Stranger>>();
    //~ `Stranger` is not a component of `World` | `components` section
}

//@ query_by_value
fn case(world: &mut World) {
    fn system(_: Query<Position>) {}
    //~ `Position` is not something that a query can yield | use `&T`
    //~ E0277
}

//@ filter_among_the_data
fn case(world: &mut World) {
    _ = world.query_mut::<(&Position, With<Player>)>();
    //~ is not something that a query can yield | go in the filter
}

//@ data_in_the_filter
fn case(world: &mut World) {
    fn system(_: Query<&Position, &Sprite>) {}
    //~ is not a query filter | data goes in one tuple
}

//@ write_through_query
fn case(world: &mut World) {
    _ = world.query::<(&mut Position, &Sprite)>();
    //~ borrows a component mutably | `query_mut`
}

//@ write_one_through_query
fn case(world: &mut World) {
    _ = world.query::<&mut Position>();
    //~ `query_mut`
}

//@ write_one_through_view
fn case(world: &mut World) {
    _ = world.view::<&mut Position, ()>();
    //~ use the `_mut` form
}

//@ chunks_of_an_option
fn case(world: &mut World) {
    _ = world.view::<Option<&Position>, ()>().chunks();
    //~ `chunks` takes only
}

//@ pack_without_pod
fn case(world: &mut World) {
    world.query::<&Position>().pack(&mut Vec::new());
    //~ Pod
}

//@ unknown_resource
fn case(world: &mut World) {
    world.resource::<Stranger>();
    //~ `Stranger` is not a resource of `World` | `resources` section
}

//@ unknown_event
fn case(world: &mut World) {
    world.events::<Stranger>();
    //~ `Stranger` is not an event of `World` | `events` section
}

//@ stamp_a_component
fn case(world: &mut World) {
    world.stamp::<Sprite>();
    //~ `Sprite` is not an archetype of `World` | use `spawn`
}

//@ added_untracked
fn case(world: &mut World) {
    _ = world.query_filtered::<Entity, Added<Position>>();
    //~ `World` does not track changes to `Position` | put `#[track]` on the component
}

//@ changed_untracked
fn case(world: &mut World) {
    _ = world.query_filtered::<Entity, Changed<Position>>();
    //~ `World` does not track changes to `Position` | put `#[track]` on the component
}

//@ changed_this_tick_untracked
fn case(world: &mut World) {
    _ = world.query_filtered::<Entity, ChangedThisTick<Position>>();
    //~ `World` does not track changes to `Position` | put `#[track]` on the component
}

//@ mut_untracked
fn case(world: &mut World) {
    _ = world.query_mut::<Mut<Position>>();
    //~ `World` does not track changes to `Position` | put `#[track]` on the component
}

//@ removed_untracked
fn case(world: &mut World) {
    world.removed::<Position>();
    //~ `World` does not track changes to `Position` | put `#[track]` on the component
}

//@ system_with_a_stranger
fn case(world: &mut World) {
    world.run(|_: Query<&Stranger>| {});
    //        ^ `Stranger` is not a component of `World` | `components` section
}

//@ system_with_untracked
fn case(world: &mut World) {
    world.run(|_: Removed<Position>| {});
    //        ^ `World` does not track changes to `Position` | put `#[track]` on the component
}

//@ system_with_a_bare_template
fn case(world: &mut World) {
    world.run(|_: ResMut<Good>| {});
    //        ^ `Good` is not a resource of `World` | `Template<A>`
}

//@ system_with_a_value
fn case(world: &mut World) {
    fn system(_: Query<&Position>, _dt: f32) {}
    world.run(system);
    //        ^ `f32` is not a system parameter | a system takes
}

//@ system_that_is_no_function
fn case(world: &mut World) {
    world.run(5);
    //        ^ is not a system
}

//@ run_ref_writes_a_component
fn case(world: &mut World) {
    world.run_ref(|_: Query<&mut Position>| {});
    //            ^ borrows a component mutably, but only reading is possible
}

//@ run_ref_writes_a_resource
fn case(world: &mut World) {
    world.run_ref(|_: ResMut<Score>| {});
    //            ^ `run_ref` only reads | use `run`
}

//@ run_ref_commands
fn case(world: &mut World) {
    world.run_ref(|_: Commands<World>| {});
    //            ^ `run_ref` only reads | use `run`
}

//@ commands_of_no_world
fn case(world: &mut World) {
    fn system(_: Commands<Position>) {}
    //~ `Position` is not a world | `define_world!`
}

//@ commands_of_another_world
fn case(world: &mut World) {
    define_world! { struct Other { components {} } }
    world.run(|_: Commands<Other>| {});
    //        ^ is not a system parameter of `World`
}

//@ missing_bound_in_a_library
fn case(world: &mut World) {
    fn drift<W: Ecs>(world: &mut W) {
        _ = world.query_mut::<&mut Position>();
        //~ `Position` is not a component of `W`
    }
}

//@ generic_query_without_within
fn case(world: &mut World) {
    fn count<Q: ecs_core::ReadOnly>(world: &World) -> usize {
        world.query::<Q>().count()
        //~ `Q` is not a query on the components of `World`
    }
}

//@ generic_bundle_without_a_bound
fn case(world: &mut World) {
    fn add<B: 'static>(world: &mut World, bundle: B) {
        world.spawn(bundle);
        //          ^ `B` is not a
    }
}

//@ generic_system_without_a_bound
fn case(world: &mut World) {
    fn call<P, S>(world: &mut World, system: S) {
        world.run::<P, (), S>(system);
        //~ `S` is not a system for `World`
    }
}

//@ generic_system_that_may_write
fn case(world: &mut World) {
    fn call<P, S: ecs_core::System<World, P, ()>>(world: &World, system: S) {
        world.run_ref(system);
        //            ^ `S` is not a read-only system for `World` | use `run`
    }
}

//@ clone_without_derive
fn case(world: &mut World) {
    world.entity_prefab(Entity::DANGLING);
    //~ is not a world that derives `Clone` | put `#[derive(Clone)]`
}

//@ inspect_without_derive
fn case(world: &mut World) {
    _ = world.inspect(Entity::DANGLING);
    //~ is not a world that derives `Debug` | put `#[derive(Debug)]`
}

//@ checksum_without_derive
fn case(world: &mut World) {
    world.checksum();
    //~ is not a world that derives `Serialize` | put `#[derive(Serialize)]`
}

//@ load_without_derive
fn case(world: &mut World) {
    _ = World::load(serde::de::value::UnitDeserializer::<serde::de::value::Error>::new());
    //~ is not a world that derives `Deserialize` | put `#[derive(Deserialize)]`
}

//@ reflect_without_derive
fn case(world: &mut World) {
    fn tool(_: &impl ecs_core::SerdeWorld) {}
    tool(&*world);
    //~ derives `Serialize` and `Deserialize`
}

//@ query_by_value_in_a_tuple
fn case(world: &mut World) {
    fn system(_: Query<(Entity, Position)>) {}
    //~ `Position` is not something that a query can yield: a component needs `&` or `&mut`
    //~ E0277
}
