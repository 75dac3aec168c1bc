//! `#[index]` among 100,000 entities, against a `HashMap` that the game keeps beside a plain component.
//! The map holds a `Vec` or a `HashSet` for each key, and the faster counts.

use bench_peers::workloads::shuffled;
use bench_peers::{Case, Digest, Entry, Steps};
use benches::{OURS, Row};
use ecs_core::prelude::*;
use std::collections::{HashMap, HashSet};

const COUNT: usize = 100_000;
const STEP: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tile(i32, i32);

/// Where entity `n` stands: mostly alone, or else half of them on one tile.
#[derive(Clone, Copy)]
enum Crowd {
    Spread,
    HalfOnOne,
}

impl Crowd {
    fn tile(self, n: usize) -> Tile {
        match self {
            Self::HalfOnOne if n.is_multiple_of(2) => Tile(-1, -1),
            _ => Tile((n % 300) as i32, (n / 300 % 300) as i32),
        }
    }
}

trait Grid: Default + 'static {
    fn add(&mut self, tile: Tile) -> Entity;
    fn step_to(&mut self, entity: Entity, tile: Tile);
    fn on(&self, tile: Tile) -> impl Iterator<Item = Entity>;
}

define_world! { struct World { components { #[index] tile: Tile } } }
define_world! { struct Unindexed { components { tile: Tile } } }

impl Grid for World {
    fn add(&mut self, tile: Tile) -> Entity {
        self.spawn(tile)
    }

    fn step_to(&mut self, entity: Entity, tile: Tile) {
        self.insert(entity, tile).unwrap();
    }

    fn on(&self, tile: Tile) -> impl Iterator<Item = Entity> {
        self.find(&tile)
    }
}

macro_rules! by_hand {
    ($Holders:ty, $add:ident, |$holders:ident, $entity:ident| $remove:expr) => {
        impl Grid for (Unindexed, HashMap<Tile, $Holders>) {
            fn add(&mut self, tile: Tile) -> Entity {
                let entity = self.0.spawn(tile);
                self.1.entry(tile).or_default().$add(entity);
                entity
            }

            fn step_to(&mut self, $entity: Entity, tile: Tile) {
                let old = std::mem::replace(self.0.get_mut($entity).unwrap(), tile);
                let $holders = self.1.get_mut(&old).unwrap();
                $remove;
                self.1.entry(tile).or_default().$add($entity);
            }

            fn on(&self, tile: Tile) -> impl Iterator<Item = Entity> {
                self.1.get(&tile).into_iter().flatten().copied()
            }
        }
    };
}

by_hand!(Vec<Entity>, push, |list, entity| list
    .swap_remove(list.iter().position(|&it| it == entity).unwrap()));
by_hand!(HashSet<Entity>, insert, |set, entity| set.remove(&entity));

fn filled<G: Grid>(crowd: Crowd) -> (G, Vec<Entity>) {
    let mut grid = G::default();
    let all = (0..COUNT).map(|n| grid.add(crowd.tile(n))).collect();
    (grid, all)
}

fn sum(entities: impl Iterator<Item = Entity>) -> u64 {
    entities.fold(0, |sum, entity| sum.wrapping_add(entity.to_bits()))
}

fn digest(sum: u64) -> Digest {
    let mut digest = Digest::default();
    digest.add(&sum);
    digest
}

fn find<G: Grid>(crowd: Crowd) -> Box<dyn Case> {
    let tiles: Vec<_> = match crowd {
        Crowd::Spread => shuffled(COUNT)[..STEP].iter().map(|&n| crowd.tile(n)).collect(),
        Crowd::HalfOnOne => vec![crowd.tile(0)],
    };
    Steps::repeat(
        (filled::<G>(crowd).0, tiles, 0),
        |(grid, tiles, found)| *found = sum(tiles.iter().flat_map(|&tile| grid.on(tile))),
        |&mut (.., found)| digest(found),
    )
}

/// Each mover takes the tile that its next neighbour started on, and so on from step to step.
fn change<G: Grid>(crowd: Crowd) -> Box<dyn Case> {
    let (grid, all) = filled::<G>(crowd);
    let movers: Vec<_> = shuffled(COUNT)[..STEP].iter().map(|&n| (all[n], n)).collect();
    Steps::repeat(
        (grid, movers, crowd),
        |(grid, movers, crowd)| {
            for (entity, n) in movers {
                *n += 1;
                grid.step_to(*entity, crowd.tile(*n));
            }
        },
        |(grid, movers, crowd)| {
            digest(sum(movers[..50].iter().flat_map(|&(_, n)| grid.on(crowd.tile(n)))))
        },
    )
}

pub fn rows() -> Vec<Row> {
    macro_rules! row {
        ($id:literal, $title:literal, $case:ident, $crowd:ident) => {{
            let by_hand = |idiom, case: fn(Crowd) -> _| Entry {
                idiom,
                ..Entry::new("HashMap", move || case(Crowd::$crowd))
            };
            let entries = vec![
                Entry::new(OURS, || $case::<World>(Crowd::$crowd)),
                by_hand("Vec", $case::<(Unindexed, HashMap<Tile, Vec<Entity>>)>),
                by_hand("HashSet", $case::<(Unindexed, HashMap<Tile, HashSet<Entity>>)>),
            ];
            Row::new($id, $title, entries).target(1.0)
        }};
    }
    vec![
        row!("find-spread", "`find` 10,000 keys among 100,000 entities", find, Spread),
        row!("find-crowd", "`find` the 50,000 that share one key", find, HalfOnOne),
        row!("change-spread", "Change 10,000 keys", change, Spread),
        row!("change-crowd", "The same, to and from a key that 50,000 share", change, HalfOnOne),
    ]
}
