//! The offline check.

use ecs_core::prelude::*;
use ecs_net::rollback::{Divergence, find_divergence};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
struct Counter {
    total: u32,
    #[serde(skip)]
    calls: u32,
}

define_world! {
    #[derive(Serialize, Deserialize)]
    struct World { components { x: f32 } resources { counter: Counter, #[local] gore: bool } }
}

fn fair(mut counter: ResMut<Counter>) {
    counter.total += 1;
}

fn forgetful(mut counter: ResMut<Counter>) {
    counter.calls += 1;
    counter.total += counter.calls;
}

fn culprit(schedule: &Schedule<World>, world: &mut World) -> Option<String> {
    match (0..3).try_for_each(|_| find_divergence(schedule, world, &mut ())) {
        Ok(()) => None,
        Err(Divergence::System { system, .. }) => Some(system),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn a_fair_game_passes_and_is_played() {
    let mut world = World::new();
    assert_eq!(culprit(&Schedule::new().system(fair).system(fair), &mut world), None);
    assert_eq!(world.resource::<Counter>().total, 6);
}

#[test]
fn the_first_system_that_reads_unsaved_state_is_named() {
    let rules = Schedule::new().system(fair).system(forgetful);
    let schedule = Schedule::new().system(fair).nest("rules", rules).system(forgetful);
    assert_eq!(culprit(&schedule, &mut World::new()).unwrap(), "rules/forgetful");
}

#[test]
fn a_system_that_runs_on_only_one_of_the_two_is_named() {
    let schedule = Schedule::new().system(fair).run_if(|gore: Res<bool>| *gore).system(forgetful);
    let mut world = World::new();
    *world.resource_mut::<bool>() = true;
    assert_eq!(culprit(&schedule, &mut world).unwrap(), "fair");
}
