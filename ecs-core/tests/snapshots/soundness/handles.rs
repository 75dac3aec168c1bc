//! Handles that the world never gave, and slots that run out of generations.

use super::scene::*;
use crate::formats::{Format, edited};
use ecs_core::Error;
use ecs_core::prelude::*;

const LAST_LIVE_GENERATION: u32 = u32::MAX - 2;

fn forged(slot: u32, generation: u32) -> Option<Entity> {
    Entity::from_bits(u64::from(generation) << 32 | u64::from(slot))
}

fn assert_dead(lab: &mut Lab, entity: Entity) {
    let before = lab.checksum();
    assert!(!lab.contains(entity) && !lab.has::<()>(entity) && lab.mask(entity).is_none());
    assert!(lab.get::<Body>(entity).is_none() && lab.get_mut::<Limb>(entity).is_none());
    assert!(lab.entity_prefab(entity).is_none() && lab.inspect(entity).next().is_none());
    assert_eq!(lab.insert(entity, whole()), Err(Error::Dead(entity)));
    assert_eq!(lab.remove::<Limb>(entity).err(), Some(Error::Dead(entity)));
    assert_eq!(lab.despawn(entity), Err(Error::Dead(entity)));
    lab.run(|mut all: Query<Option<&mut Limb>>, mut commands: Commands<Lab>| {
        assert!(all.get(entity).is_none() && all.get_mut(entity).is_none());
        assert_eq!(all.get_disjoint_mut([entity]).err(), Some(Error::Dead(entity)));
        commands.insert(entity, whole());
        commands.remove::<Body>(entity);
        commands.despawn(entity);
    });
    assert_eq!(lab.checksum(), before);
}

#[test]
fn a_forged_handle_is_dead_unless_it_equals_a_live_one() {
    let mut lab = lab();
    let live: Vec<_> = lab.query::<Entity>().collect();
    for slot in [0, 1, 63, 64, 127, 128, 1 << 31, u32::MAX] {
        for generation in [0, 2, u32::MAX - 1] {
            assert_eq!(forged(slot, generation), None);
        }
        for entity in [1, 3, u32::MAX].map(|generation| forged(slot, generation).unwrap()) {
            if !live.contains(&entity) {
                assert_dead(&mut lab, entity);
            }
        }
    }
    assert_whole(lab);
}

#[test]
fn a_handle_from_another_world_names_a_local_entity_or_none() {
    define_world! { struct Other { components { byte: u8 } } }
    let foreign: Vec<_> = Other::new().spawn_batch(0..200).collect();
    let mut lab = lab();
    assert_eq!(foreign[0], first(&lab));
    lab.despawn(foreign[0]).unwrap();
    for index in [0, 1, 65, 199] {
        assert_dead(&mut lab, foreign[index]);
    }
    assert_whole(lab);
}

#[test]
fn a_handle_guessed_before_its_spawn_applies_is_dead_until_then() {
    let mut lab = lab();
    let guess = lab.clone().spawn(whole());
    lab.run(|bodies: Query<&Body>, mut commands: Commands<Lab>| {
        commands.insert(guess, whole());
        commands.despawn(guess);
        assert_eq!(commands.spawn(whole()), guess);
        assert!(bodies.get(guess).is_none());
    });
    assert!(lab.has::<Whole>(guess));
    assert_whole(lab);
}

/// A world in which each slot of the first block has one tenant left.
fn worn_out() -> Lab {
    let mut lab = Lab::bounded(BOUND);
    lab.spawn(());
    lab.despawn_all();
    let wear = |save: &mut serde_json::Value| {
        save["generations"].as_array_mut().unwrap()[..64].fill((LAST_LIVE_GENERATION - 1).into());
    };
    edited(&lab, wear).unwrap()
}

#[test]
fn a_slot_retires_after_its_last_generation_however_that_ends() {
    let endings: [fn(&mut Lab) -> Entity; 4] = [
        |lab| {
            let last = lab.spawn(());
            assert_eq!(lab.despawn_batch([last, last]), 1);
            last
        },
        |lab| {
            let last = lab.spawn(whole());
            lab.despawn(last).map(|()| last).unwrap()
        },
        |lab| {
            let last = lab.stamp_many::<Whole>(64, |_, _| {}).next().unwrap();
            lab.despawn_all();
            last
        },
        |lab| {
            let mut last = Entity::DANGLING;
            let system = |mut commands: Commands<Lab>| {
                last = commands.spawn(whole());
                super::probe::user_code();
            };
            super::probe::panic_after(0, || lab.run(system));
            last
        },
    ];
    for ending in endings {
        let mut lab = worn_out();
        let last = ending(&mut lab);
        assert_eq!(Some(last), forged(0, LAST_LIVE_GENERATION));

        let futures = [Format::Postcard.reopen(&lab), lab.clone()].map(|mut copy: Lab| {
            let handles: Vec<_> = copy.stamp_many::<Whole>(BOUND, |_, _| {}).collect();
            assert_dead(&mut copy, last);
            handles
        });
        assert_eq!(futures[0], futures[1]);
        assert!(futures[0].iter().all(|entity| entity.slot() != 0));
        for generation in [1, LAST_LIVE_GENERATION, u32::MAX] {
            assert_dead(&mut lab, forged(0, generation).unwrap());
        }
        assert_whole(lab);
    }
}
