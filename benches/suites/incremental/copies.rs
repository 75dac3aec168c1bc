//! Copying and watching a world of which little has changed. Changes that lie together, as those of one
//! kind of entity do, touch far fewer blocks than scattered ones, so each row is timed both ways.

use crate::{INCREMENTAL, PLAIN};
use bench_peers::workloads::shuffled;
use bench_peers::{Case, Digest, Entry, Steps};
use benches::Row;
use ecs_core::Watcher;
use ecs_core::prelude::*;

#[derive(Clone, Copy, PartialEq)]
struct Sprite(u32, [f32; 2]);
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tile(usize);
/// A resource of 4 MB.
#[derive(Clone, PartialEq)]
struct Terrain(Vec<u32>);

macro_rules! worlds {
    ($($(#[$attribute:meta])* $World:ident)*) => {$(
        define_world! {
            $(#[$attribute])*
            #[derive(Clone)]
            struct $World {
                components { name: String, sprite: Sprite, #[index] tile: Tile }
                resources { terrain: Terrain = Terrain(Vec::new()) }
            }
        }

        impl Subject for $World {}
    )*};
}

trait Subject: Clone + Has<String> + Has<Sprite> + Has<Tile> + HasResource<Terrain> {}

worlds!(#[incremental] Incremental Plain);

#[derive(Clone, Copy)]
enum Changes {
    Together,
    Scattered,
}

impl Changes {
    fn pick(self, all: Vec<Entity>, count: usize) -> Vec<Entity> {
        match self {
            Self::Together => all[all.len() / 2..][..count].into(),
            Self::Scattered => shuffled(all.len())[..count].iter().map(|&n| all[n]).collect(),
        }
    }
}

fn strings<W: Subject>(changes: Changes) -> Box<dyn Case> {
    let mut world = W::new();
    let all = world.spawn_batch((0..30_000).map(|n| format!("colonist number {n}"))).collect();
    Steps::prepared(
        (world.clone(), world, changes.pick(all, 300)),
        |(_, world, changed)| {
            for &entity in &*changed {
                let name = world.get_mut::<String>(entity).unwrap();
                let first = name.remove(0);
                name.push(first);
            }
        },
        |(copy, world, _)| copy.clone_from(world),
        |(copy, ..)| {
            let mut digest = Digest::default();
            copy.query::<&String>().for_each(|name| digest.add(name));
            digest
        },
    )
}

fn indexed<W: Subject>(changes: Changes) -> Box<dyn Case> {
    let mut world = W::new();
    world.resource_mut::<Terrain>().0.extend(0..1 << 20);
    let all = world.spawn_batch((0..100_000).map(Tile)).collect();
    Steps::prepared(
        (world.clone(), world, changes.pick(all, 100)),
        |(_, world, changed)| {
            for &entity in &*changed {
                let Tile(tile) = *world.get(entity).unwrap();
                world.insert(entity, Tile(tile + 1)).unwrap();
            }
        },
        |(copy, world, _)| copy.clone_from(world),
        |(copy, ..)| {
            let mut digest = Digest::default();
            copy.query::<&Tile>().for_each(|tile| digest.add(&tile.0));
            digest
        },
    )
}

fn watch<W: Subject>(changes: Changes) -> Box<dyn Case> {
    let (mut world, mut watcher) = (W::new(), Watcher::<Sprite>::default());
    let all = world.spawn_batch((0..100_000).map(|n| Sprite(n, [1.0, 2.0]))).collect();
    watcher.update(&world, |_, _, _| {});
    Steps::prepared(
        (world, changes.pick(all, 100), watcher, 0_u32),
        |(world, changed, ..)| {
            changed.iter().for_each(|&it| world.get_mut::<Sprite>(it).unwrap().0 += 1)
        },
        |(world, _, watcher, sum)| {
            watcher.update(world, |_, _, new| *sum = sum.wrapping_add(new.unwrap().0))
        },
        |(.., sum)| {
            let mut digest = Digest::default();
            digest.add(sum);
            digest
        },
    )
}

pub fn rows() -> Vec<Row> {
    type Build = fn(Changes) -> Box<dyn Case>;
    let pair = |id: &str, title, [incremental, plain]: [Build; 2], target| {
        let row = |id, title, changes| {
            let entries = vec![
                Entry::new(INCREMENTAL, move || incremental(changes)),
                Entry::new(PLAIN, move || plain(changes)),
            ];
            Row::new(id, title, entries).about(INCREMENTAL).target(target)
        };
        [
            row(id.to_owned(), title, Changes::Together),
            row(format!("{id}-scattered"), "The same, scattered", Changes::Scattered),
        ]
    };
    [
        pair(
            "strings",
            "Copy 30,000 `String`s, of which 300 adjacent ones changed",
            [strings::<Incremental>, strings::<Plain>],
            0.1,
        ),
        pair(
            "indexed",
            "Copy 100,000 indexed values and a 4 MB resource; 100 adjacent values changed",
            [indexed::<Incremental>, indexed::<Plain>],
            0.1,
        ),
        pair(
            "watch",
            "Watch 100,000 values, of which 100 adjacent ones changed",
            [watch::<Incremental>, watch::<Plain>],
            0.05,
        ),
    ]
    .into_iter()
    .flatten()
    .collect()
}
