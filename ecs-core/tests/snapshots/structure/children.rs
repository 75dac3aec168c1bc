//! `#[children]` on archetypes.

super::on_both_worlds! {
    use ecs_core::Error;

    /// Each way to stamp a `Hero`. `None` if there is no room.
    const WAYS: [fn(&mut World) -> Option<Entity>; 6] = [
        |world| world.try_stamp::<Hero>().ok(),
        |world| (world.room() >= 4).then(|| world.spawn_hero()),
        |world| (world.room() >= 4).then(|| world.stamp_many::<Hero>(1, |_, _| {}).next().unwrap()),
        |world| world.spawn_prefab(world.template_prefab("Hero").unwrap().clone()).ok(),
        |world| {
            world.run(|mut commands: Commands<World>| (commands.room() >= 4).then(|| commands.stamp::<Hero>()))
        },
        |world| {
            let prefab = world.template_prefab("Hero").unwrap();
            world.run(|mut commands: Commands<World>| commands.spawn_prefab(prefab).ok())
        },
    ];

    #[test]
    fn every_stamp_makes_the_same_tree_from_the_current_templates() {
        let checksums = WAYS.map(|stamp| {
            let mut world = World::new();
            world.template_mut::<Gem>().health.0 = 7;
            world.template_mut::<Gem>().child_of.0 = world.spawn(());
            let hero = stamp(&mut world).unwrap();
            let [wand, gem, bar] = list(world.descendants::<ChildOf>(hero))[..] else { panic!() };
            assert_eq!([wand, bar].map(|e| world.get::<Place>(e)), [Some(&Place(1)), Some(&Place(2))]);
            assert_eq!([wand, gem].map(|e| world.get::<ChildOf>(e).unwrap().0), [hero, wand]);
            assert_eq!((world.get::<Health>(gem), world.len()), (Some(&Health(7)), 5));
            world.checksum()
        });
        assert_eq!(checksums, [checksums[0]; 6]);
    }

    #[test]
    fn a_tree_that_does_not_fit_is_not_begun() {
        let mut world = World::bounded(7);
        world.spawn_hero();
        let before = world.checksum();
        assert_eq!(WAYS.map(|stamp| stamp(&mut world)), [None; 6]);
        let panicking: [fn(&mut World); 3] = [
            |world| _ = world.spawn_hero(),
            |world| _ = world.stamp_many::<Wand>(2, |_, _| {}),
            |world| _ = world.run(|mut commands: Commands<World>| commands.stamp::<Hero>()),
        ];
        for stamp in panicking {
            assert!(panic_message(|| stamp(&mut world)).starts_with("the world is full"));
        }
        assert_eq!(world.spawn_prefab(world.template_prefab("Hero").unwrap()), Err(Error::Full));
        assert_eq!(world.checksum(), before);
    }

    #[test]
    fn a_command_reserves_the_whole_tree_and_a_panic_gives_it_back() {
        let mut world = World::bounded(9);
        panic_message(|| {
            world.run(|mut commands: Commands<World>| {
                commands.stamp::<Boss>();
                panic!("{} left", commands.room());
            })
        })
        .strip_prefix("4 left")
        .unwrap();
        assert_eq!(world.room(), 9);
    }

    #[test]
    fn children_are_inherited_and_counted_and_a_batch_lists_the_roots() {
        let sizes: Vec<_> = World::archetypes().iter().map(|info| info.tree_size()).collect();
        assert_eq!(sizes, [1, 2, 1, 4, 5, 2]);
        let mut world = World::new();
        assert_eq!(world.template_prefab("Boss").unwrap().tree_size(), 5);
        let bosses = world.stamp_many::<Boss>(3, |i, boss| boss.place.0 = i as i32);
        assert_eq!(bosses.len(), 3);
        for (boss, place) in list(bosses).into_iter().zip(0..) {
            assert_eq!(world.get::<Place>(boss), Some(&Place(place)));
            assert_eq!(world.descendants::<ChildOf>(boss).count(), 3);
            assert_eq!(world.children::<Target>(boss).count(), 1);
        }
        world.spawn(Hero::declared());
        assert_eq!(world.len(), 16);
    }

    #[test]
    fn a_tree_under_a_dead_owner_dies_whole() {
        let mut world = World::new();
        let gone = dead(&mut world);
        let pet = world.stamp_with::<Pet>(|pet| pet.owned_by.0 = gone);
        let prefab = world.template_prefab("Pet").unwrap().with(OwnedBy(gone));
        let other = world.spawn_prefab(prefab).unwrap();
        assert_eq!((world.removed::<Health>().this_tick(), world.len()), (&[pet, other][..], 0));
    }
}
