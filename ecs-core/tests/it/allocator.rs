//! Which slot an entity gets, the order that follows from it, and bounded worlds.

use crate::game::*;
use crate::model::slots::Slots;

#[derive(Clone)]
struct Flag<const BIT: u32>;

define_world! {
    #[derive(Clone)]
    struct Flags {
        components {
            f0: Flag<0>, f1: Flag<1>, f2: Flag<2>, f3: Flag<3>, f4: Flag<4>,
            f5: Flag<5>, f6: Flag<6>, f7: Flag<7>, f8: Flag<8>, f9: Flag<9>,
        }
    }
}

/// Spawns an entity with the flags of a 10-bit number.
fn spawn_kind(world: &mut Flags, kind: u32) -> Entity {
    let mut prefab = Prefab::new();
    macro_rules! flags {
        ($($bit:literal)*) => {$(
            if kind >> $bit & 1 == 1 {
                prefab.insert(Flag::<$bit>);
            }
        )*};
    }
    flags!(0 1 2 3 4 5 6 7 8 9);
    world.spawn_prefab(prefab).unwrap()
}

#[test]
fn first_the_lowest_free_slot_of_the_lowest_open_block_with_the_key() {
    let mut world = World::new();
    let player = world.spawn(Player);
    let sprites: Vec<_> = world.spawn_batch((0..192).map(Sprite)).collect();
    for entity in [sprites[70], sprites[9], sprites[130], sprites[5], player] {
        world.despawn(entity).unwrap();
    }
    assert_eq!([(); 5].map(|()| world.spawn(Sprite(0)).slot()), [69, 73, 134, 194, 0]);
}

#[test]
fn second_the_lowest_empty_block_and_third_a_new_one() {
    let mut world = World::new();
    let firsts = [world.spawn(Sprite(0)), world.spawn(Player), world.spawn(Enemy), world.spawn(())];
    assert_eq!(firsts.map(Entity::slot), [0, 64, 128, 192]);
    world.despawn(firsts[1]).unwrap();
    world.despawn(firsts[2]).unwrap();
    let later = [world.spawn(Enemy), world.spawn_good(), world.spawn(Player), world.spawn(Enemy)];
    assert_eq!(later.map(Entity::slot), [64, 128, 256, 65]);
}

#[test]
fn last_any_open_block_once_slots_reach_twice_the_entities_plus_4096() {
    let mut world = Flags::new();
    let slots: Vec<_> = (0..98).map(|kind| spawn_kind(&mut world, kind).slot()).collect();
    assert!(slots[..67].iter().copied().eq((0..67).map(|block| block * 64)));
    // 67 blocks are 4,288 slots, which is twice 96 plus 4,096.
    assert!(slots[67..97].iter().copied().eq(1..31));
    assert_eq!(slots[97], 67 * 64);
}

#[test]
fn the_key_is_the_mask_at_spawn_in_any_spelling_and_an_entity_never_moves() {
    let mut world = World::new();
    let first = world.spawn_good();
    world.remove::<Sprite>(first).unwrap();
    world.insert(first, Player).unwrap();
    let later = [
        world.spawn((Sprite(0), Velocity(0.0), Position(0.0))),
        world.spawn_prefab(world.template_prefab("Good").unwrap()).unwrap(),
        world.run(|mut commands: Commands<World>| commands.stamp::<Good>()),
        world.spawn_prefab(world.entity_prefab(first).unwrap()).unwrap(),
    ];
    assert_eq!(later.map(Entity::slot), [1, 2, 3, 64]);
    assert_eq!(all(&world)[0], first);
}

#[test]
fn a_thousand_masks_follow_the_rules_and_never_take_twice_the_peak_plus_4160_slots() {
    for (seed, kinds) in [(1, 1000), (2, 1000), (3, 150)] {
        let (mut world, mut rules) = (Flags::new(), Slots::new(None));
        let (mut random, mut live, mut peak) = (fastrand::Rng::with_seed(seed), Vec::new(), 0);
        for target in [1000, 20, 4000, 300, 6000, 0, 1500].map(|size| scaled(size, size / 50)) {
            while live.len() > target {
                let entity = live.swap_remove(random.usize(..live.len()));
                world.despawn(entity).unwrap();
                rules.release(entity);
            }
            world = world.clone();
            while live.len() < target {
                let kind = if seed == 1 { live.len() as u32 % kinds } else { random.u32(..kinds) };
                let entity = spawn_kind(&mut world, kind);
                assert_eq!(entity, rules.take(kind));
                live.push(entity);
                peak = live.len().max(peak);
                assert!((entity.slot() + 1).next_multiple_of(64) <= 2 * peak + 4160);
            }
        }
    }
}

