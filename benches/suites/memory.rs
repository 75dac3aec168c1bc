//! Resident memory with a million entities and many rare components: the memory section.

use anyhow::{Result, ensure};
use bench_peers::components::{bundle::Full, *};
use bench_peers::workloads::shuffled;
use benches::{OURS, Options, Report, Section, Table, resident, verdict};
use ecs_core::prelude::*;

const ENTITIES: usize = 1_000_000;
/// How many entities have each rare component.
const EACH_RARE: usize = 1_000;
const TARGET: f64 = 1.3;

/// When an entity gets its rare component.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    /// It is spawned with it, after all the common entities.
    SpawnedLate,
    /// It is one of the common entities, picked at random, and gains it later.
    AddedAtRandom,
}

/// A rare component of `WORDS` words.
#[derive(Clone)]
struct Rare<const ID: usize, const WORDS: usize>([u32; WORDS]);

/// What differs between the two libraries, for one rare component.
struct RareType {
    size: usize,
    ours: fn(&mut World, Entity),
    hecs: fn(&mut hecs::World, hecs::Entity),
    spawn_ours: fn(&mut World, Full),
    spawn_hecs: fn(&mut hecs::World, Full),
}

macro_rules! declare {
    ($($id:literal)*) => { paste::paste! {
        // 16, 32, 64, 128 and 256 bytes in turn.
        $(type [<Rare $id>] = Rare<$id, { 4 << ($id % 5) }>;)*

        define_world! {
            #[derive(Clone)]
            struct World {
                components {
                    transform: Transform,
                    position: Position,
                    rotation: Rotation,
                    velocity: Velocity,
                    $([<rare_ $id>]: [<Rare $id>],)*
                }
            }
        }

        const RARE: &[RareType] = &[$(RareType {
            size: size_of::<[<Rare $id>]>(),
            ours: |world, entity| world.insert(entity, [<Rare $id>]::VALUE).unwrap(),
            hecs: |world, entity| world.insert_one(entity, [<Rare $id>]::VALUE).unwrap(),
            spawn_ours: |world, (t, p, r, v)| _ = world.spawn((t, p, r, v, [<Rare $id>]::VALUE)),
            spawn_hecs: |world, (t, p, r, v)| _ = world.spawn((t, p, r, v, [<Rare $id>]::VALUE)),
        },)*];
    } };
}
declare!(
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
    24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46
);

impl<const ID: usize, const WORDS: usize> Rare<ID, WORDS> {
    // Not zero, which could be stored without touching a page.
    const VALUE: Self = Self([1; WORDS]);
}

const RARE_ENTITIES: usize = RARE.len() * EACH_RARE;

/// Builds a world one entity at a time, with no room reserved. `order` is a shuffle of the entities.
fn populate<W: Default, E: Copy>(
    arrival: Arrival,
    order: &[usize],
    spawn: fn(&mut W, Full) -> E,
    spawn_rare: fn(&RareType) -> fn(&mut W, Full),
    insert_rare: fn(&RareType) -> fn(&mut W, E),
) -> W {
    let mut world = W::default();
    let rare_type = |n: usize| (order[n] < RARE_ENTITIES).then(|| &RARE[order[n] % RARE.len()]);
    for n in 0..ENTITIES {
        match (rare_type(n), arrival) {
            (None, _) => _ = spawn(&mut world, Full::nth(n)),
            (Some(rare), Arrival::AddedAtRandom) => {
                let entity = spawn(&mut world, Full::nth(n));
                insert_rare(rare)(&mut world, entity);
            }
            (Some(_), Arrival::SpawnedLate) => {}
        }
    }
    for n in (0..ENTITIES).filter(|_| arrival == Arrival::SpawnedLate) {
        rare_type(n).inspect(|rare| spawn_rare(rare)(&mut world, Full::nth(n)));
    }
    world
}

fn ours(arrival: Arrival, order: &[usize]) -> World {
    let world = populate(arrival, order, World::spawn, |rare| rare.spawn_ours, |rare| rare.ours);
    assert_eq!((world.len(), world.query::<&Rare46>().count()), (ENTITIES, EACH_RARE));
    world
}

fn hecs(arrival: Arrival, order: &[usize]) -> hecs::World {
    let spawn = hecs::World::spawn;
    let world = populate(arrival, order, spawn, |rare| rare.spawn_hecs, |rare| rare.hecs);
    assert_eq!(
        (world.len() as usize, world.query::<&Rare46>().iter().len()),
        (ENTITIES, EACH_RARE)
    );
    world
}

/// What is measured.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    World,
    Clone,
    Hecs,
}

const ROWS: [(Arrival, Subject); 6] = [
    (Arrival::SpawnedLate, Subject::World),
    (Arrival::SpawnedLate, Subject::Clone),
    (Arrival::SpawnedLate, Subject::Hecs),
    (Arrival::AddedAtRandom, Subject::World),
    (Arrival::AddedAtRandom, Subject::Clone),
    (Arrival::AddedAtRandom, Subject::Hecs),
];

fn measure((arrival, subject): (Arrival, Subject), order: &[usize]) -> u64 {
    match subject {
        Subject::World => resident::growth(|| ours(arrival, order)).1,
        Subject::Clone => {
            let world = ours(arrival, order);
            resident::growth(|| world.clone()).1
        }
        Subject::Hecs => resident::growth(|| hecs(arrival, order)).1,
    }
}

fn main() -> Result<()> {
    resident::serve(|request| measure(ROWS[request[0]], &shuffled(ENTITIES)));

    let options = Options::from_args();
    let mut report = Report::new(Section::Memory, &options)?;
    ensure!(resident::SUPPORTED, "resident memory is only measured on Linux");
    let rare_bytes: usize = RARE.iter().map(|rare| rare.size * EACH_RARE).sum();
    let data = (ENTITIES * size_of::<Full>() + rare_bytes) as f64;

    let mut table =
        Table::new(["Rare components", "Measured", "Resident", "Over the data", "Target"]);
    for (index, (arrival, subject)) in ROWS.into_iter().enumerate() {
        let bytes = resident::ask(&[index])? as f64;
        let late = arrival == Arrival::SpawnedLate;
        let name = match subject {
            Subject::World => OURS,
            Subject::Clone => "its clone",
            Subject::Hecs => "hecs",
        };
        table.push([
            if late { "Spawned last" } else { "Added to random entities" }.into(),
            name.into(),
            format!("{:.0} MB", bytes / 1e6),
            format!("{:.2}", bytes / data),
            verdict(bytes / data, (late && subject != Subject::Hecs).then_some(TARGET)),
        ]);
    }
    report.add(format_args!("The components hold {:.0} MB of data.", data / 1e6));
    report.add(table);
    report.finish()
}
