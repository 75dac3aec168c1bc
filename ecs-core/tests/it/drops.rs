//! Values drop once, on time.

use ecs_core::prelude::*;
use std::rc::Rc;

/// Each value holds a clone of one `Rc`, whose count says how many exist.
type Held = Rc<()>;

#[derive(Clone)]
struct Needy(#[expect(dead_code)] Held);

define_world! {
    #[derive(Clone)]
    struct World {
        components { held: Held, #[requires(base)] needy: Needy, base: u8 }
        resources { kept: Option<Held> }
        events { sent: Held }
    }
}

fn existing(token: &Held) -> usize {
    Rc::strong_count(token) - 1
}

#[test]
fn at_overwrite_remove_and_despawn() {
    let (mut world, old, new) = (World::new(), Held::default(), Held::default());
    let [a, b, _] = [(); 3].map(|()| world.spawn(old.clone()));
    world.insert(a, new.clone()).unwrap();
    assert_eq!((existing(&old), existing(&new)), (2, 1));

    let removed = world.remove::<Held>(a).unwrap();
    assert_eq!(existing(&new), 1);
    drop(removed);
    world.despawn(a).unwrap();
    assert_eq!((existing(&old), existing(&new)), (2, 0));

    world.despawn(b).unwrap();
    assert_eq!(existing(&old), 1);
    world.despawn_all();
    assert_eq!(existing(&old), 0);
}

#[test]
fn not_when_a_column_grows_but_with_the_world() {
    let (mut world, token) = (World::new(), Held::default());
    *world.resource_mut() = Some(token.clone());
    world.send(token.clone());
    for count in 1..=200 {
        world.spawn(token.clone());
        assert_eq!(existing(&token), count + 2);
    }
    drop(world);
    assert_eq!(existing(&token), 0);
}

#[test]
fn when_an_operation_is_refused() {
    let (mut world, token) = (World::bounded(1), Held::default());
    let entity = world.spawn(());
    assert!(world.insert(entity, Needy(token.clone())).is_err());
    assert!(world.insert(Entity::DANGLING, token.clone()).is_err());
    assert!(world.spawn_prefab(Prefab::new().with(token.clone())).is_err());
    world.run(|mut commands: Commands<World>| commands.insert(Entity::DANGLING, token.clone()));
    assert_eq!(existing(&token), 0);
}

#[test]
fn when_a_restore_replaces_them() {
    let (mut world, old, new) = (World::new(), Held::default(), Held::default());
    world.spawn_batch((0..3).map(|_| old.clone()));
    let snapshot = world.clone();
    world.despawn_all();
    world.spawn_batch((0..100).map(|_| new.clone()));
    world.clone_from(&snapshot);
    assert_eq!((existing(&old), existing(&new)), (6, 0));
}

#[test]
fn when_an_event_expires() {
    let (mut world, token) = (World::new(), Held::default());
    for _ in 0..10 {
        world.send(token.clone());
        world.end_tick();
        assert_eq!(existing(&token), 1);
    }
    world.end_tick();
    assert_eq!(existing(&token), 0);
}
