//! Resident memory with a million entities and many rare components: the memory section.

use anyhow::{Result, ensure};
use bench_peers::components::{bundle::Full, *};
use bench_peers::workloads::shuffled;
use benches::{COMPACTABLE, OURS, Options, Report, Section, Table, resident};
use ecs_core::prelude::*;

const ENTITIES: usize = 1_000_000;
/// How many entities have each rare component.
const EACH_RARE: usize = 1_000;
/// One column, which is the matrices, and four words.
const COMPACT_PEAK_TARGET: usize = size_of::<Transform>() + 4 * size_of::<u64>();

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

/// How one sort of world is given one rare component.
struct RareType<W, E> {
    size: usize,
    insert: fn(&mut W, E),
    spawn: fn(&mut W, Full),
}

macro_rules! rare_types {
    ($insert:ident: $($Rare:ident)*) => { &[$(RareType {
        size: size_of::<$Rare>(),
        insert: |world, entity| world.$insert(entity, $Rare::VALUE).unwrap(),
        spawn: |world, (t, p, r, v)| _ = world.spawn((t, p, r, v, $Rare::VALUE)),
    },)*] };
}

macro_rules! declare_world {
    (#$attribute:tt $World:ident $($id:literal)*) => { paste::paste! {
        define_world! {
            #$attribute
            struct $World {
                components {
                    transform: Transform,
                    position: Position,
                    rotation: Rotation,
                    velocity: Velocity,
                    $([<rare_ $id>]: [<Rare $id>],)*
                }
            }
        }
    } };
}

macro_rules! declare {
    ($($id:literal)*) => { paste::paste! {
        // 16, 32, 64, 128 and 256 bytes in turn.
        $(type [<Rare $id>] = Rare<$id, { 4 << ($id % 5) }>;)*

        declare_world!(#[derive(Clone)] World $($id)*);
        declare_world!(#[compactable] Compactable $($id)*);

        const RARE: &[RareType<World, Entity>] = rare_types!(insert: $([<Rare $id>])*);
        const COMPACTABLE_RARE: &[RareType<Compactable, Entity>] = rare_types!(insert: $([<Rare $id>])*);
        const HECS_RARE: &[RareType<hecs::World, hecs::Entity>] = rare_types!(insert_one: $([<Rare $id>])*);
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
    rare: &[RareType<W, E>],
) -> W {
    let mut world = W::default();
    let rare_type = |n: usize| (order[n] < RARE_ENTITIES).then(|| &rare[order[n] % rare.len()]);
    for n in 0..ENTITIES {
        match (rare_type(n), arrival) {
            (None, _) => _ = spawn(&mut world, Full::nth(n)),
            (Some(rare), Arrival::AddedAtRandom) => {
                let entity = spawn(&mut world, Full::nth(n));
                (rare.insert)(&mut world, entity);
            }
            (Some(_), Arrival::SpawnedLate) => {}
        }
    }
    for n in (0..ENTITIES).filter(|_| arrival == Arrival::SpawnedLate) {
        rare_type(n).inspect(|rare| (rare.spawn)(&mut world, Full::nth(n)));
    }
    world
}

fn ours(arrival: Arrival, order: &[usize]) -> World {
    let world = populate(arrival, order, World::spawn, RARE);
    assert_eq!((world.len(), world.query::<&Rare46>().count()), (ENTITIES, EACH_RARE));
    world
}

fn compactable(arrival: Arrival, order: &[usize]) -> Compactable {
    populate(arrival, order, Compactable::spawn, COMPACTABLE_RARE)
}

fn compacted(mut world: Compactable) -> Compactable {
    world.compact();
    assert_eq!((world.len(), world.query::<&Rare46>().count()), (ENTITIES, EACH_RARE));
    world
}

fn hecs(arrival: Arrival, order: &[usize]) -> hecs::World {
    let world = populate(arrival, order, hecs::World::spawn, HECS_RARE);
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
    Compacted,
    Hecs,
    /// The most that `compact()` adds while it runs.
    CompactPeak,
}

/// Each row, and its target for the memory over the data.
const ROWS: [(Arrival, Subject, Option<f64>); 9] = [
    (Arrival::SpawnedLate, Subject::World, Some(1.3)),
    (Arrival::SpawnedLate, Subject::Clone, Some(1.3)),
    (Arrival::SpawnedLate, Subject::Compacted, None),
    (Arrival::SpawnedLate, Subject::Hecs, None),
    (Arrival::AddedAtRandom, Subject::World, None),
    (Arrival::AddedAtRandom, Subject::Clone, None),
    (Arrival::AddedAtRandom, Subject::Compacted, Some(1.45)),
    (Arrival::AddedAtRandom, Subject::Hecs, None),
    (Arrival::AddedAtRandom, Subject::CompactPeak, None),
];

fn measure(row: usize, order: &[usize]) -> u64 {
    let (arrival, subject, _) = ROWS[row];
    match subject {
        Subject::World => resident::growth(|| ours(arrival, order)).1,
        Subject::Clone => {
            let world = ours(arrival, order);
            resident::growth(|| world.clone()).1
        }
        Subject::Compacted => resident::growth(|| compacted(compactable(arrival, order))).1,
        Subject::Hecs => resident::growth(|| hecs(arrival, order)).1,
        Subject::CompactPeak => {
            let world = compactable(arrival, order);
            resident::peak_growth(|| compacted(world))
        }
    }
}

fn main() -> Result<()> {
    resident::serve(|request| measure(request[0], &shuffled(ENTITIES)));

    let options = Options::from_args();
    let mut report = Report::new(Section::Memory, &options)?;
    ensure!(resident::SUPPORTED, "resident memory is only measured on Linux");
    let rare_bytes: usize = RARE.iter().map(|rare| rare.size * EACH_RARE).sum();
    let data = (ENTITIES * size_of::<Full>() + rare_bytes) as f64;

    let mut table = Table::new(["Rare components", "Measured", "Resident", "Over the data"]);
    let mut peak = 0.0;
    for (index, (arrival, subject, target)) in ROWS.into_iter().enumerate() {
        let bytes = resident::ask(&[index])? as f64;
        let name = match subject {
            Subject::World => OURS.into(),
            Subject::Clone => "its clone".into(),
            Subject::Compacted => format!("{COMPACTABLE}, compacted"),
            Subject::Hecs => "hecs".into(),
            Subject::CompactPeak => {
                peak = bytes / ENTITIES as f64;
                continue;
            }
        };
        let arrival = match arrival {
            Arrival::SpawnedLate => "Spawned last",
            Arrival::AddedAtRandom => "Added to random entities",
        };
        if let Some(target) = target {
            report.judge(format!("{arrival}: {name}"), bytes / data, target);
        }
        let (resident, ratio) = (format!("{:.0} MB", bytes / 1e6), format!("{:.2}", bytes / data));
        table.push([arrival.into(), name, resident, ratio]);
    }
    report.add(format_args!("The components hold {:.0} MB of data.", data / 1e6));
    report.add(table);
    report.add(format_args!(
        "While it packs the second world, `compact()` takes up to {peak:.0} more bytes an entity."
    ));
    report.judge("Bytes an entity during compact()", peak, COMPACT_PEAK_TARGET as f64);
    report.finish()
}
