//! A debug build stops a game that never calls `end_tick` or `reclaim`.
#![cfg(all(debug_assertions, not(miri)))]

use ecs_core::prelude::*;

struct Body;

define_world! { struct World { components { #[track] health: u8, #[local(reclaim)] body: Body } } }

/// Spawns and despawns a little over a million.
fn churn<B: Bundle<World>>(bundle: fn() -> B, tidy: fn(&mut World)) {
    let mut world = World::new();
    for _ in 0..110 {
        world.spawn_batch(std::iter::repeat_with(bundle).take(10_000));
        world.despawn_all();
        tidy(&mut world);
    }
}

#[test]
#[should_panic = "call `end_tick`"]
fn removals_that_pile_up_name_end_tick() {
    churn(|| 0u8, |_| {});
}

#[test]
#[should_panic = "values of `body` wait to be reclaimed; call `reclaim`"]
fn values_that_pile_up_name_reclaim() {
    churn(|| Body, World::end_tick);
}

#[test]
fn a_game_that_calls_both_goes_on() {
    churn(
        || (0u8, Body),
        |world| {
            world.end_tick();
            assert_eq!(world.reclaim::<Body>().count(), 10_000);
        },
    );
}
