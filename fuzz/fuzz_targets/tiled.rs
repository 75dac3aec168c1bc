//! A level loads whole or not at all.
//!
//! The input is a map, a template, a tileset and a project, with zero bytes between them. The fixture
//! stands in for any of the first three that is empty or missing. The map is read with its tile
//! layers, which are then drawn and merged, and also as a world file.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../ecs-tiled/tests/it/game.rs"]
mod game;

use ecs_core::prelude::*;
use ecs_tiled::{Loader, Map, Source, WorldFile};
use game::{Position, World};
use std::time::Duration;

macro_rules! fixture {
    ($name:literal) => {
        ($name, include_bytes!(concat!("../../ecs-tiled/tests/fixtures/format-1/", $name)))
    };
}

const FILES: [(&str, &[u8]); 3] =
    [fixture!("level.tmx"), fixture!("parts/heavy.tj"), fixture!("parts/things.tsx")];
const PROJECT: &str = "game.tiled-project";

fn source(bytes: &[u8]) -> Source {
    let mut pieces = bytes.splitn(FILES.len() + 1, |&byte| byte == 0);
    let mut source = Source::embedded(FILES[0].0, "").with_tiles();
    for (name, fixture) in FILES {
        let piece = pieces.next().filter(|piece| !piece.is_empty());
        source = source.with_file(name, piece.unwrap_or(fixture));
    }
    match pieces.next() {
        Some(project) => source.with_file(PROJECT, project).project(PROJECT),
        None => source,
    }
}

fn play(map: &Map) {
    let time = Duration::from_millis(250);
    for tiles in map.tile_layers() {
        for cell in tiles.cells().take(64) {
            assert_eq!(tiles.get(cell.x, cell.y).map(|found| found.gid), Some(cell.gid));
            let center = tiles.cell_center(cell.x, cell.y);
            let _ = (tiles.cell_at(center), cell.quad(time), cell.collision().count());
        }
        let count = tiles.cells().count();
        assert!(tiles.visible([[-100.0; 2], [300.0; 2]]).count() <= count);
        let side = |block: &ecs_tiled::CellBlock, i: usize| {
            1 + block.first[i].abs_diff(block.last[i]) as usize
        };
        assert_eq!(
            tiles.merge(|_| true).iter().map(|b| side(b, 0) * side(b, 1)).sum::<usize>(),
            count
        );
    }
    let _ = (map.images().count(), map.objects.iter().filter_map(|o| o.quad(time)).count());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = WorldFile::read(&source(bytes));
    let mut world = World::new();
    let resident = world.spawn_post();
    let before = world.checksum();
    let mut loader = Loader::<World>::new(source(bytes)).on_object(|object, entity| {
        entity.insert(Position(object.center().map(|value| value as f32).into()));
        Ok(())
    });
    match loader.load(&mut world) {
        Ok(mut loaded) => {
            play(&loaded.map);
            let made = loaded.map.objects.len() + loaded.level.map_entity().iter().len();
            assert_eq!(world.len(), 1 + made);
            let copy: World =
                postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
            assert_eq!(copy.checksum(), world.checksum());
            loaded.level.unload(&mut world);
            assert!(world.query::<Entity>().eq([resident]));
        }
        Err(error) => {
            assert!(!error.problems().is_empty() && !error.to_string().is_empty());
            assert_eq!(world.checksum(), before);
        }
    }
});
