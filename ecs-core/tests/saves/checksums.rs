//! What the checksum sees and what it does not, and what a diff names.

use crate::formats::edited;
use crate::game::*;
use crate::stored::sample;
use ecs_core::Difference;
use ecs_core::prelude::*;
use std::collections::{HashMap, HashSet};

fn slot(world: &World, slot: usize) -> Entity {
    world.query::<Entity>().find(|entity| entity.slot() == slot).unwrap()
}

#[test]
fn every_kind_of_change_moves_the_checksum_and_is_named() {
    type Change = fn(&mut World);
    let changes: [(Change, &str); 11] = [
        (|w| _ = w.spawn(()), "entity 192v0 is alive in one world only"),
        (|w| w.despawn(slot(w, 3)).unwrap(), "entity 3v0 is alive in one world only"),
        (|w| w.insert(slot(w, 5), Player).unwrap(), "`player` of entity 5v0 differs"),
        (|w| _ = w.remove::<Velocity>(slot(w, 0)), "`velocity` of entity 0v1 differs"),
        (
            |w| w.get_mut::<Position>(slot(w, 4)).unwrap().y = -0.0,
            "`position` of entity 4v0 differs",
        ),
        (
            |w| w.get_mut::<Bag>(slot(w, 64)).unwrap().items.swap(0, 1),
            "`bag` of entity 64v0 differs",
        ),
        (|w| w.resource_mut::<Score>().0 += 1, "resource `score` differs"),
        (|w| w.template_mut::<Chest>().position.x = 1.0, "`position` of template `Chest` differs"),
        (|w| w.send(Hit::default()), "the `hit` events differ"),
        (|w| _ = w.get_mut::<Health>(slot(w, 5)), "the tracked changes of `health` differ"),
        (
            |w| {
                let passing = w.spawn(Player);
                w.despawn(passing).unwrap();
            },
            "the bounds or the free slots differ",
        ),
    ];
    let original = sample();
    for (change, expected) in changes {
        let mut world = original.clone();
        change(&mut world);
        assert_ne!(world.checksum(), original.checksum(), "{expected}");
        assert_eq!(world.diff(&original).unwrap().to_string(), expected);
        assert_eq!(original.diff(&world), world.diff(&original));
    }
}

#[test]
fn a_diff_goes_by_slot_and_then_by_name() {
    let (original, mut world) = (sample(), sample());
    let first = |world: &World| world.diff(&original).unwrap().to_string();
    world.resource_mut::<Score>().0 = 0;
    world.despawn(slot(&world, 64)).unwrap();
    assert_eq!(first(&world), "entity 64v0 is alive in one world only");
    world.insert(slot(&world, 5), Bag::default()).unwrap();
    assert_eq!(first(&world), "`bag` of entity 5v0 differs");
    world.insert(slot(&world, 3), Velocity(9.0, 9.0)).unwrap();
    assert_eq!(first(&world), "`velocity` of entity 3v0 differs");
    world.insert(slot(&world, 3), Health(9)).unwrap();
    assert_eq!(first(&world), "`health` of entity 3v0 differs");
}

#[test]
fn whatever_decides_later_handles_counts() {
    let mut world = World::new();
    let mut other = world.clone();
    world.spawn(Player);
    let blank = other.spawn(());
    other.insert(blank, Player).unwrap();
    assert_eq!(observe(&world), observe(&other));
    assert_eq!(world.diff(&other), Some(Difference::Allocator));
    assert_ne!(world.spawn(Player), other.spawn(Player));

    assert_eq!(World::new().diff(&World::bounded(0)), Some(Difference::Allocator));
    let aged = edited(&world, |save| save["generations"][9] = 2.into()).unwrap();
    assert_eq!(world.diff(&aged), Some(Difference::Allocator));
}

#[test]
fn empty_slots_capacity_and_kinds_of_nan_do_not_count() {
    let [a, b] = [(0, 1.0, f32::NAN), (5_000, 2.0, -f32::NAN)].map(|(capacity, stale, nan)| {
        let mut world = World::with_capacity(capacity);
        let entity = world.spawn((Position { x: nan, y: 0.0 }, Velocity(stale, stale)));
        world.remove::<Velocity>(entity).unwrap();
        world
    });
    assert_eq!((a.checksum(), a.diff(&b)), (b.checksum(), None));
}

#[test]
fn padding_does_not_count() {
    data! { #[repr(C)] struct Padded(u8, u64); }
    define_world! { #[derive(Serialize)] struct Loose { components { padded: Padded } } }

    let [a, b] = [0x00, 0xFF].map(|filler| {
        let mut world = Loose::new();
        let entity = world.spawn(Padded::default());
        let value = world.get_mut::<Padded>(entity).unwrap();
        // SAFETY: any bytes make a `Padded`.
        unsafe { std::ptr::from_mut(value).write_bytes(filler, 1) };
        (value.0, value.1) = (1, 2);
        world.checksum()
    });
    assert_eq!(a, b);
}

#[test]
fn values_that_are_nearly_alike_hash_apart() {
    data! { struct Lists(Vec<Vec<u8>>, [String; 2], [Option<u8>; 2]); }
    define_world! {
        #[derive(Serialize)]
        struct Bare { components { floats: [f64; 2], lists: Lists } }
    }
    let mut sums = HashSet::new();
    let mut world = Bare::new();
    let entity = world.spawn([0.0; 2]);
    for (a, b) in (0..64).flat_map(|a| (0..64).map(move |b| (a, b))) {
        world.insert(entity, [a, b].map(|bit| f64::from_bits(1 << bit))).unwrap();
        assert!(sums.insert(world.checksum()));
    }
    for lists in [vec![], vec![vec![]], vec![vec![0], vec![]], vec![vec![], vec![0]]] {
        for texts in [["", ""], ["a", ""], ["", "a"], ["a\0", ""]] {
            for options in [[None, None], [Some(0), None], [None, Some(0)]] {
                let value = Lists(lists.clone(), texts.map(String::from), options);
                world.insert(entity, value).unwrap();
                assert!(sums.insert(world.checksum()));
            }
        }
    }
}

#[test]
fn checksums_agree_exactly_when_saves_do() {
    let (mut world, mut saves) = (World::bounded(100), HashMap::new());
    for seed in 0..1_000 {
        let before = world.clone();
        play(&mut world, seed, 1);
        let bytes = postcard::to_allocvec(&world).unwrap();
        let same = bytes == postcard::to_allocvec(&before).unwrap();
        assert_eq!(world.checksum() == before.checksum(), same);
        assert_eq!(world.diff(&before).is_none(), same);
        assert_eq!(*saves.entry(world.checksum()).or_insert(bytes.clone()), bytes);
    }
    assert!(saves.len() > 800);
}
