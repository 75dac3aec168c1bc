//! What an `#[incremental]` world skips, and what it must not. The model test takes one through every
//! way to write.

use crate::formats::Format;
use ecs_core::prelude::*;
use ecs_core::{Watcher, Written};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

thread_local! {
    static CLONES: Cell<usize> = const { Cell::new(0) };
    /// How many more clones may be made before one panics.
    static FUSE: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Counts its clones.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Name(String);

impl Clone for Name {
    fn clone(&self) -> Self {
        CLONES.set(CLONES.get() + 1);
        assert_ne!(FUSE.replace(FUSE.get().wrapping_sub(1)), 0, "the fuse has burnt");
        Self(self.0.clone())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Hits(AtomicU32);

impl Clone for Hits {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct ChildOf(Entity);

macro_rules! world {
    ($(#[$attribute:meta])* $name:ident) => {
        define_world! {
            $(#[$attribute])*
            #[derive(Clone, Serialize, Deserialize)]
            struct $name {
                components { #[track] x: u32, name: Name, cell: Cell<u8>, hits: Hits, #[relation(cascade)] child_of: ChildOf }
                resources { title: Name, flag: Cell<bool> }
                events { ping: u16 }
            }
        }
    };
}

world!(
    #[incremental]
    World
);
world!(
    #[incremental]
    #[compactable]
    Packed
);
world!(Plain);

fn clones(work: impl FnOnce()) -> usize {
    CLONES.set(0);
    work();
    CLONES.get()
}

fn crowd() -> (World, Vec<Entity>) {
    let mut world = World::new();
    let all = world.spawn_batch((0..640).map(|n| (n, Name(n.to_string())))).collect();
    (world, all)
}

#[test]
#[cfg(target_has_atomic = "64")]
fn a_copy_clones_only_the_blocks_and_resources_that_were_written() {
    let (mut world, all) = crowd();
    let (mut near, mut far) = (world.clone(), world.clone());
    world.end_tick();
    world.query_mut::<&mut u32>().for_each(|x| *x += 1);
    world.run(|title: ResMut<Name>| assert_eq!(title.0, ""));
    assert_eq!(clones(|| near.clone_from(&world)), 0);

    world.get_mut::<Name>(all[100]).unwrap().0.push('!');
    assert_eq!(clones(|| near.clone_from(&world)), 64);
    world.run(|mut title: ResMut<Name>| title.0.push('!'));
    assert_eq!(clones(|| near.clone_from(&world)), 1);
    assert_eq!(clones(|| far.clone_from(&near)), 65);
    assert_eq!(clones(|| world.clone_from(&far)), 0);
    assert_eq!(far.get::<Name>(all[100]).unwrap().0, "100!");
}

#[test]
#[cfg(target_has_atomic = "64")]
fn a_loop_that_stops_early_has_written_only_the_blocks_that_it_entered() {
    for (visits, cloned) in [(0, 0), (1, 64), (64, 64), (65, 128)] {
        let (mut world, _) = crowd();
        let mut copy = world.clone();
        for name in world.query_mut::<&mut Name>().take(visits) {
            name.0.push('!');
        }
        assert_eq!(clones(|| copy.clone_from(&world)), cloned);
        assert!(copy.query::<&Name>().eq(world.query::<&Name>()));
    }
}

#[test]
fn a_value_in_a_cell_is_always_copied_and_hashed() {
    let mut world = World::new();
    let entity = world.spawn(Cell::new(1u8));
    let (snapshot, checksum) = (world.clone(), world.checksum());
    let mut watcher = Watcher::<Cell<u8>>::default();
    watcher.update(&world, |_, _, _| {});
    world.get::<Cell<u8>>(entity).unwrap().set(2);
    assert_ne!(world.checksum(), checksum);
    watcher.update(&world, |_, _, _| {});
    assert_eq!(watcher.get(entity), Some(&Cell::new(2)));

    world.resource::<Cell<bool>>().set(true);
    world.clone_from(&snapshot);
    assert_eq!(
        (world.get::<Cell<u8>>(entity).unwrap().get(), world.resource::<Cell<bool>>().get()),
        (1, false)
    );
    assert_eq!(world.checksum(), checksum);
}

#[test]
#[cfg(all(debug_assertions, target_has_atomic = "64"))]
fn a_debug_build_notices_a_change_through_an_atomic() {
    let mut world = World::new();
    let entity = world.spawn(Hits::default());
    let (snapshot, _) = (world.clone(), world.checksum());
    world.get::<Hits>(entity).unwrap().0.store(1, Relaxed);
    let hashing = catch_unwind(AssertUnwindSafe(|| _ = world.checksum()));
    let restoring = catch_unwind(AssertUnwindSafe(|| world.clone_from(&snapshot)));
    for outcome in [hashing, restoring] {
        assert!(
            outcome
                .unwrap_err()
                .downcast::<String>()
                .unwrap()
                .contains("changed behind a shared reference")
        );
    }
}

/// Each step may panic part of the way through, in a query or in a clone.
#[test]
fn panics_leave_it_the_same_as_a_plain_world() {
    macro_rules! play {
        ($world:ty, $seed:expr) => {{
            let mut rng = fastrand::Rng::with_seed($seed);
            let (mut worlds, mut trail) = ([(); 3].map(|()| <$world>::new()), Vec::new());
            for step in 0..if cfg!(miri) { 20 } else { 120 } {
                let (place, count) = (rng.usize(..3), rng.u32(..200));
                let [world, source] =
                    worlds.get_disjoint_mut([place, (place + rng.usize(1..3)) % 3]).unwrap();
                let way = rng.u8(..5);
                let outcome = catch_unwind(AssertUnwindSafe(|| match way {
                    0 => {
                        _ = world.spawn_batch((0..150).map(|n| {
                            assert_ne!(n, count);
                            (n, Name(step.to_string()))
                        }))
                    }
                    1 => world.query_mut::<(&u32, &mut Name)>().for_each(|(&x, name)| {
                        name.0.push('+');
                        assert_ne!(x, count);
                    }),
                    2 => {
                        _ = world.despawn_batch(
                            world
                                .query::<Entity>()
                                .skip(count as usize)
                                .step_by(2)
                                .collect::<Vec<_>>(),
                        )
                    }
                    3 => world.clone_from(source),
                    // A new value, which both sorts of world must clone.
                    _ => {
                        source.query_mut::<&mut Name>().for_each(|name| name.0.push('-'));
                        source.resource_mut::<Name>();
                        FUSE.set(count as usize);
                        world.clone_from(source);
                    }
                }));
                FUSE.set(usize::MAX);
                let names =
                    world.query::<(Entity, &Name)>().map(|(entity, name)| (entity, name.0.clone()));
                trail.push((outcome.is_ok(), names.collect::<Vec<_>>()));
                assert_eq!(world.checksum(), Format::Postcard.reopen::<$world>(&*world).checksum());
            }
            trail
        }};
    }
    for seed in 0..3 {
        assert!(play!(World, seed) == play!(Plain, seed), "seed {seed}");
    }
}

#[test]
fn threads_may_copy_and_hash_one_world_at_once() {
    define_world! { #[incremental] #[derive(Clone, Serialize)] struct Shared { components { x: u32 } } }
    let mut world = Shared::new();
    world.spawn_batch(0..2000);
    let mut copies = [(); 3].map(|()| Shared::new());
    for round in 0..10 {
        world.query_mut::<&mut u32>().par_for_each(|x| *x += round);
        std::thread::scope(|scope| {
            for copy in &mut copies {
                scope.spawn(|| {
                    copy.clone_from(&world);
                    assert_eq!(copy.checksum(), world.checksum());
                    assert!(copy.query::<&u32>().eq(world.query::<&u32>()));
                });
            }
        });
    }
}

#[test]
fn a_watcher_that_panics_reports_the_rest_next_time() {
    let (mut world, all) = crowd();
    let (mut watcher, mut reported) = (Watcher::<u32>::default(), Vec::new());
    watcher.update(&world, |_, _, _| {});
    world.despawn(all[5]).unwrap();
    [70, 300].into_iter().for_each(|place| *world.get_mut::<u32>(all[place]).unwrap() = 0);
    for _ in 0..4 {
        let mut allowed = 1;
        _ = catch_unwind(AssertUnwindSafe(|| {
            watcher.update(&world, |entity, old, new| {
                assert_eq!(std::mem::take(&mut allowed), 1);
                reported.push((entity, old.copied(), new.copied()));
            })
        }));
    }
    assert_eq!(
        reported,
        [(all[5], Some(5), None), (all[70], Some(70), Some(0)), (all[300], Some(300), Some(0))]
    );
}

#[test]
#[cfg(target_has_atomic = "64")]
fn written_shows_what_was_lost_and_then_the_blocks_that_were_written() {
    let (mut world, all) = crowd();
    let (mut values, mut entities) = (Written::default(), Written::default());
    let mut look = |world: &World| {
        let mut shown = (Vec::new(), Vec::new());
        values.update(world, &World::components()[0], |entity| shown.0.push(entity));
        entities.update_entities(world, |entity| shown.1.push(entity));
        shown
    };
    assert_eq!(look(&world), (all.clone(), all.clone()));
    assert_eq!(look(&world), (vec![], vec![]));
    world.despawn(all[639]).unwrap();
    *world.get_mut::<u32>(all[0]).unwrap() += 1;
    let (lost, last_block) = (&all[639..], &all[576..639]);
    assert_eq!(
        look(&world),
        ([lost, &all[..64], last_block].concat(), [lost, last_block].concat())
    );
}

/// Replays store these numbers: never change one.
#[test]
fn the_checksum_is_pinned_and_follows_from_the_save() {
    macro_rules! sample {
        ($world:ty) => {{
            let mut world = <$world>::new();
            let all: Vec<_> =
                world.spawn_batch((0..200).map(|n| (n, Name(n.to_string())))).collect();
            world.end_tick();
            world.despawn_batch(all[60..140].iter().copied());
            [7, 3, 190]
                .into_iter()
                .for_each(|place| world.insert(all[place], ChildOf(all[0])).unwrap());
            world.send(5u16);
            world.resource_mut::<Name>().0.push_str("title");
            (world, all)
        }};
    }
    let ((world, all), (mut packed, _)) = (sample!(World), sample!(Packed));
    packed.compact();
    assert_eq!((world.checksum(), packed.checksum()), (3829216269782711760, 16949831466788228454));
    for format in Format::ALL {
        assert_eq!(format.reopen::<World>(&world).checksum(), world.checksum());
        assert_eq!(format.reopen::<Packed>(&packed).checksum(), packed.checksum());
    }

    let edits: [fn(&mut World, &[Entity]); 8] = [
        |world, all| world.get_mut::<Name>(all[1]).unwrap().0.push('!'),
        |world, all| _ = world.get_mut::<u32>(all[1]),
        |world, all| world.move_child::<ChildOf>(all[190], 0).unwrap(),
        |world, all| _ = world.remove::<Name>(all[1]),
        |world, _| _ = world.spawn(()),
        |world, _| world.send(5u16),
        |world, _| world.end_tick(),
        |world, _| world.resource_mut::<Name>().0.clear(),
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let mut edited = world.clone();
        edit(&mut edited, &all);
        assert_ne!(edited.checksum(), world.checksum(), "edit {number}");
    }
}

#[test]
fn the_checksum_is_blind_to_the_order_of_the_declaration() {
    define_world! { #[incremental] #[derive(Serialize)] struct One { components { a: u8, b: u16 } resources { c: u8, d: u16 } } }
    define_world! { #[incremental] #[derive(Serialize)] struct Two { components { b: u16, new: u64, a: u8 } resources { d: u16, c: u8 } } }
    let (mut one, mut two) = (One::new(), Two::new());
    assert_eq!(one.spawn((1u8, 2u16)), two.spawn((1u8, 2u16)));
    assert_eq!(one.checksum(), two.checksum());
}
