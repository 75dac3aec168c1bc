//! The limits on nesting and memory.

use crate::formats::Format;
use crate::heap::measure;
use ecs_core::Load;
use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Plan {
    Idle,
    Then(Box<Plan>),
}

#[derive(Serialize, Deserialize)]
struct Large([[u64; 8]; 8]);

define_world! {
    #[derive(Serialize, Deserialize)]
    struct World { components { plan: Plan, large: Large, units: Vec<()> } }
}

const TOO_DEEP: &str = "a value nests more than 512 levels deep";

fn nested(levels: usize) -> World {
    let mut world = World::new();
    world.spawn((0..levels).fold(Plan::Idle, |plan, _| Plan::Then(Box::new(plan))));
    world
}

#[test]
fn what_is_written_loads_in_any_format_and_what_is_deeper_is_not_written() {
    for world in [15, 16, 17, 200, 512].map(nested) {
        for format in Format::ALL {
            assert_eq!(format.reopen::<World>(&world).checksum(), world.checksum());
        }
    }
    let refusal = nested(513).to_bytes().unwrap_err().to_string();
    assert!(
        refusal.starts_with("in component `plan`: ") && refusal.ends_with(TOO_DEEP),
        "{refusal}"
    );
    assert!(refusal.len() < 300);
}

/// A save of version 1 in postcard, with one entity and one value.
fn version_1(name: &str, value: &[u8]) -> Vec<u8> {
    let generations: Vec<_> = (0..64).map(|slot| u32::from(slot == 0)).collect();
    let head = (1u32, None::<u32>, generations, vec![vec![name]], vec![Some(0u32)]);
    let column = (1u8, name, vec![(0u32, 1u32)], 1u8);
    [&postcard::to_allocvec(&(head, column)).unwrap(), value, &[0; 4]].concat()
}

#[test]
fn deep_nesting_is_refused_and_overflows_no_stack() {
    let plan = |levels| [vec![1; levels], vec![0]].concat();
    assert_eq!(Format::Postcard.load::<World>(&version_1("plan", &plan(500))).unwrap().len(), 1);
    let refusal = Format::Postcard.refusal::<World>(&version_1("plan", &plan(200_000)));
    assert_eq!(refusal, format!("in component `plan`: {TOO_DEEP}"));

    // The list's shape, its count, the length of its bytes, and each `Then` as form 0.
    let mut bytes =
        ecs_core::pack(&[Plan::Then(Box::new(Plan::Then(Box::new(Plan::Idle))))]).unwrap();
    bytes.truncate(usize::from(bytes[0]) + 2);
    bytes.extend(postcard::to_allocvec(&vec![0u8; 200_000]).unwrap());
    let refusal = ecs_core::unpack::<Plan>(&bytes, usize::MAX).unwrap_err().to_string();
    assert!(refusal.ends_with(TOO_DEEP), "{refusal}");
}

#[test]
fn a_large_bound_is_refused_before_it_is_reserved() {
    let file = (1u32, Some(2_000_000u32), vec![0u32; 2_000_000], [0u8; 6]);
    let bytes = postcard::to_allocvec(&file).unwrap();
    let (refusal, usage) = measure(|| Format::Postcard.refusal::<World>(&bytes));
    assert!(refusal.starts_with("in `bound`: the load needs more than its limit"), "{refusal}");
    assert!(usage.peak < 20_000_000, "{usage:?}");
}

#[test]
fn a_load_stays_under_the_callers_limit_or_is_refused() {
    let mut thin = World::new();
    let last = thin.spawn_batch(vec![(); 10_000]).last().unwrap();
    thin.insert(last, Large([[0; 8]; 8])).unwrap();
    let mut full = World::new();
    full.spawn_batch((0..2_000).map(|_| Large([[0; 8]; 8])));
    for world in [World::bounded(10_000), thin, full] {
        let (bytes, mut opened) = (world.to_bytes().unwrap(), 0);
        for limit in (16..25).map(|power| 1 << power) {
            let load = || Load::<World>::new().memory_limit(limit).read_bytes(&bytes);
            let (loaded, usage) = measure(load);
            assert!(usage.peak as usize <= limit, "{limit}: {usage:?}");
            opened += usize::from(loaded.is_ok());
        }
        assert!((2..6).contains(&opened), "{opened}");
    }
}

#[test]
fn values_that_take_no_bytes_cannot_take_endless_time() {
    let endless = version_1("units", &postcard::to_allocvec(&u64::MAX).unwrap());
    let load = Load::<World>::new().memory_limit(100_000);
    let refusal =
        load.deserialize(&mut postcard::Deserializer::from_bytes(&endless)).err().unwrap();
    assert!(
        refusal.to_string().starts_with("in component `units`: the load needs more"),
        "{refusal}"
    );
}
