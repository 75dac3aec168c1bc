//! The contenders, and the points at which they are compared.

use crate::arrays::{Bare, Flags};
use crate::model::{Access, Kind, Layout, Point, SIZES, Simd};
use crate::ours::Ours;
use crate::structs::{Lists, Switch};
use bench_peers::{Case, Entry};
use benches::{OURS, Row, resident};

/// A layout, compiled one way.
#[derive(Clone, Copy)]
pub struct Contender {
    pub name: &'static str,
    simd: Simd,
    case: fn(Point, Simd) -> Box<dyn Case>,
    /// By how many bytes storing a population grows the process.
    pub resident: fn(&[Kind]) -> u64,
}

const fn contender<L: Layout>(name: &'static str, simd: Simd) -> Contender {
    let resident = |population: &[Kind]| resident::growth(|| L::new(population, |_| {})).1;
    Contender { name, simd, case: Point::case::<L>, resident }
}

pub const SWITCH: Contender = contender::<Switch>("fat structs", Simd::Baseline);
pub const LISTS: Contender = contender::<Lists>("masks and lists", Simd::Baseline);
const FLAGS: Contender = contender::<Flags>("flagged arrays", Simd::Baseline);
const LIBRARY: Contender = contender::<Ours<false>>(OURS, Simd::Avx2);
const BARE: Contender = contender::<Bare>("bare Vecs", Simd::Avx2);
const LATE: Contender = contender::<Ours<true>>("ecs-core, added late", Simd::Avx2);
pub const SWITCH_AVX2: Contender = contender::<Switch>("fat structs, AVX2", Simd::Avx2);
pub const NO_AVX2: Contender = contender::<Ours<false>>("ecs-core, no AVX2", Simd::Baseline);

/// The five layouts, and then this library again with its actors scattered.
pub const LAYOUTS: &[Contender] = &[SWITCH, LISTS, FLAGS, LIBRARY, BARE, LATE];
const FIVE: &[Contender] = LAYOUTS.split_at(5).0;

pub const PERCENTS: [usize; 5] = [1, 10, 25, 50, 100];

/// A series of points that differ in one way.
pub struct Sweep {
    pub id: &'static str,
    pub title: &'static str,
    /// What differs.
    pub axis: &'static str,
    pub points: Vec<(String, Point)>,
    pub shown: &'static [Contender],
    /// Timed, but not shown with the others.
    extra: &'static [Contender],
}

impl Sweep {
    pub fn row_id(&self, label: &str) -> String {
        format!("{}-{}", self.id, label.replace([',', '%'], ""))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.points.iter().map(|(label, point)| {
            let point = *point;
            let entry =
                |&Contender { name, simd, case, .. }| Entry::new(name, move || case(point, simd));
            let entries = self.shown.iter().chain(self.extra).map(entry).collect();
            Row::new(self.row_id(label), format!("{}: {label}", self.title), entries)
        })
    }
}

/// The first is the one that separates the gain from layout and the gain from AVX2.
pub fn sweeps() -> [Sweep; 5] {
    let usual =
        Point { count: 100_000, percent_actors: 100, system: 0, access: Access::Sequential };
    let random = Point { access: Access::Random, ..usual };
    let counts = |base: Point| {
        let labels = ["100", "1,000", "10,000", "100,000", "1,000,000"];
        (2..)
            .zip(labels)
            .map(|(power, label)| (label.into(), Point { count: 10_usize.pow(power), ..base }))
            .collect()
    };
    let shares = |base: Point| {
        let share = |system: usize| {
            let touched: usize = SIZES[..system + 2].iter().sum();
            (format!("{}%", 100 * touched / SIZES.iter().sum::<usize>()), Point { system, ..base })
        };
        (0..SIZES.len() - 1).map(share).collect()
    };
    let matching =
        |percent_actors| (format!("{percent_actors}%"), Point { percent_actors, ..usual });
    let sweep =
        |id, title, axis, points| Sweep { id, title, axis, points, shown: FIVE, extra: &[] };
    [
        Sweep {
            extra: &[SWITCH_AVX2, NO_AVX2],
            ..sweep("count", "In order, by entity count", "Entities", counts(usual))
        },
        sweep(
            "touched",
            "In order, by the share of each entity touched",
            "Bytes touched",
            shares(usual),
        ),
        Sweep {
            shown: LAYOUTS,
            ..sweep(
                "matching",
                "In order, by the share that match",
                "Matching",
                PERCENTS.map(matching).into(),
            )
        },
        sweep("random-count", "At random, by entity count", "Entities", counts(random)),
        sweep(
            "random-touched",
            "At random, by the share of each entity touched",
            "Bytes touched",
            shares(random),
        ),
    ]
}
