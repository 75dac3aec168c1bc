//! `#[compactable]`.

use super::{packed::*, *};
use crate::formats::Format;
use crate::heap::measure;

fn places(world: &World) -> Vec<i32> {
    world.query::<&Place>().map(|place| place.0).collect()
}

/// How many entities have a component, and in how many runs.
fn usage(world: &World, name: &str) -> (usize, usize) {
    let info = World::components().iter().find(|info| info.name() == name).unwrap();
    let usage = world.column_usage(info);
    (usage.len, usage.runs)
}

/// Places 0 to 299, of which every fifth is gone and every third has health.
fn scattered(mut world: World) -> (World, Vec<Entity>) {
    let all = list(world.spawn_batch((0..300).map(Place)));
    for (place, &entity) in (0..).zip(&all) {
        match (place % 5, place % 3) {
            (0, _) => world.despawn(entity).unwrap(),
            (_, 0) => world.insert(entity, Health(place)).unwrap(),
            _ => {}
        }
    }
    (world, all)
}

#[test]
fn kinds_go_by_their_first_entity_and_keep_their_order_with_no_gaps() {
    let (mut world, all) = scattered(World::new());
    world.compact();
    let kind =
        |healthy| (0..300).filter(move |place| place % 5 != 0 && (place % 3 == 0) == healthy);
    assert!(places(&world).into_iter().eq(kind(false).chain(kind(true))));
    assert_eq!([usage(&world, "health"), usage(&world, "place")], [(80, 1), (240, 1)]);
    for (place, entity) in (0..).zip(all) {
        assert_eq!(world.get::<Place>(entity), (place % 5 != 0).then_some(&Place(place)));
        assert_eq!(world.has::<Health>(entity), place % 5 != 0 && place % 3 == 0);
    }
    let once = Format::Postcard.save(&world);
    world.compact();
    assert_eq!(Format::Postcard.save(&world), once);
}

#[test]
fn a_spawn_takes_the_lowest_slot_and_a_mixed_block_has_its_last_key() {
    let (mut world, all) = scattered(World::new());
    world.compact();
    let (healthy, other) = (world.spawn((Place(-1), Health(0))), world.spawn(Place(-2)));
    assert_eq!([healthy.slot(), other.slot()], [0, 5]);
    assert!(!world.contains(all[0]));
    assert_eq!([usage(&world, "health"), usage(&world, "place")], [(81, 1), (242, 2)]);
    let batch = list(world.spawn_batch((0..200).map(Place)));
    assert!(batch.iter().map(|entity| entity.slot()).eq((10..300).step_by(5).chain(300..442)));
}

#[test]
fn marks_and_unsaved_values_follow_and_have_no_say() {
    let (mut world, all) = scattered(World::new());
    (0..2).for_each(|_| world.end_tick());
    world.get_mut::<Health>(all[9]).unwrap();
    world.end_tick();
    world.insert(all[7], Health(7)).unwrap();
    let mut loaded: World = Format::Postcard.reopen(&world);
    world.insert(all[299], (Cache(1), Body(2))).unwrap();
    world.insert(all[2], Cache(3)).unwrap();
    world.compact();
    loaded.compact();
    assert_eq!((world.checksum(), places(&world)), (loaded.checksum(), places(&loaded)));
    assert_eq!(list(world.query_filtered::<Entity, Changed<Health>>()), [all[9]]);
    assert_eq!(list(world.query_filtered::<Entity, AddedThisTick<Health>>()), [all[7]]);
    assert_eq!(world.remove::<(Cache, Body)>(all[299]), Ok(Some((Cache(1), Body(2)))));
    assert!(world.query::<(Entity, &Cache)>().eq([(all[2], &Cache(3))]));
}

#[test]
fn a_restore_undoes_a_compaction_and_redoes_one() {
    let (mut world, _) = scattered(World::new());
    let before = world.clone();
    world.compact();
    let after = world.clone();
    assert_ne!(before.checksum(), after.checksum());
    for snapshot in [before, after] {
        world.clone_from(&snapshot);
        assert_eq!((places(&world), world.checksum()), (places(&snapshot), snapshot.checksum()));
        assert_eq!(world.spawn(Place(0)), snapshot.clone().spawn(Place(0)));
    }
}

#[test]
#[cfg_attr(miri, ignore)]
fn memory_goes_back_unless_the_world_is_bounded() {
    const COUNT: usize = 50_000;
    let shrink = |mut world: World| {
        let all = list(world.spawn_batch((0..COUNT as i32).map(Place)));
        world.despawn_batch(all.into_iter().filter(|entity| entity.slot() % 100 != 0));
        measure(move || (world.compact(), world)).1
    };
    // Each row had a place, a mask and its slot's number.
    assert!(shrink(World::new()).held < -9 * COUNT as isize);
    let bounded = shrink(World::bounded(COUNT));
    assert_eq!((bounded.allocations, bounded.held), (0, 0));
}

#[test]
fn an_empty_world_is_compacted_and_goes_on() {
    let (mut world, all) = scattered(World::new());
    world.despawn_all();
    world.compact();
    let mut world: World = Format::Json.reopen(&world);
    let heirs = list(world.spawn_batch((0..300).map(Place)));
    assert!(
        all.iter().zip(heirs).all(|(&old, new)| old.slot() == new.slot() && !world.contains(old))
    );
}

#[test]
#[cfg_attr(miri, ignore)]
fn the_lowest_free_slot_is_found_among_many() {
    let (mut world, mut rng) = (World::new(), fastrand::Rng::with_seed(1));
    let mut all = list(world.spawn_batch((0..300_000).map(Place)));
    let mut free = std::collections::BTreeSet::new();
    for _ in 0..5000 {
        let slot = rng.usize(..all.len());
        if rng.bool() && free.insert(slot) {
            world.despawn(all[slot]).unwrap();
        } else if let Some(lowest) = free.pop_first() {
            all[lowest] = world.spawn(Place(0));
            assert_eq!(all[lowest].slot(), lowest);
        }
    }
}
