//! Costs that must not grow with the size of a world or its number of kinds: the cliffs section.
//! Each row times the same work in a hard world and in an easy one.

mod spawns;
mod world;

use anyhow::Result;
use bench_peers::components::{Numbered, Position};
use bench_peers::{Case, Entry, Steps};
use benches::{Options, Report, Row, Section, measure};
use ecs_core::prelude::*;
use std::hint::black_box;
use world::{Flag, World, digest, kind};

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Cliffs, &options)?;
    let mut rows = vec![single()];
    rows.extend(spawns::rows());
    rows.extend([
        many_kinds("save", "Save", |world| _ = black_box(postcard::to_allocvec(world).unwrap())),
        many_kinds("checksum", "Checksum", |world| _ = black_box(world.checksum())),
    ]);
    report.add_ratios(&measure(&options, rows)?);
    report.finish()
}

/// Looking for the player, before and after it has died.
fn single() -> Row {
    fn case(player: bool) -> Box<dyn Case> {
        let mut world = World::new();
        world.spawn_batch((0..100_000).map(Position::nth));
        world.spawn_batch(player.then_some(Flag::<0>));
        Steps::repeat(
            (world, player),
            |(world, player)| {
                assert_eq!(black_box(world.view::<&Flag<0>, ()>().single()).is_ok(), *player);
            },
            |(world, _)| digest(world.query::<&Position>()),
        )
    }
    let entries =
        vec![Entry::new("no match", || case(false)), Entry::new("a match", || case(true))];
    Row::new("single-miss", "`single()` with no match among 100,000", entries).about("no match")
}

/// A million entities with eight flags each, or with any of 65,000 sets that average eight.
fn many_kinds(id: &str, verb: &str, step: fn(&mut World)) -> Row {
    let entry = |name, flags: fn(usize) -> usize| {
        Entry::new(name, move || {
            let mut world = World::new();
            for n in 0..1_000_000 {
                world.spawn_prefab(kind(flags(n)).with(Position::nth(n))).unwrap();
            }
            Steps::repeat(world, step, |world| digest(world.query::<&Position>()))
        })
    };
    let entries = vec![entry("65,000 kinds", |n| n % 65_000), entry("one kind", |_| 0xFF)];
    let title = format!("{verb} a million entities of 65,000 kinds");
    Row::new(format!("kinds-{id}"), title, entries).about("65,000 kinds")
}
