//! Bundles, archetypes, templates and requirements.

use crate::game::*;

#[test]
fn a_child_archetype_adds_and_overrides() {
    let mut world = World::new();
    let (good, bad) = (world.spawn_good(), world.spawn_bad());
    assert!(world.component_names(good).eq(["position", "velocity", "sprite"]));
    assert!(world.component_names(bad).eq(["position", "velocity", "health", "enemy"]));
    assert!(world.query::<&Velocity>().eq([&Velocity(1.0), &Velocity(2.0)]));
}

#[test]
fn an_edited_template_changes_only_later_stamps_of_its_archetype() {
    let mut world = World::new();
    let early = world.spawn_good();
    world.template_mut::<Good>().velocity.0 = 5.0;
    let mut late = vec![world.spawn_good(), world.try_stamp::<Good>().unwrap()];
    late.extend(world.stamp_many::<Good>(2, |_, _| {}));
    late.push(world.run(|mut commands: Commands<World>| commands.stamp::<Good>()));

    assert_eq!(world.get::<Velocity>(early), Some(&Velocity(1.0)));
    assert!(late.iter().all(|&entity| world.get::<Velocity>(entity) == Some(&Velocity(5.0))));
    assert_eq!((Good::declared().velocity.0, world.template::<Bad>().velocity.0), (1.0, 2.0));
    world.reset_templates();
    assert_eq!(world.template::<Good>().velocity.0, 1.0);
}

#[test]
fn templates_are_part_of_clones_saves_and_checksums() {
    let mut world = World::new();
    world.template_mut::<Good>().sprite.0 = 7;
    assert_ne!(world.checksum(), World::new().checksum());
    for copy in [world.clone(), reloaded(&world)] {
        assert_eq!(copy.template::<Good>().sprite.0, 7);
    }
}

#[test]
fn editing_a_stamp_leaves_the_template_alone() {
    let mut world = World::new();
    world.stamp_with::<Good>(|good| good.sprite.0 += 1);
    world.stamp_many::<Good>(2, |index, good| good.sprite.0 += index as u32);
    assert!(world.query::<&Sprite>().map(|sprite| sprite.0).eq([14, 13, 14]));
    assert_eq!(world.template::<Good>().sprite.0, 13);
}

#[test]
fn an_entity_has_no_type() {
    let mut world = World::new();
    let entity = world.spawn((Sprite(1), (Velocity(2.0), Position(3.0))));
    assert!(world.has::<Good>(entity) && !world.has::<Bad>(entity));
    let good = world.remove::<Good>(entity).unwrap().unwrap();
    assert_eq!((good.sprite.0, good.velocity.0, good.position.0), (1, 2.0, 3.0));
    assert!(world.contains(entity) && world.mask(entity) == Some(Mask::EMPTY));
}

#[test]
fn batches_spawn_at_once_whatever_their_size_hint_says() {
    struct Boastful(std::ops::Range<u32>);

    impl Iterator for Boastful {
        type Item = Sprite;

        fn next(&mut self) -> Option<Sprite> {
            self.0.next().map(Sprite)
        }

        fn size_hint(&self) -> (usize, Option<usize>) {
            (usize::MAX, Some(0))
        }
    }

    let mut world = World::new();
    world.spawn_batch(Boastful(0..70));
    world.spawn_batch((70..200).map(Sprite).filter(|_| true));
    assert_eq!(world.spawn_batch(None::<Sprite>).len(), 0);
    assert!(world.query::<&Sprite>().map(|sprite| sprite.0).eq(0..200));
}

#[test]
fn batch_handles_agree_however_they_are_consumed() {
    let mut world = World::new();
    let first: Vec<_> = world.spawn_batch((0..70).map(Sprite)).collect();
    first.iter().step_by(3).for_each(|&entity| world.despawn(entity).unwrap());
    let mut spawned = world.spawn_batch((0..200).map(Sprite));
    let stepped: Vec<_> = (0..30).map(|_| spawned.next().unwrap()).collect();
    let mut folded = Vec::new();
    assert_eq!(spawned.len(), 170);
    spawned.for_each(|entity| folded.push(entity));
    let sprites = stepped.iter().chain(&folded).map(|&e| world.get::<Sprite>(e).unwrap().0);
    assert!(sprites.eq(0..200));
}

#[test]
fn despawn_all_keeps_resources_and_templates() {
    let mut world = World::new();
    world.stamp_many::<Bad>(100, |_, _| {});
    (world.resource_mut::<Score>().0, world.template_mut::<Good>().sprite.0) = (4, 5);
    world.despawn_all();
    assert!(world.is_empty() && all(&world).is_empty());
    assert_eq!(world.query::<&Position>().count(), 0);
    assert_eq!((world.resource::<Score>().0, world.template::<Good>().sprite.0), (4, 5));
}

#[test]
fn removing_a_bundle_takes_all_of_it_or_nothing() {
    let mut world = World::new();
    let entity = world.spawn((Sprite(1), Player));
    assert_eq!(world.remove::<(Sprite, Enemy)>(entity), Ok(None));
    assert_eq!(world.remove::<(Player, Sprite)>(entity), Ok(Some((Player, Sprite(1)))));
}

#[test]
fn an_insert_that_breaks_a_requirement_changes_nothing() {
    let mut world = World::new();
    let entity = world.spawn(Health(1));
    world.end_tick();
    let before = world.clone();
    let error = world.insert(entity, (Health(2), Sprite(2), Velocity(2.0))).unwrap_err();
    assert_eq!(error, NEEDS_POSITION);
    assert!(error.to_string().starts_with("`velocity` requires `position`"));
    assert_eq!(world.diff(&before), None);
    assert_eq!(world.insert(entity, (Velocity(2.0), Position(0.0))), Ok(()));
}

#[test]
fn a_remove_that_breaks_a_requirement_changes_nothing() {
    let mut world = World::new();
    let entity = world.spawn_bad();
    let before = world.clone();
    assert_eq!(world.remove::<(Health, Position)>(entity), Err(NEEDS_POSITION));
    assert_eq!(world.diff(&before), None);
    assert!(matches!(world.remove::<(Position, Velocity)>(entity), Ok(Some(_))));
}

#[test]
fn requirements_may_chain_and_be_mutual() {
    define_world! {
        struct Chain {
            components { #[requires(b)] a: u8, #[requires(a)] b: u16, #[requires(b)] c: u32 }
        }
    }
    let refused = |component, requires| Some(Error::Requirement { component, requires });
    let mut world = Chain::new();
    let entity = world.spawn(());
    assert_eq!(world.insert(entity, (1_u32, 1_u16)).err(), refused("b", "a"));
    world.insert(entity, (1_u32, 1_u16, 1_u8)).unwrap();
    assert_eq!(world.remove::<(u8, u16)>(entity).err(), refused("c", "b"));
    assert_eq!(world.remove::<(u32, u16)>(entity).err(), refused("a", "b"));
    assert_eq!(world.remove::<(u8, u16, u32)>(entity), Ok(Some((1, 1, 1))));
}
