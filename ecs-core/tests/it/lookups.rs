//! Reaching particular entities, pairs and bytes through a query.

use crate::game::*;

#[test]
fn get_disjoint_mut_gives_items_in_the_order_asked() {
    let mut world = World::new();
    let [a, b, c] = [1, 2, 3].map(|n| world.spawn(Sprite(n)));
    world.run(|mut sprites: Query<&mut Sprite>| {
        let [third, first, second] = sprites.get_disjoint_mut([c, a, b]).unwrap();
        (first.0, second.0, third.0) = (third.0 * 10, first.0 * 10, second.0 * 10);
        assert_eq!(sprites.get_disjoint_mut([]), Ok([]));
    });
    assert!(world.query::<&Sprite>().map(|sprite| sprite.0).eq([30, 10, 20]));
}

#[test]
fn get_disjoint_mut_says_why_it_failed_and_marks_nothing() {
    let mut world = World::bounded(4);
    let dead = world.spawn(());
    world.despawn(dead).unwrap();
    let fine = world.spawn((Sprite(0), Health(0), Enemy));
    let bare = world.spawn((Sprite(0), Enemy));
    let neutral = world.spawn((Sprite(0), Health(0)));
    let player = world.spawn((Sprite(0), Health(0), Enemy, Player));
    world.end_tick();

    let mut query = world.view_mut::<(&Sprite, &mut Health), (With<Enemy>, Without<Player>)>();
    let mut why = |other| query.get_disjoint_mut([fine, other]).unwrap_err();
    assert_eq!(why(bare), Error::MissingComponent { entity: bare, component: "health" });
    assert_eq!(
        [dead, fine, bare, neutral, player].map(|other| why(other).to_string()),
        [
            "entity 0v0 is not alive",
            "entity 0v1 was asked for twice",
            "entity 1v0 has no `health`",
            "entity 2v0 has no `enemy`",
            "entity 3v0 does not pass the filter `(With<Enemy>, Without<Player>)`",
        ]
    );
    assert_eq!(world.query_filtered::<Entity, ChangedThisTick<Health>>().count(), 0);
}

#[test]
fn single_says_how_many_match_or_what_is_missing() {
    let mut world = World::new();
    let missing = |world: &World| match world.view::<(&Sprite, &Health), With<Player>>().single() {
        Err(Error::NoMatch { missing, .. }) => missing,
        other => panic!("{other:?}"),
    };
    assert_eq!(missing(&world), Some("sprite"));
    world.spawn(Enemy);
    let player = world.spawn((Sprite(1), Player));
    assert_eq!(missing(&world), Some("health"));
    assert_eq!(
        world.query::<(&Player, &Health)>().single().unwrap_err().to_string(),
        "expected one entity to match `(&Player, &Health)`, but none does: `health` is missing"
    );

    world.run(|mut query: Query<&mut Sprite, With<Player>>| query.single_mut().unwrap().0 += 1);
    assert_eq!(world.query::<(Entity, &Sprite)>().single(), Ok((player, &Sprite(2))));
    world.spawn_batch([Sprite(3), Sprite(4)]);
    let error = world.query::<&Sprite>().single().unwrap_err();
    assert_eq!(error.to_string(), "expected one entity to match `&Sprite`, but 3 do");
}

#[test]
fn single_blames_no_component_if_the_filter_is_at_fault() {
    let mut world = World::new();
    world.spawn((Sprite(1), Player));
    let error = world.query_filtered::<&Sprite, Without<Player>>().single().unwrap_err();
    let text = "expected one entity to match `(&Sprite, Without<Player>)`, but none does";
    assert_eq!(error.to_string(), text);
}

#[test]
fn for_each_pair_visits_every_two_matches_once() {
    for count in [0, 1, 2, 3, scaled(140, 9) as u32] {
        let mut world = World::new();
        world.spawn((Sprite(999), Health(0), Player));
        world.spawn_batch((0..count).map(|n| (Sprite(n), Health(0))));
        let mut pairs = Vec::new();
        world.run(|mut balls: Query<(&Sprite, &mut Health), Without<Player>>| {
            balls.for_each_pair(|(a, a_health), (b, b_health)| {
                pairs.push((a.0, b.0));
                (a_health.0, b_health.0) = (a_health.0 + 1, b_health.0 + 1);
            });
        });
        assert!((0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).eq(pairs));
        assert!(world.query::<&Health>().skip(1).all(|health| health.0 == count as i32 - 1));
    }
}

#[test]
fn for_each_in_follows_the_list_and_skips_what_does_not_match() {
    let mut world = World::new();
    let [a, b, dead] = [10, 20, 30].map(|n| world.spawn(Sprite(n)));
    let (bare, player) = (world.spawn(()), world.spawn((Sprite(40), Player)));
    world.despawn(dead).unwrap();
    let (near, mut seen) = (vec![b, dead, bare, a, player, b], Vec::new());
    world.view_mut::<&mut Sprite, Without<Player>>().for_each_in(&near, |sprite| {
        sprite.0 += 1;
        seen.push(sprite.0);
    });
    assert_eq!(seen, [21, 11, 22]);
}

#[test]
fn options_nest_and_tuples_inside_them_match_whole() {
    let mut world = World::new();
    world.spawn((Sprite(1), Health(2)));
    world.spawn(Sprite(3));
    world.spawn(());
    let found = world.query::<(Option<(&Sprite, &Health)>, Option<(&Sprite, Option<&Health>)>)>();
    assert!(found.eq([
        (Some((&Sprite(1), &Health(2))), Some((&Sprite(1), Some(&Health(2))))),
        (None, Some((&Sprite(3), None))),
        (None, None),
    ]));
}

#[test]
fn pack_appends_the_bytes_of_the_matches() {
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C)]
    struct Quad {
        corner: [u16; 2],
        color: [u8; 4],
    }
    define_world! { struct Scene { components { quad: Quad, hidden: Enemy, empty: [u8; 0] } } }

    let mut world = Scene::new();
    let quad = |n: u8| Quad { corner: [0x0101 * u16::from(n); 2], color: [n + 100; 4] };
    let entities: Vec<_> = world.spawn_batch((0..4).map(|n| (quad(n), [0_u8; 0]))).collect();
    world.insert(entities[1], Enemy).unwrap();

    let mut bytes = vec![7];
    assert_eq!(world.query_filtered::<&Quad, Without<Enemy>>().pack(&mut bytes), 3);
    assert_eq!(world.query::<&[u8; 0]>().pack(&mut bytes), 4);
    assert_eq!(bytes[0], 7);
    assert_eq!(bytes[1..], [0, 100, 2, 102, 3, 103].map(|byte| [byte; 4]).concat());
}

#[test]
fn adjacent_full_blocks_are_one_run() {
    let mut world = World::new();
    world.spawn_batch((0..192).map(|n| (Sprite(n), Player)));
    let runs = world.query::<(&Sprite, &Player)>().chunks();
    assert!(runs.map(|(sprites, players)| (sprites.len(), players.len())).eq([(192, 192)]));
}
