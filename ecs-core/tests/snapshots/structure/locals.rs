//! `#[local]` and `#[local(reclaim)]` components.

super::on_both_worlds! {
    use crate::formats::Format;
    use ecs_core::Reclaimed;
    use std::rc::Rc;

    fn freed(world: &mut World) -> Vec<(Entity, u32)> {
        world.reclaim::<Body>().map(|(entity, body)| (entity, body.0)).collect()
    }

    #[test]
    fn a_local_value_has_no_part_in_the_state() {
        let (mut with, mut without, sound) = (World::new(), World::new(), Rc::new(()));
        let handles = [with.spawn(Place(0)), with.spawn((Place(1), Body(1), Voice(sound.clone())))];
        assert_eq!([without.spawn(Place(0)), without.spawn(Place(1))], handles);
        shuffle(&mut with);
        shuffle(&mut without);
        assert_eq!(Format::Json.save(&with), Format::Json.save(&without));
        assert_eq!(with.clone().mask(handles[1]), Some(Mask::of::<Place>()));
        assert_eq!(with.entity_prefab(handles[1]).unwrap().mask(), Mask::of::<Place>());
        with.despawn(handles[1]).unwrap();
        assert_eq!(Rc::strong_count(&sound), 1);
    }

    #[test]
    fn losing_what_it_requires_evicts_it_and_what_requires_that() {
        let mut world = World::new();
        let entity = world.spawn((Place(0), Body(1), Joint(2)));
        assert_eq!(world.remove::<Place>(entity), Ok(Some(Place(0))));
        assert_eq!(world.mask(entity), Some(Mask::EMPTY));
        assert_eq!(freed(&mut world), [(entity, 1)]);
        assert!(world.reclaim::<Joint>().eq([(entity, Joint(2))]));
    }

    #[test]
    fn each_value_that_the_world_would_drop_waits_in_order() {
        let mut world = World::bounded(20);
        let (gone, bare, parent) = (dead(&mut world), world.spawn(()), world.spawn(()));
        let all = [0, 1, 2, 3, 4, 5].map(|body| world.spawn((Place(0), Body(body))));
        world.insert(all[0], Body(10)).unwrap();
        world.despawn(all[1]).unwrap();
        world.despawn_batch([all[2]]);
        world.insert(all[3], ChildOf(parent)).unwrap();
        world.despawn(parent).unwrap();
        world.insert(gone, Body(11)).unwrap_err();
        world.insert(bare, Body(12)).unwrap_err();
        world.insert(all[0], (Body(13), ChildOf(gone))).unwrap_err();
        world.spawn_prefab(Prefab::new().with(Body(14))).unwrap_err();
        let orphan = world.spawn((Place(0), Body(15), ChildOf(gone)));
        world.run(|mut commands: Commands<World>| {
            commands.remove::<Body>(all[4]);
            commands.insert(gone, Body(16));
        });
        assert_eq!(world.remove::<Body>(all[5]), Ok(Some(Body(5))));
        shuffle(&mut world);
        world.despawn_all();
        (0..3).for_each(|_| world.end_tick());

        assert_eq!(world.run(|mut bodies: Reclaimed<Body>| bodies.next()), Some((all[0], Body(0))));
        let expected = [
            (all[1], 1), (all[2], 2), (all[3], 3), (gone, 11), (bare, 12), (all[0], 13),
            (Entity::DANGLING, 14), (orphan, 15), (all[4], 4), (gone, 16), (all[0], 10),
        ];
        assert_eq!(freed(&mut world), expected);
        assert_eq!(freed(&mut world), []);
    }

    #[test]
    fn the_values_of_commands_that_a_panic_cancels_wait_too() {
        let mut world = World::new();
        let (bare, mut spawned) = (world.spawn(()), Vec::new());
        panic_message(|| {
            world.run(|mut commands: Commands<World>| {
                commands.insert(bare, Body(1));
                commands.insert(bare, (Place(0), Body(2)));
                spawned.push(commands.spawn((Place(0), Body(3))));
                spawned.extend(commands.spawn_prefab(Prefab::new().with((Place(0), Body(4)))));
            })
        });
        assert_eq!(freed(&mut world), [(bare, 1), (bare, 2), (spawned[0], 3), (spawned[1], 4)]);
        assert_eq!(world.len(), 1);
    }

    #[test]
    fn a_restore_keeps_a_value_only_on_the_very_same_spawn() {
        let mut world = World::new();
        let (hole, kept, bare) = (world.spawn(Health(0)), world.spawn((Place(0), Body(1))), world.spawn(()));
        let before = world.clone();
        let mut branch = world.clone();
        let twin = branch.spawn(Place(1));
        assert_eq!(world.spawn((Place(1), Body(2))), twin);
        assert_eq!(world.checksum(), branch.checksum());
        world.insert(bare, (Place(2), Body(3), Joint(4))).unwrap();
        world.despawn(hole).unwrap();
        shuffle(&mut world);

        world.clone_from(&branch);
        let mut gone = freed(&mut world);
        gone.sort_by_key(|&(_, body)| body);
        assert_eq!(gone, [(twin, 2), (bare, 3)]);
        assert_eq!(world.reclaim::<Joint>().count(), 1);
        assert!(world.query::<(Entity, &Body)>().eq([(kept, &Body(1))]));
        assert_eq!([kept, twin].map(|entity| world.has::<Body>(entity)), [true, false]);

        world.clone_from(&before);
        assert_eq!(world.spawn((Place(1), Body(5))), twin);
        world.clone_from(&branch);
        assert_eq!(freed(&mut world), [(twin, 5)]);

        world.clone_from(&Format::Postcard.reopen(&world));
        assert_eq!((freed(&mut world), world.has::<Body>(kept)), (vec![(kept, 1)], false));
    }

    #[test]
    fn a_snapshot_takes_none_and_a_batch_keeps_its_own() {
        let mut world = World::new();
        world.spawn_batch((0..150).map(|body| (Place(0), Body(body))));
        let mut snapshot = World::new();
        snapshot.clone_from(&world);
        assert_eq!(snapshot.query::<&Body>().count(), 0);
        world.clone_from(&snapshot);
        assert!(world.query::<&Body>().map(|body| body.0).eq(0..150));
        assert_eq!(freed(&mut world), []);
    }
}
