//! A `Drop` or a `Clone` that panics leaves every relation whole.

use super::*;
use crate::soundness::probe::{Probe, alive, panic_after};

#[derive(Clone)]
struct Watches(Entity, #[allow(dead_code, reason = "it is dropped")] Probe<'w'>);

define_world! {
    #[compactable]
    #[derive(Clone)]
    struct World {
        components {
            #[relation(cascade)] child_of: ChildOf,
            #[relation] watches: Watches,
            load: Probe<'l'>,
            #[local] #[requires(load)] voice: Probe<'v'>,
            #[local(reclaim)] body: Probe<'b'>,
        }
        archetypes {
            Leaf { load }
            #[children(child_of: Leaf, Leaf)]
            Branch { load }
            #[children(child_of: Branch, Leaf)]
            Trunk { load }
        }
    }
}

/// Runs `work` on a world and its trunk, with a panic at each point in turn.
fn at_every_point(work: impl Fn(&mut World, Entity), check: impl Fn(&World, Entity)) {
    for calls in 0.. {
        let mut world = World::new();
        let trunk = world.spawn_trunk();
        for entity in list(world.query::<Entity>()) {
            world.insert(entity, (Probe::<'v'>::new(), Probe::<'b'>::new())).unwrap();
            world.spawn(Watches(entity, Probe::new()));
        }
        let panicked = panic_after(calls, || work(&mut world, trunk));
        world.compact();
        check(&world, trunk);
        for (entity, child_of, watches) in
            world.query::<(Entity, Option<&ChildOf>, Option<&Watches>)>()
        {
            assert!(child_of.is_none_or(|up| world.children::<ChildOf>(up.0).any(|e| e == entity)));
            assert!(watches.is_none_or(|up| world.children::<Watches>(up.0).eq([entity])));
            assert_eq!(world.has::<Probe<'v'>>(entity), world.get::<Probe<'v'>>(entity).is_some());
        }
        assert_eq!(world.query::<Entity>().count(), world.len());
        drop(world);
        assert_eq!(alive(), [0; 0]);
        if !panicked {
            return assert!(calls > 0);
        }
    }
}

#[test]
fn a_cascade_runs_to_its_end() {
    at_every_point(
        |world, trunk| world.despawn(trunk).unwrap(),
        |world, _| assert_eq!(world.len(), 5),
    );
}

#[test]
fn a_stamp_leaves_the_whole_tree_or_none() {
    let whole_or_none = |world: &World, _| assert!([10, 15].contains(&world.len()));
    at_every_point(|world, _| _ = world.spawn_trunk(), whole_or_none);
    at_every_point(
        |world, _| _ = world.run(|mut c: Commands<World>| c.stamp::<Trunk>()),
        whole_or_none,
    );
}

#[test]
fn an_eviction_takes_the_component_too() {
    let evict = |world: &mut World, trunk| _ = world.remove::<Probe<'l'>>(trunk);
    at_every_point(evict, |world, trunk| assert!(!world.has::<Probe<'v'>>(trunk)));
}

#[test]
fn a_restore_leaves_one_moment_or_no_entities() {
    let restore = |world: &mut World, trunk| {
        let mut other = world.clone();
        let leaf = other.children::<ChildOf>(trunk).next_back().unwrap();
        other.despawn(leaf).unwrap();
        other.spawn_trunk();
        other.compact();
        world.clone_from(&other);
    };
    at_every_point(restore, |world, _| assert!([0, 10, 14].contains(&world.len())));
}
