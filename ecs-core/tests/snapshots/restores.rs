//! `clone`, `clone_from` and the ring of snapshots.

use crate::game::*;
use crate::heap::allocations;
use ecs_core::prelude::*;

#[test]
fn any_world_restores_into_any_other() {
    for source in worlds() {
        let mut expected = source.clone();
        assert_eq!(observe(&expected), observe(&source));
        let handles = play(&mut expected, 7, 60);
        for mut world in worlds() {
            world.clone_from(&source);
            assert_eq!(observe(&world), observe(&source));
            assert_eq!(format!("{world:?}"), format!("{source:?}"));
            assert_eq!(world.checksum(), source.checksum());
            assert_eq!(play(&mut world, 7, 60), handles);
            assert_eq!(world.diff(&expected), None);
        }
    }
}

#[test]
fn a_restore_rewinds_handles() {
    let mut world = World::new();
    let old = world.spawn_monster();
    let snapshot = world.clone();
    let new = world.spawn_chest();
    world.despawn(old).unwrap();

    world.clone_from(&snapshot);
    assert!(world.contains(old) && !world.contains(new));
    assert_eq!(world.spawn(Player), new);
}

#[test]
fn a_restore_takes_transient_state_and_leaves_local_state() {
    let mut source = World::new();
    let entity = source.spawn(Glow(1));
    source.resource_mut::<Glow>().0 = 2;
    source.send(Glow(3));
    source.template_mut::<Monster>().glow.0 = 4;
    source.resource_mut::<Speaker>().0 = 100;
    let mut restored = World::new();
    restored.resource_mut::<Speaker>().0 = 11;
    restored.clone_from(&source);

    for (world, volume) in [(restored, 11), (source.clone(), 5)] {
        assert_eq!((world.get(entity), world.resource()), (Some(&Glow(1)), &Glow(2)));
        assert_eq!(world.events::<Glow>().this_tick(), [Glow(3)]);
        assert_eq!(world.template::<Monster>().glow, Glow(4));
        assert_eq!(world.resource::<Speaker>().0, volume);
    }
}

#[test]
fn a_snapshot_makes_no_local_resource() {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    static OPENED: AtomicU32 = AtomicU32::new(0);
    define_world! {
        #[derive(Clone)]
        struct Loud {
            components { player: Player }
            resources { #[local] device: u32 = OPENED.fetch_add(1, Relaxed) }
        }
    }
    let (mut world, mut history) = (Loud::new(), Snapshots::new(2));
    (0..5).for_each(|_| history.push(&world));
    assert!(history.rewind(1, &mut world));
    assert_eq!((*world.resource::<u32>(), OPENED.load(Relaxed)), (0, 1));
}

define_world! {
    /// Nothing in it owns memory.
    #[derive(Clone)]
    struct Flat {
        components { position: Position, #[track] health: Health, player: Player }
        resources { score: Score }
        events { hit: Hit }
        archetypes { Unit { position, health } }
    }
}

fn skirmish(world: &mut Flat, units: usize) {
    for _ in 0..2 {
        world.end_tick();
        let spawned: Vec<_> = world.stamp_many::<Unit>(units, |_, _| {}).collect();
        for &entity in spawned.iter().step_by(3) {
            world.despawn(entity).unwrap();
            world.spawn(Player);
            world.send(Hit::default());
        }
    }
}

#[test]
fn restoring_into_a_warm_world_allocates_nothing() {
    let (mut small, mut large) = (Flat::new(), Flat::new());
    skirmish(&mut small, 100);
    skirmish(&mut large, 5_000);
    let mut world = large.clone();
    for source in [&small, &large, &Flat::new(), &large] {
        assert_eq!(allocations(|| world.clone_from(source)), 0);
        assert_eq!(world.len(), source.len());
    }

    // As in a rollback: the world has moved on from the snapshot.
    skirmish(&mut world, 5_000);
    assert_eq!(allocations(|| world.clone_from(&large)), 0);
}

#[test]
fn a_ring_that_has_gone_round_allocates_nothing() {
    let (mut world, mut history) = (Flat::new(), Snapshots::new(4));
    skirmish(&mut world, 500);
    (0..4).for_each(|_| history.push(&world));
    let rewind_often = || {
        for age in 0..4 {
            (0..9).for_each(|_| history.push(&world));
            assert!(history.rewind(age, &mut world));
        }
        history.clear();
        history.push(&world);
    };
    assert_eq!(allocations(rewind_often), 0);
}

#[test]
fn the_ring_behaves_like_a_list_of_the_latest() {
    let mut rng = fastrand::Rng::with_seed(1);
    for capacity in [0, 1, 2, 5] {
        let (mut world, mut ring, mut list) = (Flat::new(), Snapshots::new(capacity), Vec::new());
        for now in 0..400 {
            world.resource_mut::<Score>().0 = now;
            match rng.usize(..20) {
                0 => (ring.clear(), list.clear()).0,
                age @ 1..8 => {
                    let expected = list.get(age - 1).copied();
                    assert_eq!(ring.rewind(age - 1, &mut world), expected.is_some());
                    assert_eq!(world.resource::<Score>().0, expected.unwrap_or(now));
                    list.drain(..expected.map_or(0, |_| age));
                }
                _ => {
                    ring.push(&world);
                    list.insert(0, now);
                    list.truncate(capacity);
                }
            }
            let kept = (0..).map_while(|age| ring.get(age)).map(|it| it.resource::<Score>().0);
            assert_eq!(kept.collect::<Vec<_>>(), list);
            assert_eq!((ring.len(), ring.is_empty()), (list.len(), list.is_empty()));
            assert!(ring.get(usize::MAX).is_none());
        }
    }
}
