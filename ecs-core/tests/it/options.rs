//! `Option` terms, whose test is made once for a block wherever its rows agree.

use crate::game::*;

/// Whole blocks and runs of each kind, then holes and strays at this rate in 100.
fn world(seed: u64, disorder: u8) -> World {
    let (mut world, mut rng) = (World::new(), fastrand::Rng::with_seed(seed));
    for _ in 0..scaled(12, 3) {
        let positions = (0..[20, 64, 128, 200][rng.usize(..4)]).map(|n| Position(n as f32));
        match rng.u8(..4) {
            0 => drop(world.spawn_batch(positions)),
            1 => drop(world.spawn_batch(positions.map(|it| (it, Sprite(it.0 as u32))))),
            2 => drop(world.spawn_batch(positions.map(|it| (it, Health(it.0 as i32))))),
            _ => drop(world.spawn_batch(positions.map(|it| (it, Health(1), Sprite(2), Player)))),
        }
    }
    for entity in all(&world) {
        match (rng.u8(..100) < disorder).then(|| rng.u8(..4)) {
            Some(0) => world.despawn(entity).unwrap(),
            Some(1) => world.insert(entity, Sprite(9)).unwrap(),
            Some(2) => _ = world.remove::<Player>(entity),
            Some(_) => _ = world.remove::<Health>(entity),
            None => {}
        }
    }
    world
}

#[test]
fn every_way_of_iterating_agrees_with_lookups() {
    type Terms<'w> =
        (Option<(&'w Health, Option<&'w Player>)>, Entity, &'w Position, (Option<&'w Sprite>,));
    for (seed, disorder) in (0..scaled(24, 2) as u64).zip([0, 1, 5, 60].into_iter().cycle()) {
        let world = world(seed, disorder);
        let look_up = |entity| {
            let health = world.get::<Health>(entity).map(|health| (health, world.get(entity)));
            (health, entity, world.get(entity).unwrap(), (world.get(entity),))
        };
        let expected: Vec<Terms> = all(&world).into_iter().map(look_up).collect();
        for stepped in [0, 1, 30, 64, 65, usize::MAX] {
            let mut query = world.query::<Terms>();
            let mut items = Vec::new();
            while items.len() < stepped
                && let Some(item) = query.next()
            {
                items.push(item);
            }
            query.for_each(|item| items.push(item));
            assert_eq!(items, expected, "seed {seed}, after {stepped}");
        }
    }
}

#[test]
fn an_optional_write_marks_just_those_that_have_it() {
    let mut world = world(1, 5);
    world.end_tick();
    world.query_mut::<(&Sprite, Option<&mut Health>)>().for_each(|_| {});
    let marked = world.query_filtered::<Entity, ChangedThisTick<Health>>();
    assert!(marked.eq(world.query_filtered::<Entity, (With<Sprite>, With<Health>)>()));
}
