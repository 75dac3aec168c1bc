//! Whole games, played by the bot. `cargo test -p demo-pinball --test it -- --ignored` plays 200 on
//! each table.

use std::ops::Range;

use demo_pinball::resources::{Faults, Phase, Tick};
use demo_pinball::{Bot, Builtin, World, tick};
use ecs_core::prelude::*;

use crate::support::*;

fn play_out(builtin: Builtin, mut world: World, seed: u64) -> World {
    let mut bot = Bot::new(seed);
    while game(&world).phase != Phase::Over {
        let input = bot.play(&world);
        tick(&mut world, input);
        assert!(world.resource::<Tick>().seconds() < 600.0, "{builtin:?}, seed {seed}: no end");
    }
    assert_eq!(*world.resource::<Faults>(), Faults::default(), "{builtin:?}, seed {seed}");
    world
}

fn all_end_without_a_fault(seeds: Range<u64>) {
    for builtin in TABLES {
        let table = builtin.load();
        let play = |seed| game(&play_out(builtin, table.clone(), seed)).score;
        let mut scores: Vec<_> = seeds.clone().map(play).collect();
        scores.sort_unstable();
        assert!(0 < scores[0] && scores[0] < scores[scores.len() - 1], "{builtin:?}: {scores:?}");
    }
}

#[test]
fn a_sample_of_games_end_with_no_ball_lost_or_stuck() {
    all_end_without_a_fault(0..6);
}

#[test]
#[ignore = "takes minutes"]
fn two_hundred_games_on_each_table_end_with_no_ball_lost_or_stuck() {
    all_end_without_a_fault(0..200);
}
