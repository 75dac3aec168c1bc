//! What a relation promises about its target, and the order of children.

super::on_both_worlds! {
    use ecs_core::{Error, Related, Tree};

    fn deaths(world: &World) -> Vec<Entity> {
        world.removed::<Health>().this_tick().to_vec()
    }

    #[test]
    fn a_cascade_goes_children_first_and_by_the_relations_names() {
        let mut world = World::new();
        let root = world.spawn(Health(0));
        let owned = world.spawn((Health(0), OwnedBy(root)));
        let [first, second] = [(); 2].map(|()| world.spawn((Health(0), ChildOf(root))));
        let shared = world.spawn((Health(0), ChildOf(first), OwnedBy(second), Pooled));
        let hunter = world.spawn((Health(0), Target(shared)));
        shuffle(&mut world);
        world.despawn(root).unwrap();
        assert_eq!(deaths(&world), [shared, first, second, owned, root]);
        assert_eq!((world.len(), world.get::<Target>(hunter)), (1, None));
        assert_eq!(world.removed::<Target>().this_tick(), [hunter]);
    }

    #[test]
    fn a_cycle_across_two_relations_ends_each_entity_once() {
        let mut world = World::new();
        let a = world.spawn(Health(0));
        let b = world.spawn((Health(0), ChildOf(a)));
        world.insert(a, (OwnedBy(b), Target(a))).unwrap();
        world.despawn(a).unwrap();
        assert_eq!((deaths(&world), world.len()), (vec![b, a], 0));
    }

    #[test]
    fn every_kind_of_despawn_updates_the_lists_and_a_reused_slot_starts_clean() {
        let ways: [fn(&mut World, Entity); 3] = [
            |world, entity| world.despawn(entity).unwrap(),
            |world, entity| assert_eq!(world.despawn_batch([entity, entity]), 1),
            |world, entity| world.run(|mut commands: Commands<World>| commands.despawn(entity)),
        ];
        for despawn in ways {
            let mut world = World::new();
            let root = world.spawn(Place(0));
            let [a, b, c] = [(); 3].map(|()| world.spawn(ChildOf(root)));
            despawn(&mut world, b);
            assert_eq!(list(world.children::<ChildOf>(root).rev()), [c, a]);
            despawn(&mut world, root);
            assert!(world.is_empty());
            let heir = world.spawn(Place(0));
            assert_eq!(heir.slot(), root.slot());
            let child = world.spawn(ChildOf(heir));
            assert_eq!(list(world.children::<ChildOf>(heir)), [child]);
            assert_eq!(world.children::<ChildOf>(root).count(), 0);
            assert_eq!(world.descendants::<ChildOf>(root).count(), 0);
            assert_eq!(world.ancestors::<ChildOf>(a).count(), 0);

            world.despawn_all();
            let last = world.spawn(Place(0));
            assert_eq!(world.children::<ChildOf>(last).count(), 0);
        }
    }

    #[test]
    fn a_refused_insert_changes_nothing() {
        let mut world = World::new();
        let root = world.spawn(());
        let child = world.spawn(ChildOf(root));
        let leaf = world.spawn(ChildOf(child));
        let (gone, entity, relation) = (dead(&mut world), child, "child_of");
        let before = world.checksum();
        for (target, error) in [
            (gone, Error::DeadTarget { entity, relation, target: gone }),
            (leaf, Error::Cycle { entity, relation, target: leaf }),
            (child, Error::Cycle { entity, relation, target: child }),
            (Entity::DANGLING, Error::UnsetTarget { entity, relation }),
        ] {
            assert_eq!(world.insert(child, (Health(1), Target(root), ChildOf(target))), Err(error));
            assert_eq!(world.checksum(), before);
        }
        assert!(matches!(world.insert(child, Target(gone)), Err(Error::DeadTarget { .. })));
        assert_eq!(list(world.ancestors::<ChildOf>(leaf)), [child, root]);

        let message = panic_message(|| {
            world.run(|mut commands: Commands<World>| commands.insert(root, ChildOf(leaf)))
        });
        assert!(message.ends_with(&format!("`child_of` from entity {root} to {leaf} closes a cycle")));
        assert_eq!(world.checksum(), before);
    }

    #[test]
    fn a_plain_relation_may_cycle() {
        let mut world = World::new();
        let a = world.spawn(());
        let b = world.spawn(Target(a));
        world.insert(a, Target(b)).unwrap();
        world.despawn(b).unwrap();
        assert_eq!((world.contains(a), world.has::<Target>(a)), (true, false));
    }

    #[test]
    fn a_spawn_or_a_command_takes_a_dead_target_to_have_died_just_afterwards() {
        let mut world = World::new();
        let (gone, parent) = (dead(&mut world), world.spawn(()));
        let orphan = world.spawn((Health(0), ChildOf(gone)));
        let hunters = [gone, Entity::DANGLING].map(|target| world.spawn((Place(0), Target(target))));
        let batch = list(world.spawn_batch([gone, parent, gone].map(ChildOf)));
        let prefab = world.spawn_prefab(Prefab::new().with((Health(0), ChildOf(gone)))).unwrap();
        assert_eq!(deaths(&world), [orphan, prefab]);
        assert_eq!(world.removed::<Target>().this_tick(), hunters);
        assert_eq!(batch.iter().map(|&e| world.contains(e)).collect::<Vec<_>>(), [false, true, false]);

        let late = world.run(|mut commands: Commands<World>| {
            let doomed = commands.spawn(());
            commands.despawn(doomed);
            commands.insert(batch[1], ChildOf(doomed));
            commands.insert(hunters[0], (Target(doomed), Health(5)));
            commands.spawn(ChildOf(doomed))
        });
        assert!(!world.contains(late) && !world.contains(batch[1]));
        assert!(world.has::<Health>(hunters[0]) && !world.has::<Target>(hunters[0]));
        assert_eq!((world.len(), world.children::<ChildOf>(parent).count()), (3, 0));
    }

    #[test]
    fn a_cascading_relation_that_was_never_set_is_not_spawned() {
        let (mut world, unset) = (World::new(), ChildOf(Entity::DANGLING));
        let before = world.checksum();
        let ways: [fn(&mut World); 4] = [
            |world| _ = world.spawn_gem(),
            |world| _ = world.spawn_pet(),
            |world| _ = world.stamp_many::<Gem>(2, |_, _| {}),
            |world| _ = world.run(|mut commands: Commands<World>| commands.spawn(Gem::declared())),
        ];
        for spawn in ways {
            assert!(panic_message(|| spawn(&mut world)).contains("is still `Entity::DANGLING`"));
        }
        let refused = world.spawn_prefab(Prefab::new().with(unset));
        assert!(matches!(refused, Err(Error::UnsetTarget { relation: "child_of", .. })));
        assert_eq!(world.checksum(), before);
        panic_message(|| _ = world.run(|mut commands: Commands<World>| commands.stamp::<Pet>()));
        assert!(world.is_empty());
    }

    #[test]
    fn an_entity_cannot_be_spawned_under_itself() {
        let mut world = World::new();
        let parent = world.spawn(());
        let guess = world.clone().spawn(ChildOf(parent));
        assert_eq!(world.spawn(ChildOf(guess)), guess);
        assert!(!world.contains(guess));
    }

    #[test]
    fn children_keep_the_order_of_linking_until_it_is_rearranged() {
        let mut world = World::new();
        let [root, other] = [(); 2].map(|()| world.spawn(()));
        let [a, b, c, d] = [3, 1, 2, 1].map(|place| world.spawn(Place(place)));
        let order = |world: &World| {
            let mut back = list(world.children::<ChildOf>(root).rev());
            back.reverse();
            assert_eq!(list(world.children::<ChildOf>(root)), back);
            back
        };
        for child in [c, a, d, b, c] {
            world.insert(child, ChildOf(root)).unwrap();
        }
        assert_eq!(order(&world), [c, a, d, b]);
        let snapshot = world.clone();
        world.insert(a, ChildOf(other)).unwrap();
        world.insert(a, ChildOf(root)).unwrap();
        assert_eq!(order(&world), [c, d, b, a]);
        assert_ne!(world.checksum(), snapshot.checksum());
        let difference = world.diff(&snapshot).unwrap().to_string();
        assert_eq!(difference, format!("the order of the `child_of` children of entity {root} differs"));

        for (child, index, expected) in
            [(a, 0, [a, c, d, b]), (a, 2, [c, d, a, b]), (c, 9, [d, a, b, c]), (d, 0, [d, a, b, c])]
        {
            world.move_child::<ChildOf>(child, index).unwrap();
            assert_eq!(order(&world), expected);
        }
        let place = |world: &World, entity| world.get::<Place>(entity).unwrap().0;
        world.sort_children::<ChildOf>(root, |world, a, b| place(world, a).cmp(&place(world, b)));
        assert_eq!(order(&world), [d, b, c, a]);
        assert_eq!(world.remove::<ChildOf>(b), Ok(Some(ChildOf(root))));
        assert_eq!(order(&world), [d, c, a]);
        let missing = Error::MissingComponent { entity: b, component: "child_of" };
        assert_eq!(world.move_child::<ChildOf>(b, 0), Err(missing));

        shuffle(&mut world);
        world.clone_from(&snapshot);
        assert_eq!(order(&world), [c, a, d, b]);
    }

    #[test]
    fn propagation_skips_a_pair_that_does_not_match_and_still_descends() {
        let mut world = World::new();
        let root = world.spawn(Health(1));
        let mut under = |parent, health| world.spawn((ChildOf(parent), Health(health)));
        let (a, b) = (under(root, 10), under(root, 20));
        let (hidden, a2) = (under(a, 100), under(a, 200));
        let deep = under(hidden, 1000);
        let deeper = under(deep, 10_000);
        world.insert(hidden, Paused).unwrap();
        shuffle(&mut world);
        world.end_tick();

        let mut pairs = Vec::new();
        world.run(|tree: Tree<ChildOf>, mut healths: Query<(Entity, &mut Health)>| {
            assert_eq!(list(tree.descendants(root)), [a, hidden, deep, deeper, a2, b]);
            tree.propagate(&mut healths, |(parent, above), (child, health)| {
                health.0 += above.0;
                pairs.push((parent, child, health.0));
            });
        });
        assert_eq!(pairs, [(root, a, 11), (deep, deeper, 11_000), (a, a2, 211), (root, b, 21)]);
        let mut changed = list(world.query_filtered::<Entity, ChangedThisTick<Health>>());
        changed.sort();
        assert_eq!(changed, [a, b, a2, deeper]);
        assert_eq!(world.run_ref(|up: Related<ChildOf>| up.parent(deep)), Some(hidden));
    }

    #[test]
    #[cfg_attr(miri, ignore)]
    fn a_long_chain_is_built_from_either_end_walked_saved_and_despawned() {
        // Anything quadratic would take hours, and anything recursive overflow the stack.
        const LENGTH: usize = if cfg!(debug_assertions) { 100_000 } else { 1_000_000 };
        for from_the_top in [true, false] {
            let mut world = World::new();
            let chain = list(world.spawn_batch((0..LENGTH).map(|_| Place(1))));
            for step in 1..LENGTH {
                let at = if from_the_top { step } else { LENGTH - step };
                world.insert(chain[at], ChildOf(chain[at - 1])).unwrap();
            }
            assert!(world.insert(chain[0], ChildOf(chain[LENGTH - 1])).is_err());
            let mut world: World = crate::formats::Format::Postcard.reopen(&world);
            world.run(|tree: Tree<ChildOf>, mut places: Query<&mut Place>| {
                tree.propagate(&mut places, |parent, child| child.0 += parent.0);
            });
            assert_eq!(world.get::<Place>(chain[LENGTH - 1]), Some(&Place(LENGTH as i32)));
            assert_eq!(world.descendants::<ChildOf>(chain[0]).count(), LENGTH - 1);
            assert_eq!(world.ancestors::<ChildOf>(chain[LENGTH - 1]).count(), LENGTH - 1);
            world.despawn(chain[0]).unwrap();
            assert!(world.is_empty());
        }
    }

    #[test]
    fn a_bounded_world_allocates_nothing_for_any_of_it() {
        let mut world = World::bounded(400);
        let mut snapshot = world.clone();
        let tick = |world: &mut World, snapshot: &mut World| {
            let mut parent = world.spawn(Place(0));
            let root = parent;
            for body in 0..200 {
                parent = world.spawn((Place(0), ChildOf(parent), Target(root), Body(body)));
            }
            world.stamp_many::<Hero>(20, |_, _| {});
            snapshot.clone_from(world);
            shuffle(world);
            world.clone_from(snapshot);
            world.despawn(root).unwrap();
            assert_eq!(world.reclaim::<Body>().count(), 200);
            world.despawn_all();
            world.end_tick();
        };
        assert_eq!(crate::heap::allocations(|| (0..3).for_each(|_| tick(&mut world, &mut snapshot))), 0);
    }
}
