//! Schedules and tuples of parameters that must not build.

use ecs_core::Schedule;
use full::*;

fn main() {
    case(Schedule::new()).run(&mut World::new()).unwrap();
}

type Tick = Schedule<World>;

//@ group_shares_a_component
fn case(tick: Tick) -> Tick {
    tick.parallel((|_: Query<&Position>| {}, || {}, |_: (Res<Score>, Query<&mut Position>)| {}))
    //~ two systems of this parallel group can borrow one entity's `position` | out of the group
}

//@ group_shares_a_resource
fn case(tick: Tick) -> Tick {
    tick.parallel((|_: EventsMut<Hit>| {}, |_: Events<Hit>| {}))
    //~ two systems of this parallel group borrow `hit` | out of the group
}

//@ group_watches_a_write
fn case(tick: Tick) -> Tick {
    tick.parallel((|_: Query<&mut Health>| {}, |_: Query<Entity, ChangedThisTick<Health>>| {}))
    //~ writes `health`, which another filters by `ChangedThisTick`
}

//@ group_member_aliases
fn case(tick: Tick) -> Tick {
    tick.parallel((|| {}, |_: ResMut<Score>, _: Res<Score>| {}))
    //~ this system borrows `score` twice
}

//@ group_with_commands
fn case(tick: Tick) -> Tick {
    tick.parallel((|| {}, |_: Commands<World>| {}))
    //~ a system in a parallel group cannot take | `Commands` is not allowed
}

//@ group_reads_a_cell
define_world! { struct Celled { components { cell: std::cell::Cell<u8> } } }
fn case(tick: Tick) -> Tick {
    _ = Schedule::<Celled>::new().parallel((|| {}, |_: Query<&std::cell::Cell<u8>>| {}));
    //~ a system in a parallel group cannot take | must be `Sync`
    tick
}

//@ group_of_one
fn case(tick: Tick) -> Tick {
    tick.parallel(|| {})
    //~ is not a parallel group | a tuple of 2 to 8
}

//@ system_aliases
fn case(tick: Tick) -> Tick {
    tick.system(|_: Query<&mut Sprite>, _: Query<&Sprite>| {})
    //~ two queries of this system can borrow one entity's `sprite`
}

//@ system_with_a_context_aliases
fn case(tick: Tick) -> Tick {
    tick.system_with(|_: &mut (), _: ResMut<Score>, _: Res<Score>| {})
    //~ this system borrows `score` twice
}

//@ tuple_aliases
fn case(tick: Tick) -> Tick {
    World::new().run(|_: (Query<&Sprite>, (ResMut<Score>,)), _: (Res<Score>, ())| {});
    //~ this system borrows `score` twice
    tick
}

//@ system_of_the_world
fn case(tick: Tick) -> Tick {
    tick.system(World::end_tick)
    //~ is not a system parameter | schedule it with `call`
}

//@ system_keeps_state
fn case(tick: Tick) -> Tick {
    let mut count = 0;
    tick.system(move |mut score: ResMut<Score>| score.0 = std::mem::replace(&mut count, 1))
    //~ `Fn`
}

//@ system_returns_a_value
fn case(tick: Tick) -> Tick {
    tick.system(|players: Query<&Player>| players.len())
    //~ a scheduled system cannot return `usize` | `Result<(), E>`
}

//@ condition_writes
fn case(tick: Tick) -> Tick {
    tick.system(|| {}).run_if(|_: ResMut<Score>| true)
    //~ can change the world | as does a condition
}

//@ system_keeps_a_borrow
fn case(tick: Tick) -> Tick {
    tick.system(|_: Res<'static, Score>| {})
    //~ not general enough
}

//@ context_is_not_first
fn case(tick: Tick) -> Tick {
    tick.system_with(|| {})
    //~ the context comes first
    //~ that takes `&mut ()` first
}

//@ context_and_a_value
fn case(tick: Tick) -> Tick {
    tick.system_with(|_: &mut (), _: f32| {})
    //~ `f32` is not a system parameter
}

//@ every_without_ticks
fn case(tick: Tick) -> Tick {
    tick.system(|| {}).every(2)
    //~ Ticks` is not a resource
}