#[test]
fn queries_go_by_slot_and_not_by_age() {
    let mut world = World::new();
    let a = world.spawn(Sprite(0));
    let b = world.spawn((Sprite(1), Player));
    let c = world.spawn(Sprite(2));
    assert_eq!(all(&world), [a, c, b]);
    assert!(world.query::<&Sprite>().map(|sprite| sprite.0).eq([0, 2, 1]));
}

#[test]
fn the_same_calls_give_the_same_handles_everywhere_and_in_copies() {
    fn play(world: &mut World) -> String {
        for round in 0..2 {
            let doomed = world.spawn_good();
            world.spawn_batch([Sprite(round), Sprite(round)]);
            world.spawn_bad();
            world.despawn(doomed).unwrap();
        }
        format!("{:?}", all(world))
    }

    let mut world = World::new();
    assert_eq!(play(&mut world), "[64v0, 65v0, 66v0, 67v0, 128v0, 129v0]");
    assert_eq!(play(&mut World::with_capacity(500)), play(&mut World::default()));
    world.spawn(Player);
    let mut restored = World::bounded(3);
    restored.clone_from(&world);
    let futures = [world.clone(), reloaded(&world), restored].map(|mut copy| play(&mut copy));
    assert_eq!(futures, [(); 3].map(|()| play(&mut world.clone())));
    assert_eq!(futures[0], play(&mut world));
}

#[test]
fn a_bounded_world_holds_exactly_its_bound_of_any_mix() {
    for bound in [0, 1, 63, 64, 65, scaled(1000, 2), scaled(5000, 3)] {
        let mut world = Flags::bounded(bound);
        for (kinds, step) in [(1000, 3), (1, 2), (7, 1)] {
            while world.len() < bound {
                let kind = world.len() as u32 % kinds;
                assert!(spawn_kind(&mut world, kind).slot() < bound.next_multiple_of(64));
            }
            assert!(world.room() == 0 && world.try_spawn(()).is_err());
            assert_eq!(all(&world).len(), bound);
            all(&world).into_iter().step_by(step).for_each(|e| world.despawn(e).unwrap());
        }
    }
}

#[test]
fn a_full_world_hands_the_bundle_back() {
    let mut world = World::bounded(1);
    world.spawn(Player);
    world.template_mut::<Good>().sprite.0 = 5;
    for mut world in [world.clone(), reloaded(&world), world] {
        assert_eq!(world.try_spawn((Sprite(1), Enemy)), Err(Full((Sprite(1), Enemy))));
        assert_eq!(world.try_stamp::<Good>().unwrap_err().0.sprite, Sprite(5));
        assert_eq!(world.spawn_prefab(Prefab::new()), Err(Error::Full));
    }
}

#[test]
fn spawning_into_a_full_world_panics_and_names_the_alternative() {
    let spawns: [fn(&mut World); 5] = [
        |world| _ = world.spawn(Player),
        |world| _ = world.spawn_good(),
        |world| _ = world.spawn_batch([Player]),
        |world| _ = world.stamp_many::<Good>(1, |_, _| {}),
        |world| _ = world.run(|mut commands: Commands<World>| commands.spawn(Player)),
    ];
    let mut world = World::bounded(1);
    let only = world.spawn(Player);
    for spawn in spawns {
        let message = panic_message(|| spawn(&mut world));
        assert!(message.contains("the world is full") && message.contains("try_spawn"));
        assert_eq!((world.len(), all(&world)), (1, vec![only]));
    }
}

#[test]
fn a_batch_that_overflows_panics_with_the_world_in_order() {
    let mut world = World::bounded(70);
    panic_message(|| _ = world.stamp_many::<Good>(71, |_, _| {}));
    assert!(world.is_empty());
    panic_message(|| _ = world.spawn_batch((0..100).map(Sprite)));
    assert!(world.query::<&Sprite>().map(|sprite| sprite.0).eq(0..70));
    assert_eq!(world.len(), 70);
}

#[test]
fn capacity_is_no_limit() {
    let mut world = World::with_capacity(1);
    assert_eq!(world.stamp_many::<Good>(200, |_, _| {}).len(), 200);
}
