//! A dead handle stays dead.

use crate::game::*;
use std::collections::HashSet;

/// The generation of a slot's last tenant.
const LAST: u32 = u32::MAX - 2;

#[track_caller]
fn assert_dead(world: &mut World, entity: Entity) {
    let before = world.clone();
    assert!(!world.contains(entity) && !world.has::<Sprite>(entity) && !world.has::<()>(entity));
    assert_eq!(world.get::<Sprite>(entity), None);
    assert_eq!(world.get_mut::<Health>(entity), None);
    assert_eq!(world.insert(entity, Sprite(9)), Err(Error::Dead(entity)));
    assert_eq!(world.remove::<Sprite>(entity), Err(Error::Dead(entity)));
    assert_eq!(world.despawn(entity), Err(Error::Dead(entity)));
    assert!(world.mask(entity).is_none() && world.entity_prefab(entity).is_none());
    assert_eq!(world.inspect(entity).count() + world.component_names(entity).count(), 0);
    world.run(|mut query: Query<Option<&mut Health>>, mut commands: Commands<World>| {
        assert!(!query.contains(entity) && query.get(entity).is_none());
        assert!(query.get_mut(entity).is_none());
        assert_eq!(query.get_disjoint_mut([entity]), Err(Error::Dead(entity)));
        commands.insert(entity, Velocity(1.0));
        commands.remove::<Sprite>(entity);
        commands.despawn(entity);
    });
    assert_eq!(world.diff(&before), None);
}

/// The world, loaded from a save in which the first `slots` have had all but their last tenant.
fn worn(mut world: World, slots: usize) -> World {
    world.spawn_batch((0..slots).map(|_| Sprite(0)));
    let mut save = serde_json::to_value(&world).unwrap();
    assert_eq!(save["generations"][0], serde_json::json!([1, slots]));
    save["generations"][0][0] = LAST.into();
    serde_json::from_str(&reordered(&save)).unwrap()
}

/// A `Value` sorts its keys, but a save starts with its version.
fn reordered(save: &serde_json::Value) -> String {
    let mut rest = save.as_object().unwrap().clone();
    let version = rest.remove("version").unwrap();
    format!("{{\"version\":{version},{}", &serde_json::to_string(&rest).unwrap()[1..])
}

#[test]
fn after_its_slot_is_reused() {
    let mut world = World::new();
    let old = world.spawn((Sprite(1), Health(1)));
    world.despawn(old).unwrap();
    assert_dead(&mut world, old);
    let new = world.spawn((Sprite(2), Health(2)));
    assert_eq!(new.slot(), old.slot());
    assert_dead(&mut world, old);
}

#[test]
fn after_despawn_all_and_in_copies() {
    let mut world = World::new();
    let old = world.spawn(Sprite(1));
    world.despawn_all();
    for mut world in [world.clone(), reloaded(&world), world] {
        assert_eq!(world.spawn(Sprite(2)).slot(), old.slot());
        assert_dead(&mut world, old);
    }
}

#[test]
fn if_it_never_lived() {
    let mut world = World::new();
    assert_dead(&mut world, Entity::DANGLING);
    world.spawn(Sprite(1));
    for bits in [1 << 32 | 1, 3 << 32, 1 << 32 | 64, 1 << 32 | 1 << 31, u64::MAX << 32] {
        assert_dead(&mut world, Entity::from_bits(bits).unwrap());
    }
}

#[test]
fn when_its_generation_runs_out_the_slot_retires() {
    let ends: [fn(&mut World, Entity); 3] = [
        |world, entity| world.despawn(entity).unwrap(),
        |world, _| world.despawn_all(),
        |world, entity| world.run(|mut commands: Commands<World>| commands.despawn(entity)),
    ];
    for end in ends {
        let mut world = worn(World::new(), 1);
        let last = all(&world)[0];
        assert_eq!(last.to_bits(), u64::from(LAST) << 32);
        end(&mut world, last);
        for mut world in [world.clone(), reloaded(&world), world] {
            for _ in 0..2 {
                assert_ne!(world.spawn(Sprite(1)).slot(), 0);
                assert!(world.spawn_batch((0..70).map(Sprite)).all(|entity| entity.slot() != 0));
                world.despawn_all();
            }
            assert_dead(&mut world, last);
            assert_dead(&mut world, Entity::from_bits(1 << 32).unwrap());
        }
    }
}

#[test]
fn a_bounded_world_still_holds_its_bound_after_slots_retire() {
    for (bound, retired) in [(1, 1), (64, 1), (64, 64), (130, 130)] {
        let mut world = worn(World::bounded(bound), retired);
        world.despawn_all();
        for mut world in [reloaded(&world), world] {
            assert!((0..bound).all(|_| world.spawn(Player).slot() >= retired));
            assert!(world.try_spawn(Player).is_err());
            assert_eq!(reloaded(&world).len(), bound);
        }
    }
}

#[test]
fn a_restore_rewinds_handles() {
    let mut world = World::new();
    let early = world.spawn(Sprite(1));
    let snapshot = world.clone();
    let late = world.spawn(Sprite(2));
    world.despawn(early).unwrap();

    world.clone_from(&snapshot);
    assert_eq!(world.get::<Sprite>(early), Some(&Sprite(1)));
    assert_dead(&mut world, late);
    assert_eq!(world.spawn(Sprite(3)), late);
}

#[test]
fn a_handle_is_a_small_ordered_value() {
    assert_eq!((size_of::<Entity>(), size_of::<Option<Entity>>()), (8, 8));
    let mut world = World::new();
    let (a, b) = (world.spawn(()), world.spawn(()));
    world.despawn(a).unwrap();
    let c = world.spawn(());
    assert!(a < c && c < b);
    assert_eq!(HashSet::from([a, b, c, a]).len(), 3);
    for entity in [a, b, c, Entity::DANGLING] {
        assert_eq!(Entity::from_bits(entity.to_bits()), Some(entity));
    }
    assert_eq!((Entity::from_bits(0), Entity::from_bits(2 << 32)), (None, None));
    assert_eq!(format!("{b} {c:?}"), "1v0 0v1");
}
