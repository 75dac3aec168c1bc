//! Lets the bot play a table many times, and prints how the games went: a designer's balance check.
//!
//! `cargo run --release -p demo-pinball --example survey -- demo-pinball/tables/nova.tmx`

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Parser;
use demo_pinball::components::{Ball, Drain, Name, Score, Transform};
use demo_pinball::events::{Fired, Hit};
use demo_pinball::resources::{Faults, Game, Phase, Tick};
use demo_pinball::{Bot, World, table, tick};
use ecs_core::prelude::*;

/// A game that is still going after this long is given up.
const LONGEST_SECONDS: f32 = 900.0;

#[derive(Parser)]
struct Args {
    /// A Tiled map
    table: PathBuf,
    /// How many games to play, with seeds from 0
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
}

#[derive(Default)]
struct Survey {
    seconds: Vec<u64>,
    scores: Vec<u64>,
    with_multiball: u64,
    /// How often each scoring entity fired.
    fired: BTreeMap<Entity, u64>,
    /// How many balls drained in each band across the table.
    drains: BTreeMap<i32, u64>,
}

const BAND: i32 = 70;

impl Survey {
    fn play(&mut self, mut world: World, seed: u64) {
        let mut bot = Bot::new(seed);
        let mut multiball = false;
        let now = |world: &World| world.resource::<Tick>().seconds();
        while world.resource::<Game>().phase != Phase::Over && now(&world) < LONGEST_SECONDS {
            let faults = *world.resource::<Faults>();
            let before = balls(&world);
            let input = bot.play(&world);
            tick(&mut world, input);
            if *world.resource::<Faults>() != faults {
                println!("seed {seed}: a ball escaped or stuck; the balls were at {before:.0?}");
            }
            multiball |= world.resource::<Game>().in_play > 1;
            self.count_events(&world);
        }
        if world.resource::<Game>().phase != Phase::Over {
            println!("seed {seed}: no end; the balls are at {:.0?}", balls(&world));
        }
        self.seconds.push(now(&world) as u64);
        self.scores.push(world.resource::<Game>().score);
        self.with_multiball += u64::from(multiball);
    }

    fn count_events(&mut self, world: &World) {
        for event in world.events::<Fired>().last_tick() {
            self.fired.entry(event.entity).and_modify(|count| *count += 1);
        }
        for hit in world.events::<Hit>().last_tick() {
            if world.has::<Drain>(hit.target) {
                *self.drains.entry(hit.point.x as i32 / BAND * BAND).or_default() += 1;
            }
        }
    }
}

fn balls(world: &World) -> Vec<[f32; 2]> {
    world.query_filtered::<&Transform, With<Ball>>().map(|at| at.position.into()).collect()
}

fn print_spread(what: &str, values: &mut [u64]) {
    values.sort_unstable();
    let [least, low, median, high, most] =
        [0, 1, 2, 3, 4].map(|i| values[(values.len() - 1) * i / 4]);
    println!("{what}: least {least}, quartiles {low} / {median} / {high}, most {most}");
}

fn main() -> anyhow::Result<()> {
    let Args { table, games } = Args::parse();
    let table = table::load_file(&table)?.world;
    let fired = table.query_filtered::<Entity, With<Score>>().map(|entity| (entity, 0)).collect();
    let mut survey = Survey { fired, ..Survey::default() };
    (0..games).for_each(|seed| survey.play(table.clone(), seed));

    print_spread("seconds", &mut survey.seconds);
    print_spread("score", &mut survey.scores);
    println!("games with a multiball: {} of {games}\n\nper game:", survey.with_multiball);
    let print_mean =
        |count: u64, what: String| println!("{:7.2}  {what}", count as f64 / games as f64);
    for (x, count) in survey.drains {
        print_mean(count, format!("drained between x = {x} and {}", x + BAND));
    }
    for (entity, count) in survey.fired {
        print_mean(count, table.get::<Name>(entity).map(Name::to_string).unwrap_or_default());
    }
    Ok(())
}
