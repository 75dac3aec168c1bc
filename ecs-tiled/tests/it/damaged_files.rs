//! Seeded damage to the fixture: no input panics, and no failed load touches the world.

use crate::game::World;
use crate::support::fixture;
use ecs_core::prelude::*;
use ecs_tiled::{Loader, Map, Source};
use fastrand::Rng;
use std::time::Duration;

const FILES: [&str; 5] =
    ["level.tmx", "level.tmj", "parts/heavy.tj", "parts/things.tsx", "game.tiled-project"];
const WORDS: [&str; 16] = [
    "",
    "0",
    "-1",
    "99",
    "4294967296",
    "1e999",
    "NaN",
    "class",
    "list",
    "object",
    "é",
    "#",
    "level",
    "heavy.tj",
    "parts/heavy.tj",
    "&#0;",
];

/// Mostly swaps what is between quotes, which leaves the syntax whole and so reaches further in.
fn damage(text: &str, rng: &mut Rng) -> Vec<u8> {
    let mut pieces: Vec<_> = text.split('"').collect();
    for _ in 0..rng.usize(1..4) {
        let mut quoted = || rng.usize(..pieces.len() / 2) * 2 + 1;
        let (to, from) = (quoted(), quoted());
        pieces[to] = if rng.bool() { pieces[from] } else { WORDS[rng.usize(..WORDS.len())] };
    }
    let mut bytes = pieces.join("\"").into_bytes();
    let at = rng.usize(..bytes.len());
    match rng.u8(..12) {
        0 => bytes.truncate(at),
        1 => bytes[at] = rng.u8(..),
        2 => drop(bytes.drain(at..rng.usize(at..bytes.len()))),
        _ => {}
    }
    bytes
}

fn rounds() -> u64 {
    std::env::var("MUTATIONS").map_or(600, |rounds| rounds.parse().unwrap())
}

#[test]
fn damaged_files_load_whole_or_not_at_all() {
    let texts = FILES.map(|name| std::fs::read_to_string(fixture(name)).unwrap());
    let rounds = rounds();
    let mut world = World::new();
    world.spawn_bumper();
    let mut failures = 0;
    for seed in 0..rounds {
        let rng = &mut Rng::with_seed(seed);
        let victim = rng.usize(..FILES.len());
        let mut source = Source::embedded(FILES[usize::from(victim == 1)], "").project(FILES[4]);
        for (index, (name, text)) in FILES.iter().zip(&texts).enumerate() {
            source = source.with_file(
                name,
                if index == victim { damage(text, rng) } else { text.clone().into() },
            );
        }
        let (before, read) = (world.checksum(), Map::read(&source));
        let mut loader = Loader::<World>::new(source).on_object(|_, entity| {
            entity.insert(crate::game::Position::default());
            Ok(())
        });
        match loader.load(&mut world) {
            Ok(mut loaded) => {
                let objects = read.map_or(loaded.map.objects.len(), |map| map.objects.len());
                assert_eq!(
                    world.len(),
                    1 + objects + loaded.level.map_entity().iter().len(),
                    "seed {seed}"
                );
                loaded.level.unload(&mut world);
            }
            Err(error) => {
                assert!(!error.problems().is_empty() && world.checksum() == before, "seed {seed}");
                failures += 1;
            }
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&failures), "{failures} of {rounds} failed");
}

#[test]
fn damaged_tile_layers_are_refused_or_can_be_drawn() {
    let read = |name| std::fs::read_to_string(fixture("../tiles").join(name)).unwrap();
    let texts = ["layers.tmx", "layers.tmj", "layers-old.tmj"].map(read);
    let (rounds, mut drawn) = (rounds(), 0);
    for seed in 0..rounds {
        let rng = &mut Rng::with_seed(seed);
        let source = Source::embedded("a", damage(&texts[rng.usize(..texts.len())], rng));
        let mut world = World::new();
        let Ok(loaded) = Loader::new(source.with_tiles()).load(&mut world) else {
            assert_eq!(world.len(), 0, "seed {seed}");
            continue;
        };
        assert_eq!(world.len(), loaded.map.objects.len(), "seed {seed}");
        for tiles in loaded.map.tile_layers() {
            let shown = tiles.visible([[-1e12; 2], [1e12; 2]]);
            drawn += shown.filter_map(|cell| cell.quad(Duration::from_secs(1))).count() as u64;
            assert!(tiles.merge(|_| true).len() <= tiles.cells().count(), "seed {seed}");
        }
    }
    assert!(drawn > rounds, "only {drawn} cells were drawn");
}
