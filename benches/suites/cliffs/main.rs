//! Costs that must not grow with the size of a world or its number of kinds: the cliffs section.
//! Each row times the same work in a hard world and in an easy one.

mod links;
mod spawns;
mod world;

use anyhow::Result;
use bench_peers::components::{Numbered, Position};
use bench_peers::{Case, Entry, Steps};
use benches::{Options, Report, Row, Section, measure};
use ecs_core::prelude::*;
use ecs_core::{QueryFilter, Within};
use std::hint::black_box;
use world::{Flag, World, digest, kind};

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Cliffs, &options)?;
    let mut rows = vec![single(), first_match(), disabled()];
    rows.extend(spawns::rows());
    rows.extend(links::rows());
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

/// Stopping at the first of many matches, as `is_empty` does.
fn first_match() -> Row {
    let entry = |name, count| {
        Entry::new(name, move || {
            let mut world = World::new();
            world.spawn_batch((0..count).map(Position::nth));
            Steps::repeat(
                world,
                |world| _ = black_box(world.query::<&Position>().next()),
                |world| digest(world.query::<&Position>().take(1)),
            )
        })
    };
    let entries = vec![entry("a million", 1_000_000), entry("10,000", 10_000)];
    Row::new("first-match", "The first of a million matches", entries)
        .about("a million")
        .target(1.5)
}

/// Skipping entities because they are disabled, or because a filter says so.
fn disabled() -> Row {
    struct Disabled;
    define_world! {
        struct Pool { components { position: Position, flag: Flag<0>, #[disables] off: Disabled } }
    }
    fn case<F: QueryFilter + Within<Pool> + 'static>(mark: fn(&mut Pool, Entity)) -> Box<dyn Case> {
        let mut world = Pool::new();
        let all: Vec<_> = world.spawn_batch((0..100_000).map(Position::nth)).collect();
        all.into_iter().step_by(997).for_each(|entity| mark(&mut world, entity));
        Steps::repeat(
            world,
            |world| world.view_mut::<&mut Position, F>().for_each(|position| position.0.x += 1.0),
            |world| digest(world.query_filtered::<&Position, F>()),
        )
    }
    let entries = vec![
        Entry::new("disabled", || {
            case::<()>(|world, entity| world.insert(entity, Disabled).unwrap())
        }),
        Entry::new("filtered out", || {
            case::<Without<Flag<0>>>(|world, entity| world.insert(entity, Flag::<0>).unwrap())
        }),
    ];
    Row::new("disabled", "Iterate 100,000, with one in 997 disabled", entries)
        .about("disabled")
        .target(1.5)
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
