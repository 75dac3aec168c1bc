//! A relation's memory follows the entities that are linked, and refused prefabs hand their values back.

use crate::heap::measure;
use ecs_core::Error;
use ecs_core::prelude::*;

#[derive(Clone)]
struct ChildOf(Entity);
#[derive(Clone, serde::Serialize)]
struct Target(Entity);

define_world! {
    #[derive(Clone)]
    struct World { components { x: u32, #[relation(cascade)] child_of: ChildOf, #[relation] target: Target } }
}

fn snapshot_size(world: &impl Clone) -> isize {
    measure(|| world.clone()).1.peak
}

#[test]
fn a_snapshot_does_not_pay_for_entities_that_were_once_linked() {
    let mut world = World::new();
    let all: Vec<_> = world.spawn_batch(0..50_000).collect();
    let unlinked = snapshot_size(&world);
    all.windows(2).for_each(|pair| world.insert(pair[1], ChildOf(pair[0])).unwrap());
    assert!(snapshot_size(&world) > 3 * unlinked);
    all[2..].iter().for_each(|&entity| _ = world.remove::<ChildOf>(entity));
    assert!(snapshot_size(&world) < unlinked + unlinked / 10);
}

#[test]
fn one_linked_entity_among_many_adds_little_to_a_snapshot() {
    define_world! { #[derive(Clone)] struct Unlinked { components { x: u32, child_of: ChildOf, target: Target } } }
    let (mut world, mut unlinked) = (World::new(), Unlinked::new());
    let first = world.spawn_batch(0..50_000).next().unwrap();
    unlinked.spawn_batch(0..50_000);
    world.spawn((ChildOf(first), Target(first)));
    unlinked.spawn((ChildOf(first), Target(first)));
    let added = snapshot_size(&world) - snapshot_size(&unlinked);
    assert!(added < 50_000, "{added} bytes");
}

/// The links are kept in one way while they are few, and in another while they are many.
#[test]
fn links_stay_right_as_they_thin_out_and_crowd_in() {
    define_world! { #[incremental] #[derive(Clone, Serialize)] struct Wide { components { #[relation] target: Target } } }
    let (mut rng, mut world, mut copy) = (fastrand::Rng::with_seed(1), Wide::new(), Wide::new());
    let all: Vec<_> = world.spawn_batch(vec![(); if cfg!(miri) { 700 } else { 6000 }]).collect();
    let mut linked = Vec::new();
    for goal in [3, 40, 1, 600, 5, 0, 300, 2, 90] {
        while linked.len() != goal {
            if linked.len() > goal {
                let (child, _) = linked.remove(rng.usize(..linked.len()));
                world.remove::<Target>(child).unwrap();
            } else if let (child, parent) =
                (all[rng.usize(..all.len())], all[rng.usize(..all.len()) / 50 * 50])
                && !world.has::<Target>(child)
            {
                world.insert(child, Target(parent)).unwrap();
                linked.push((child, parent));
            }
            if rng.u8(..50) == 0 {
                copy.clone_from(&world);
                std::mem::swap(&mut copy, &mut world);
            }
        }
        copy.clone_from(&world);
        assert_eq!(copy.checksum(), world.checksum());
        linked.sort_by_key(|&(_, parent)| parent);
        let pairs = all
            .iter()
            .flat_map(|&parent| copy.children::<Target>(parent).map(move |child| (child, parent)));
        assert_eq!(pairs.collect::<Vec<_>>(), linked);
    }
}

#[test]
fn a_child_moves_to_any_place_from_either_end() {
    let mut world = World::new();
    let root = world.spawn(());
    let mut expected: Vec<_> = world.spawn_batch(vec![ChildOf(root); 7]).collect();
    for (from, to) in (0..7).flat_map(|from| (0..9).map(move |to| (from, to))) {
        let child = expected.remove(from);
        expected.insert(to.min(6), child);
        world.move_child::<ChildOf>(child, to).unwrap();
        let children = world.children::<ChildOf>(root);
        assert_eq!(children.clone().collect::<Vec<_>>(), expected);
        assert_eq!((children.len(), children.last()), (7, expected.last().copied()));
    }
}

#[test]
fn a_refused_group_hands_back_its_reclaimed_values() {
    struct Body(u32);
    define_world! { #[derive(Serialize, Deserialize)] struct Small { components { #[local(reclaim)] body: Body } } }
    let prefab = |number| Prefab::new().with(Body(number));
    let mut world = Small::bounded(1);
    assert_eq!(world.paste_prefabs(vec![prefab(1), prefab(2)], |_, _| Ok(())), Err(Error::Full));
    assert_eq!(world.paste_prefabs(vec![prefab(3)], |_, _| Err(Error::Full)), Err(Error::Full));
    let panics = || world.paste_prefabs::<Error>(vec![prefab(4)], |_, _| panic!());
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(panics)).is_err());
    let bodies: Vec<_> = world.reclaim::<Body>().map(|(entity, body)| (entity, body.0)).collect();
    assert_eq!(bodies, [1, 2, 3, 4].map(|number| (Entity::DANGLING, number)));
    assert_eq!(world.room(), 1);
}

#[test]
fn the_dangling_handle_prints_as_its_name() {
    assert_eq!(Error::Dead(Entity::DANGLING).to_string(), "entity DANGLING is not alive");
}
