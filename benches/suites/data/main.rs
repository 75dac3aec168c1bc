//! Template files and copies whose cost must not grow too fast, and stamping a kind from a file.

use anyhow::Result;
use bench_peers::{Digest, Entry, Steps};
use benches::{Options, Report, Row, Section, measure};
use ecs_core::TemplateFile;
use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::hint::black_box;

macro_rules! saved {
    ($($item:item)*) => {$(#[derive(Clone, Serialize, Deserialize)] $item)*};
}

saved! {
    #[serde(tag = "type")]
    enum Plan { All { steps: Vec<Plan> }, Wait { #[serde(default)] seconds: u32 } }
    struct Lore { level: u8, #[serde(flatten)] facts: BTreeMap<String, u32> }
    struct Position(f32, f32);
    struct Velocity(f32, f32);
    struct Health(u32);
    struct Sprite(u16);
    struct ChildOf(Entity);
    struct Target(Entity);
}

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            plan: Plan, lore: Lore, position: Position, velocity: Velocity, health: Health, sprite: Sprite,
            #[relation(cascade)] child_of: ChildOf, #[relation] target: Target,
        }
        archetypes {
            Sage { plan: Plan::Wait { seconds: 1 }, lore: Lore { level: 1, facts: BTreeMap::new() } }
            Rat { position: Position(1.0, 2.0), velocity: Velocity(3.0, 4.0), health: Health(5), sprite: Sprite(6) }
        }
    }
}

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Data, &options)?;
    let rows = vec![stamp(), deep_typo(), flattened_map(), copy_a_target()];
    report.add_ratios(&measure(&options, rows)?);
    report.finish()
}

fn digest(values: impl IntoIterator<Item: Serialize>) -> Digest {
    let mut digest = Digest::default();
    values.into_iter().for_each(|value| digest.add(&value));
    digest
}

fn file(text: &str) -> TemplateFile<World> {
    serde_json::from_str(text).unwrap()
}

/// The kind is one of fifty, and is found by its name for each stamp.
fn stamp() -> Row {
    const STAMPS: usize = 10_000;
    let entry = |name, step: fn(&mut World)| {
        Entry::new(name, move || {
            let kinds: Vec<_> =
                (0..50).map(|n| format!(r#""Rat{n}": {{"extends": "Rat"}}"#)).collect();
            let mut world = World::new();
            world.load_templates([&file(&format!("{{{}}}", kinds.join(",")))]).unwrap();
            Steps::prepared(
                world,
                |world| world.despawn_all(),
                step,
                |world| digest(world.query::<(&Position, &Velocity, &Health, &Sprite)>()),
            )
        })
    };
    let entries = vec![
        entry("from a file", |world| {
            (0..STAMPS).for_each(|_| _ = world.stamp_named(black_box("Rat7")))
        }),
        entry("compiled", |world| (0..STAMPS).for_each(|_| _ = world.spawn_rat())),
    ];
    Row::new("stamp-kind", "Stamp a kind 10,000 times", entries).about("from a file").target(3.0)
}

fn deep_typo() -> Row {
    let entry = |name, field: &'static str| {
        Entry::new(name, move || {
            let (open, close) = (r#"{"type": "All", "steps": ["#.repeat(18), "]}".repeat(18));
            let text =
                format!(r#"{{"Sage": {{"plan": {open}{{"type": "Wait", "{field}": 1}}{close}}}}}"#);
            Steps::repeat(
                (World::new(), text, field == "seconds"),
                |(world, text, is_right)| {
                    assert_eq!(world.load_templates([&file(text)]).is_ok(), *is_right);
                },
                |(world, ..)| digest([world.template::<Sage>().lore.level]),
            )
        })
    };
    let entries = vec![entry("misspelt", "secnds"), entry("spelt right", "seconds")];
    Row::new("deep-typo", "Load a field 18 levels deep in a tagged enum", entries)
        .about("misspelt")
        .target(4.0)
}

/// Each file is laid over itself, so that every key meets an old one.
fn flattened_map() -> Row {
    const KEYS: u32 = 20_000;
    let entry = |name, each: u32| {
        Entry::new(name, move || {
            let of_keys = |first| {
                let facts: Vec<_> =
                    (first..first + each).map(|n| format!(r#""fact{n}": {n}"#)).collect();
                format!(r#"{{"Sage": {{"lore": {{{}}}}}}}"#, facts.join(","))
            };
            let texts: Vec<_> = (0..KEYS).step_by(each as usize).map(of_keys).collect();
            Steps::repeat(
                (World::new(), texts, 0),
                |(world, texts, sum)| {
                    *sum = 0;
                    for file in texts.iter().map(|text| file(text)) {
                        world.load_templates([&file, &file]).unwrap();
                        *sum += world.template::<Sage>().lore.facts.values().sum::<u32>();
                    }
                },
                |(.., sum)| digest([*sum]),
            )
        })
    };
    let entries = vec![entry("one map", KEYS), entry("20 maps", KEYS / 20)];
    Row::new("flattened-map", "Load 20,000 flattened keys", entries).about("one map").target(2.0)
}

/// The hero's own two children target it as well, from the middle of the crowd.
fn copy_a_target() -> Row {
    let entry = |name, crowd: usize| {
        Entry::new(name, move || {
            let mut world = World::new();
            let hero = world.spawn(Health(1));
            world.spawn_batch(vec![Target(hero); crowd / 2]);
            world.spawn_batch(vec![(ChildOf(hero), Target(hero)); 2]);
            world.spawn_batch(vec![Target(hero); crowd / 2]);
            Steps::repeat(
                (world, hero),
                |(world, hero)| _ = black_box(world.copy_out([*hero])),
                |(world, hero)| digest([world.copy_out([*hero]).len()]),
            )
        })
    };
    let entries = vec![entry("100,000", 100_000), entry("ten", 10)];
    Row::new("copy-target", "Copy an entity that 100,000 others target", entries)
        .about("100,000")
        .target(1.5)
}
