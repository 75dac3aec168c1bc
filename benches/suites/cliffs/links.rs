//! Work on relations whose cost must not grow with a chain or a family, nor with the unlinked.

use bench_peers::{Case, Digest, Entry, Steps};
use benches::Row;
use ecs_core::prelude::*;

#[derive(Clone)]
struct Joint(Entity, u32);

define_world! { #[derive(Clone)] struct World { components { x: u32, #[relation(cascade)] joint: Joint } } }

/// How many entities a step works on, whatever the size of the world.
const STEP: usize = 100;

pub fn rows() -> [Row; 3] {
    let row = |id, title, case: fn(usize) -> Box<dyn Case>| {
        let entries = vec![
            Entry::new("100,000", move || case(100_000)),
            Entry::new("1,000", move || case(1000)),
        ];
        Row::new(id, title, entries).about("100,000").target(1.5)
    };
    let entries =
        vec![Entry::new("linked", || snapshot(true)), Entry::new("unlinked", || snapshot(false))];
    [
        row("rope", "Insert 100 joints again, in the middle of a rope of 100,000", rope),
        row(
            "last-child",
            "Move 100 of 100,000 children to the end, and find the `last`",
            last_child,
        ),
        Row::new("one-link", "`clone_from` of 100,000, of which the last is linked", entries)
            .about("linked")
            .target(1.5),
    ]
}

fn joints((world, entities): &mut (World, Vec<Entity>)) -> Digest {
    let mut digest = Digest::default();
    entities.iter().for_each(|&entity| digest.add(&world.get::<Joint>(entity).unwrap().1));
    digest
}

fn rope(count: usize) -> Box<dyn Case> {
    let mut world = World::new();
    let mut rope = vec![world.spawn(())];
    (0..count).for_each(|n| rope.push(world.spawn(Joint(rope[n], 0))));
    let bend = |(world, middle): &mut (World, Vec<Entity>)| {
        for &entity in &*middle {
            let &Joint(parent, angle) = world.get(entity).unwrap();
            world.insert(entity, Joint(parent, angle + 1)).unwrap();
        }
    };
    Steps::repeat((world, rope[count / 2..][..STEP].into()), bend, joints)
}

fn last_child(count: usize) -> Box<dyn Case> {
    let mut world = World::new();
    let root = world.spawn(());
    let first = world.spawn_batch((0..count as u32).map(|n| Joint(root, n))).take(STEP).collect();
    let raise = |(world, children): &mut (World, Vec<Entity>)| {
        for &child in &*children {
            let root = world.get::<Joint>(child).unwrap().0;
            world.move_child::<Joint>(child, world.children::<Joint>(root).count() - 1).unwrap();
            assert_eq!(world.children::<Joint>(root).last(), Some(child));
        }
    };
    Steps::repeat((world, first), raise, joints)
}

fn snapshot(is_linked: bool) -> Box<dyn Case> {
    let mut world = World::new();
    let all: Vec<_> = world.spawn_batch(0..100_000).collect();
    if is_linked {
        world.insert(all[99_999], Joint(all[0], 0)).unwrap();
    }
    Steps::repeat(
        (World::new(), world),
        |(copy, world)| copy.clone_from(world),
        |(copy, _)| {
            let mut digest = Digest::default();
            copy.query::<&u32>().for_each(|x| digest.add(x));
            digest
        },
    )
}
