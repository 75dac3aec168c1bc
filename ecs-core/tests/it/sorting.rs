//! `sorted_by_key`.

use crate::game::*;
use ecs_core::SortBuffer;
use std::cmp::Ordering;

fn world(count: usize, layers: u32) -> World {
    let (mut world, mut rng) = (World::new(), fastrand::Rng::with_seed(count as u64));
    for n in 0..count {
        let entity = world.spawn((Sprite(rng.u32(..layers)), Health(0)));
        if n % 3 == 0 {
            world.insert(entity, Player).unwrap();
        }
    }
    world
}

#[test]
fn it_agrees_with_a_stable_sort_whatever_the_buffer_held() {
    let mut buffer = SortBuffer::default();
    for (count, layers) in [(scaled(900, 90), 4), (0, 1), (1, 1), (70, 1), (200, 1_000)] {
        let world = world(count, layers);
        let mut started = world.query::<(Entity, &Sprite, Option<&Player>)>();
        started.next();
        let query = || started.clone();
        let mut expected: Vec<_> = query().collect();
        expected.sort_by_key(|(_, sprite, _)| sprite.0);
        assert_eq!(query().sorted_by_key(|(_, sprite, _)| &sprite.0).collect::<Vec<_>>(), expected);
        let reused = query().sorted_by_key_in(&mut buffer, |(_, sprite, _)| sprite.0);
        assert_eq!(reused.len(), expected.len());
        assert!(reused.rev().eq(expected.into_iter().rev()));
    }
}

#[test]
fn it_lends_each_item_mutably_once_even_if_the_order_lies() {
    #[derive(PartialEq, Eq, PartialOrd)]
    struct Liar(u32);
    #[allow(clippy::derive_ord_xor_partial_ord)]
    impl Ord for Liar {
        fn cmp(&self, other: &Self) -> Ordering {
            other.0.cmp(&self.0)
        }
    }
    let mut world = world(100, 9);
    world.end_tick();
    let sorted = world.query_mut::<(&mut Health, &Sprite)>().sorted_by_key(|(_, it)| Liar(it.0));
    sorted.collect::<Vec<_>>().into_iter().for_each(|(health, _)| health.0 += 1);
    let changed = world.query_filtered::<&Health, ChangedThisTick<Health>>();
    assert!(changed.eq([&Health(1); 100]));
}

#[test]
fn a_buffer_works_after_a_key_has_panicked() {
    let (world, mut buffer, mut left) = (world(50, 9), SortBuffer::default(), 20_u32);
    let failing = |_: &&Sprite| {
        left = left.checked_sub(1).expect("no key");
        left
    };
    panic_message(|| world.query::<&Sprite>().sorted_by_key_in(&mut buffer, failing).count());
    let sorted = world.query::<Entity>().sorted_by_key_in(&mut buffer, |_| 0);
    assert!(sorted.eq(all(&world)));
}
