//! What `#[track]` reports.

use crate::game::*;

/// The entities that were added, changed and removed.
type Report = [Vec<Entity>; 3];

const NOTHING: Report = [Vec::new(), Vec::new(), Vec::new()];

fn last_tick(world: &World) -> Report {
    world.run_ref(
        |added: Query<Entity, Added<Health>>,
         changed: Query<Entity, Changed<Health>>,
         removed: Removed<Health>| {
            [added.iter().collect(), changed.iter().collect(), removed.iter().collect()]
        },
    )
}

fn this_tick(world: &World) -> Report {
    [
        world.query_filtered::<Entity, AddedThisTick<Health>>().collect(),
        world.query_filtered::<Entity, ChangedThisTick<Health>>().collect(),
        world.removed::<Health>().this_tick().to_vec(),
    ]
}

/// Closes the tick, and checks that its report moves from the open forms to the closed ones.
#[track_caller]
fn close(world: &mut World) -> Report {
    let open = this_tick(world);
    world.end_tick();
    assert_eq!((&last_tick(world), this_tick(world)), (&open, NOTHING));
    open
}

/// A world with three healths and nothing to report.
fn settled() -> (World, [Entity; 3]) {
    let mut world = World::new();
    let entities = [0, 1, 2].map(|n| world.spawn(Health(n)));
    world.end_tick();
    world.end_tick();
    (world, entities)
}

#[test]
fn every_way_of_gaining_it_is_reported_for_one_tick() {
    let mut world = World::new();
    world.spawn(Health(0));
    world.spawn_batch((0..70).map(Health));
    world.spawn_bad();
    world.spawn_prefab(Prefab::new().with(Health(0))).unwrap();
    let bare = world.spawn(());
    world.insert(bare, Health(0)).unwrap();
    world.run(|mut commands: Commands<World>| commands.stamp::<Bad>());

    assert_eq!(last_tick(&world), NOTHING);
    assert_eq!(close(&mut world), [all(&world), all(&world), vec![]]);
    assert_eq!(close(&mut world), NOTHING);
}

#[test]
fn every_way_of_writing_marks_just_that_entity() {
    let writes: [fn(&mut World, Entity); 6] = [
        |world, entity| _ = world.get_mut::<Health>(entity),
        |world, entity| world.insert(entity, Health(9)).unwrap(),
        |world, entity| _ = world.view_mut::<&mut Health, ()>().get_mut(entity),
        |world, entity| _ = world.view_mut::<Option<&mut Health>, ()>().get_disjoint_mut([entity]),
        |world, entity| world.view_mut::<&mut Health, ()>().for_each_in([entity], |_| {}),
        |world, _| {
            let chosen = world.query_mut::<Mut<Health>>().filter(|health| health.0 == 1);
            chosen.for_each(|mut health| health.0 = 9);
        },
    ];
    for write in writes {
        let (mut world, [_, entity, _]) = settled();
        write(&mut world, entity);
        assert_eq!(close(&mut world), [vec![], vec![entity], vec![]]);
    }
}

#[test]
fn a_mutable_reference_marks_what_it_visits_without_a_write() {
    let (mut world, [a, b, c]) = settled();
    world.insert(b, Player).unwrap();
    world.query_filtered_mut::<&mut Health, Without<Player>>().for_each(|_| {});
    assert_eq!(close(&mut world), [vec![], vec![a, c], vec![]]);
}

#[test]
fn reading_marks_nothing() {
    let (mut world, [a, ..]) = settled();
    world.run(|mut healths: Query<&mut Health>| {
        assert_eq!(healths.iter().map(|health| health.0).sum::<i32>(), 3);
        assert!(healths.get(a).is_some() && healths.len() == 3 && healths.single_mut().is_err());
    });
    assert_eq!(world.query_mut::<Mut<Health>>().map(|health| health.0).sum::<i32>(), 3);
    world.insert(a, Player).unwrap();
    world.query_filtered_mut::<&mut Health, With<Player>>().for_each_pair(|_, _| {});
    assert_eq!(close(&mut world), NOTHING);
}

#[test]
fn the_last_tick_reads_the_same_before_and_after_a_writer() {
    let (mut world, [a, ..]) = settled();
    world.get_mut::<Health>(a);
    let report = close(&mut world);
    world.query_mut::<&mut Health>().for_each(|health| health.0 += 1);
    world.spawn(Health(0));
    assert_eq!(last_tick(&world), report);
}

#[test]
fn removals_include_despawns_in_the_order_of_loss() {
    let (mut world, [a, b, c]) = settled();
    let untracked = world.spawn(Player);
    world.remove::<Health>(c).unwrap();
    world.despawn(b).unwrap();
    world.despawn(untracked).unwrap();
    world.despawn_all();
    assert_eq!(close(&mut world), [vec![], vec![], vec![c, b, a]]);
    assert_eq!(close(&mut world), NOTHING);
}

#[test]
fn an_insert_and_a_remove_in_one_tick_report_only_the_removal() {
    let mut world = World::new();
    let entity = world.spawn(());
    world.insert(entity, Health(0)).unwrap();
    world.remove::<Health>(entity).unwrap();
    assert_eq!(close(&mut world), [vec![], vec![], vec![entity]]);
}

#[test]
fn a_remove_and_an_insert_in_one_tick_report_both() {
    let (mut world, [entity, ..]) = settled();
    world.remove::<Health>(entity).unwrap();
    world.insert(entity, Health(0)).unwrap();
    assert_eq!(close(&mut world), [[entity]; 3]);
}

#[test]
fn a_reused_slot_inherits_nothing() {
    let mut world = World::new();
    let old = world.spawn(Health(0));
    world.end_tick();
    world.get_mut::<Health>(old);
    world.despawn(old).unwrap();
    let new = world.spawn(Health(1));
    assert_eq!((new.slot(), last_tick(&world)), (old.slot(), NOTHING));
    assert_eq!(close(&mut world), [[new], [new], [old]]);
}

#[test]
fn clones_and_saves_keep_both_ticks() {
    let (mut world, [a, b, c]) = settled();
    world.get_mut::<Health>(a);
    world.despawn(b).unwrap();
    world.end_tick();
    world.spawn_bad();
    world.remove::<Health>(c).unwrap();
    let mut restored = World::new();
    restored.spawn_batch((0..200).map(Health));
    restored.clone_from(&world);
    for copy in [world.clone(), reloaded(&world), restored] {
        assert_eq!([last_tick(&copy), this_tick(&copy)], [last_tick(&world), this_tick(&world)]);
    }
}
