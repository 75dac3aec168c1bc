//! `#[index]` and `#[index(unique)]`. The model test takes a shared index through every operation.

use crate::formats::Format;
use crate::heap::allocations;
use ecs_core::Error;
use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Uid(u32);
#[derive(Clone, Serialize, Deserialize)]
struct ChildOf(Entity);

/// Four values share each hash, and one cannot be hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Tile(u32);

impl Hash for Tile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        assert_ne!(self.0, u32::MAX);
        state.write_u32(self.0 / 4);
    }
}

define_world! {
    #[incremental]
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components { #[index] tile: Tile, #[index(unique)] uid: Uid, #[relation(cascade)] child_of: ChildOf }
        archetypes {
            Boss { uid: Uid(1), tile: Tile(0) }
            #[children(child_of: Boss, Boss)]
            Twins { tile: Tile(5) }
        }
    }
}

fn found<T: Hash + Eq + 'static>(world: &World, value: T) -> Vec<Entity>
where
    World: ecs_core::HasIndex<T>,
{
    world.find(&value).collect()
}

fn panic_of<R>(work: impl FnOnce() -> R) -> String {
    *catch_unwind(AssertUnwindSafe(work)).err().expect("it panics").downcast().unwrap()
}

#[test]
fn many_changes_of_key_agree_with_a_map() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut world, mut snapshot) = (World::new(), World::new());
    let all: Vec<_> = world.spawn_batch(vec![(); if cfg!(miri) { 200 } else { 5000 }]).collect();
    for keys in [1, 3, 40, 4000, 2] {
        for _ in 0..all.len() {
            let entity = all[rng.usize(..all.len())];
            match rng.u8(..4) {
                0 => _ = world.remove::<Tile>(entity),
                _ => world.insert(entity, Tile(rng.u32(..keys))).unwrap(),
            }
        }
        let mut expected =
            BTreeMap::<_, BTreeSet<_>>::from_iter((0..50).map(|key| (key, BTreeSet::new())));
        world
            .query::<(Entity, &Tile)>()
            .for_each(|(entity, tile)| _ = expected.entry(tile.0).or_default().insert(entity));
        snapshot.clone_from(&world);
        for (key, holders) in expected {
            assert_eq!(found(&world, Tile(key)), Vec::from_iter(holders));
            assert_eq!(found(&snapshot, Tile(key)), found(&world, Tile(key)));
        }
    }
}

#[test]
fn a_second_holder_of_a_unique_value_is_refused_on_every_path() {
    let mut world = World::new();
    let (holder, other) = (world.spawn_boss(), world.spawn(Uid(2)));
    let (error, before) = (Error::Duplicate { component: "uid", holder }, world.clone());
    assert_eq!(world.insert(other, (Tile(9), Uid(1))), Err(error));
    assert_eq!(world.spawn_prefab(Prefab::new().with(Uid(1))), Err(error));
    assert_eq!(Prefab::new().with(Uid(1)).duplicates(&world), [error]);
    assert_eq!(world.diff(&before), None);

    let ways: [fn(&mut World, Entity); 8] = [
        |world, _| _ = world.spawn(Uid(1)),
        |world, _| _ = world.spawn_boss(),
        |world, _| _ = world.spawn_twins(),
        |world, _| _ = world.spawn_batch([Uid(1)]),
        |world, _| world.run(|mut commands: Commands<World>| _ = commands.spawn(Uid(1))),
        |world, _| world.run(|mut commands: Commands<World>| _ = commands.stamp::<Boss>()),
        |world, other| world.run(|mut commands: Commands<World>| commands.insert(other, Uid(1))),
        |world, _| {
            world.run(|mut commands: Commands<World>| {
                _ = commands.spawn_prefab(Prefab::new().with(Uid(1)))
            })
        },
    ];
    for way in ways {
        assert!(
            panic_of(|| way(&mut world, other))
                .ends_with("`uid` is unique, and entity 0v0 already has this value")
        );
        assert_eq!(
            (world.len(), found(&world, Uid(1)), found(&world, Uid(2))),
            (2, vec![holder], vec![other])
        );
        assert_eq!(found(&world, Tile(5)), []);
    }
}

#[test]
fn entities_that_are_spawned_together_cannot_share_a_unique_value() {
    let mut world = World::new();
    assert!(panic_of(|| world.spawn_twins()).contains("is unique"));
    let twins = world.template_prefab("Twins").unwrap();
    assert!(matches!(world.spawn_prefab(twins), Err(Error::Duplicate { .. })));
    assert!(world.is_empty());
    assert!(panic_of(|| world.spawn_batch([Uid(7), Uid(8), Uid(7)]).count()).contains("is unique"));
    assert_eq!(world.len(), 2);
}

#[test]
fn a_unique_value_is_free_once_its_holder_has_let_go() {
    let mut world = World::new();
    let first = world.spawn(Uid(1));
    world.insert(first, Uid(1)).unwrap();
    world.insert(first, Uid(2)).unwrap();
    let second = world.spawn((Uid(1), ChildOf(first)));
    assert_eq!(found(&world, Uid(1)), [second]);
    let third = world.run(|mut commands: Commands<World>| {
        commands.despawn(first);
        commands.spawn(Uid(1))
    });
    assert_eq!((found(&world, Uid(1)), found(&world, Uid(2))), (vec![third], vec![]));
}

#[test]
fn a_load_rebuilds_the_indexes_and_refuses_a_repeated_unique_value() {
    define_world! { #[derive(Serialize)] struct Lax { components { tile: Tile, uid: Uid } } }
    for format in Format::ALL {
        let mut lax = Lax::new();
        let both = [1, 2].map(|uid| lax.spawn((Tile(3), Uid(uid))));
        let world: World = format.reopen(&lax);
        assert_eq!((found(&world, Tile(3)), found(&world, Uid(2))), (both.into(), vec![both[1]]));
        lax.spawn(Uid(2));
        let error = format.refusal::<World>(&format.save(&lax));
        assert!(
            error.contains("`uid` is unique, and entity 1v0 already has this value"),
            "{error}"
        );
    }
}

#[test]
fn a_hash_that_panics_leaves_the_world_whole() {
    let mut world = World::new();
    let (sound, odd) = (world.spawn(Tile(1)), world.spawn(Tile(1)));
    panic_of(|| world.insert(odd, (Tile(u32::MAX), ChildOf(sound))));
    assert_eq!((found(&world, Tile(1)), world.get(odd)), (vec![sound], Some(&Tile(u32::MAX))));
    world.insert(odd, Tile(1)).unwrap();
    assert_eq!(found(&world, Tile(1)), [sound, odd]);
    world.despawn(sound).unwrap();
    assert_eq!((world.len(), found(&world, Tile(1))), (0, vec![]));
}

#[test]
fn a_bounded_world_indexes_and_restores_without_allocating() {
    let (mut world, mut snapshot) = (World::bounded(300), World::bounded(300));
    let mut all = Vec::with_capacity(300);
    let count = allocations(|| {
        for round in 1..20 {
            all.extend(world.spawn_batch((0..300).map(|n| (Tile(n % round), Uid(n + round)))));
            snapshot.clone_from(&world);
            all.iter().zip(0..).for_each(|(&entity, n)| world.insert(entity, Tile(n)).unwrap());
            world.clone_from(&snapshot);
            world.despawn_batch(all.drain(..));
        }
    });
    assert_eq!(count, 0);
}
