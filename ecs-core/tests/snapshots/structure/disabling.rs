//! `#[disables]`.

super::on_both_worlds! {
    use ecs_core::{Error, QueryFilter, Within};

    /// Places 0 to 3 are: shown, pooled, paused, and both.
    fn four() -> (World, [Entity; 4]) {
        let mut world = World::new();
        let all = [0, 1, 2, 3].map(|place| world.spawn((Place(place), Health(0))));
        for (pooled, paused) in [(all[1], all[2]), (all[3], all[3])] {
            world.insert(pooled, Pooled).unwrap();
            world.insert(paused, Paused).unwrap();
        }
        shuffle(&mut world);
        (world, all)
    }

    fn places<F: QueryFilter + Within<World>>(world: &World) -> Vec<i32> {
        let query = world.view::<&Place, F>();
        let (places, mut folded): (Vec<_>, _) = (query.iter().map(|place| place.0).collect(), 0);
        query.iter().for_each(|_| folded += 1);
        let chunked: usize = query.iter().chunks().map(<[_]>::len).sum();
        assert_eq!([folded, chunked, query.len()], [places.len(); 3]);
        places
    }

    #[test]
    fn a_query_skips_what_it_does_not_name_in_some_term() {
        let (world, all) = four();
        assert_eq!(places::<()>(&world), [0]);
        assert_eq!(places::<With<Pooled>>(&world), [1]);
        assert_eq!(places::<Without<Pooled>>(&world), [0]);
        assert_eq!(places::<(With<Pooled>, With<Paused>)>(&world), [3]);
        assert_eq!(places::<Or<(With<Pooled>, With<Paused>)>>(&world), [1, 2, 3]);
        assert_eq!(list(world.query::<Entity>()), [all[0]]);
        assert_eq!(list(world.query::<(Entity, Option<&Paused>)>().map(|(e, _)| e)), [all[0], all[2]]);
    }

    #[test]
    fn the_tuned_loop_agrees_with_the_plain_one_over_any_pattern() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..if cfg!(miri) { 1 } else { 30 } {
            let mut world = World::new();
            let all = list(world.spawn_batch((0..rng.i32(300..6000)).map(Place)));
            let mut shown = Vec::new();
            for stretch in all.chunks(64 * rng.usize(1..4)) {
                let pattern = rng.u8(..6);
                for &entity in stretch {
                    match (pattern, entity.slot() % 2) {
                        (0, _) => world.despawn(entity).unwrap(),
                        (1, _) | (2, 0) => world.insert(entity, Pooled).unwrap(),
                        (3, _) if rng.bool() => world.insert(entity, Paused).unwrap(),
                        _ => shown.push(entity),
                    }
                }
            }
            let mut query = world.query::<(Entity, &Place)>().map(|(entity, _)| entity);
            let mut seen = list(query.by_ref().take(rng.usize(..100)));
            query.for_each(|entity| seen.push(entity));
            assert_eq!(seen, shown);
        }
    }

    #[test]
    fn lookups_on_a_query_skip_it_and_say_why() {
        let (mut world, all) = four();
        let mut query = world.view_mut::<&mut Place, ()>();
        assert_eq!(all.map(|entity| query.get(entity).is_some()), [true, false, false, false]);
        let error = query.get_disjoint_mut([all[0], all[2]]).unwrap_err();
        assert_eq!(error, Error::Disabled { entity: all[2], component: "paused" });
        assert_eq!(query.single(), Ok(&Place(0)));
    }

    #[test]
    fn the_world_itself_sees_everything() {
        let (mut world, all) = four();
        assert_eq!(world.get::<Place>(all[3]), Some(&Place(3)));
        assert_eq!(list(world.query_mask(Mask::of::<Place>())), all);
        let child = world.spawn((Place(4), ChildOf(all[1])));
        assert_eq!(places::<()>(&world), [0, 4]);
        world.insert(child, Pooled).unwrap();
        let mut world: World = crate::formats::Format::Json.reopen(&world);
        assert_eq!(list(world.children::<ChildOf>(all[1])), [child]);
        world.despawn(all[1]).unwrap();
        assert_eq!(world.len(), 3);
        world.despawn_all();
        assert!(world.is_empty());
    }

    #[test]
    fn marks_expire_while_hidden_and_a_write_leaves_the_hidden_unmarked() {
        let (mut world, all) = four();
        world.end_tick();
        assert_eq!(places::<Added<Health>>(&world), [0]);
        world.query_mut::<&mut Health>().for_each(|health| health.0 += 1);
        world.end_tick();
        world.remove::<Pooled>(all[1]).unwrap();
        assert_eq!((places::<Added<Health>>(&world), places::<Changed<Health>>(&world)), (vec![], vec![0]));
    }
}
