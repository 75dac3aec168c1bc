//! The rows, and what each should reach.

use bench_peers::workloads::{Aged, Workload};
use benches::{COMPACTABLE, OURS, Target};

/// A row's workload, id and title, then its targets with default flags and with native ones.
pub type Spec<W> = (W, &'static str, &'static str, &'static [Target], &'static [Target]);

const fn plain(ratio: f64) -> Target {
    Target { subject: OURS, against: &[], ratio }
}

const fn compactable(ratio: f64) -> Target {
    Target { subject: COMPACTABLE, against: &[], ratio }
}

const ARCHETYPE_LIBRARIES: &[&str] = &["hecs", "bevy_ecs", "flecs_ecs", "freecs"];

#[rustfmt::skip]
pub const ROWS: &[Spec<Workload>] = &[
    (Workload::IterateFull, "iterate-full", "Iterate 10,000 full entities",
        &[plain(0.5)], &[]),
    (Workload::IterateForLoop, "iterate-for", "The same in a plain `for` loop, against hecs's",
        &[plain(1.0)], &[plain(1.0)]),
    (Workload::IterateMixed, "iterate-mixed", "Iterate 100,000 of four kinds in random order, half matching †",
        &[plain(0.7), compactable(0.55)], &[compactable(1.1)]),
    (Workload::IterateFragmented, "iterate-fragmented", "Iterate 26 kinds of 20 entities †",
        &[plain(1.2), compactable(0.8)], &[compactable(0.8)]),
    (Workload::IterateScattered { percent: 50 }, "iterate-scattered-half", "Iterate 100,000, a random half given velocity later †",
        &[plain(1.6), compactable(0.55)], &[compactable(1.1)]),
    (Workload::IterateScattered { percent: 1 }, "iterate-scattered-few", "The same with 1% †",
        &[plain(3.6), compactable(0.55)], &[compactable(1.1)]),
    (Workload::LaunchHalf, "launch-half", "Give half of 100,000 a component, `compact()` included",
        &[Target { against: ARCHETYPE_LIBRARIES, ..compactable(0.4) }], &[]),
    (Workload::Traffic, "traffic", "Iterate half of 100,000 while 334 a frame start or stop",
        &[plain(0.7)], &[]),
    (Workload::Stamp, "stamp", "Stamp 10,000 full entities",
        &[plain(0.7), compactable(0.8)], &[]),
    (Workload::SpawnBatch, "spawn-batch", "`spawn_batch` of 10,000",
        &[plain(1.0)], &[]),
    (Workload::AddRemove, "add-remove", "Add, then remove, a component on 10,000",
        &[plain(0.8), compactable(0.8)], &[]),
    (Workload::LookUp, "lookup", "100,000 random lookups",
        &[plain(0.95), Target { against: &["hecs"], ..compactable(1.0) }], &[plain(1.0)]),
    (Workload::Churn, "churn-batch", "Despawn and respawn 1,000 of 10,000",
        &[plain(1.0)], &[]),
    (Workload::ChurnOneByOne, "churn-singly", "The same with a call per entity",
        &[plain(1.0)], &[]),
    (Workload::Frame, "frame", "A whole frame of 100,000 entities",
        &[plain(0.4), compactable(0.8)], &[]),
    (Workload::Schedule, "schedule", "Three swapping systems on 40,000", &[], &[]),
    (Workload::Heavy, "heavy", "100 matrix inversions on each of 1,000", &[], &[]),
];

#[rustfmt::skip]
pub const AGED_ROWS: &[Spec<Aged>] = &[
    (Aged::Peak, "aged-peak", "Iterate 200,000 at the top of the third wave †",
        &[plain(1.2)], &[]),
    (Aged::Trough, "aged-trough", "Iterate the 5,000 that survive a wave of 200,000 †",
        &[compactable(0.55)], &[compactable(1.1)]),
    (Aged::Holes { percent: 5 }, "aged-holes-few", "Iterate 20,000 with 5% holes †",
        &[plain(2.0)], &[]),
    (Aged::Holes { percent: 20 }, "aged-holes-many", "Iterate 20,000 with 20% holes †",
        &[plain(2.0)], &[]),
];
