//! The order of a hash set does not count, and that of anything else still does.

use ecs_core::checksum_of;
use ecs_core::prelude::*;
use serde::Serialize;
use std::collections::{BTreeSet, HashSet, VecDeque};

fn sum(value: impl Serialize) -> u64 {
    checksum_of(&value).unwrap()
}

fn set<T: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> HashSet<T> {
    items.into_iter().collect()
}

#[test]
fn a_loaded_hash_set_has_the_same_checksum() {
    define_world! {
        #[derive(Serialize, Deserialize)]
        struct World { components { seen: HashSet<u32> } resources { rooms: Vec<HashSet<String>> } }
    }
    let mut world = World::new();
    world.spawn(set(0..20u32));
    world.resource_mut::<Vec<HashSet<String>>>().push(set((0..20).map(|it| it.to_string())));
    let loaded: World = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    assert_eq!(world.checksum(), loaded.checksum());
    assert_eq!((world.diff(&loaded), world.differences(&loaded)), (None, vec![]));
}

#[test]
fn different_sets_have_different_checksums() {
    let subsets = (0..1u32 << 10).map(|bits| sum(set((0..10u8).filter(|it| bits >> it & 1 == 1))));
    assert_eq!(set(subsets).len(), 1 << 10);
    assert_ne!(sum((set([1, 2]), set([3, 4]))), sum((set([3, 4]), set([1, 2]))));
    assert_ne!(sum(set([(1, 2), (3, 4)])), sum(set([(1, 4), (3, 2)])));
}

#[test]
fn what_has_an_order_hashes_as_a_list() {
    let list = sum(vec![1, 2, 3]);
    assert_ne!(list, sum(vec![3, 2, 1]));
    assert_eq!([sum(BTreeSet::from([3, 1, 2])), sum(VecDeque::from([1, 2, 3]))], [list; 2]);
    assert_eq!([sum(set::<u8>([])), sum(set([7]))], [sum(Vec::<u8>::new()), sum(vec![7])]);

    let (a, b) = (set([1, 2]), set([3, 4]));
    assert_ne!(sum(&[&a, &b][..]), sum(&[&b, &a][..]));
    assert_ne!(sum(vec![&a, &b]), sum(vec![&b, &a]));
}

#[test]
fn a_sets_checksum_never_changes() {
    assert_eq!(sum(set(0..20u32)), 0x00fe310a4a3ce428);
}
