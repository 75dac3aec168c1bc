use crate::user::{Game, User};
use crate::world::*;
use ecs_core::Schedule;
use ecs_core::prelude::*;
use ecs_inspector::Inspector;

fn runner() -> (User, Entity) {
    let (mut user, it) =
        User::at((named("Runner"), Position::default(), Velocity { dx: 1.0, dy: 0.0 }));
    user.wait(10);
    (user, it)
}

fn score(user: &User) -> u32 {
    user.world.resource::<Score>().0
}

#[test]
fn the_game_pauses_steps_and_slows() {
    let (mut user, _) = runner();
    user.click("Pause");
    user.wait(5);
    assert_eq!(score(&user), 10);
    user.click("Step tick");
    user.wait(5);
    assert_eq!(score(&user), 11);
    user.choose("Speed", "1/4");
    user.click("Play");
    user.wait(20);
    assert_eq!((score(&user), user.inspector.speed()), (16, 0.25));
}

#[test]
fn stepping_by_system_shows_what_each_did_and_ends_as_a_tick_does() {
    let (mut user, it) = runner();
    let mut whole = user.world.clone();
    schedule().run(&mut whole).unwrap();

    user.click("Changes");
    user.click("Step system");
    user.wait(3);
    assert_eq!((user.get::<Position>(it).x, score(&user)), (11.0, 10));
    for text in ["before `reward`", "Changes by `fall`: 1", "position.x: 10.0 » 11.0"] {
        user.expect(text);
    }
    user.click("Step tick");
    user.wait(3);
    assert_eq!(user.world.diff(&whole), None);
    user.expect("Changes by tick 11: 2");
}

#[test]
fn going_back_within_a_tick_starts_it_again() {
    let (mut user, it) = runner();
    user.click("Step system");
    user.wait(1);
    user.click("Previous tick");
    user.click("Play");
    user.wait(1);
    assert_eq!((user.get::<Position>(it).x, score(&user)), (11.0, 11));
}

#[test]
fn scrubbing_goes_back_and_returns_to_the_very_present() {
    let (mut user, it) = runner();
    user.world.insert(it, Health(1)).unwrap();
    let present = user.world.checksum();
    user.click("Timeline");
    assert!(score(&user) == 5 && user.inspector.is_paused());
    user.click("Previous tick");
    assert!(user.inspector.past().map(|world| world.resource::<Score>().0).eq([4, 3, 2, 1, 0]));
    user.drag("Timeline", 400.0);
    assert_eq!(user.world.checksum(), present);
}

#[test]
fn editing_the_past_drops_the_future_unless_it_is_refused() {
    let (mut user, it) = runner();
    user.enter("tick", "4");
    user.click("Remove position");
    user.click("Next tick");
    assert_eq!(score(&user), 5);

    user.enter("dx", "100");
    user.enter("tick", "10");
    assert_eq!(score(&user), 5);
    user.click("Play");
    user.wait(1);
    user.click("Previous tick");
    assert_eq!((user.get::<Position>(it).x, user.get::<Velocity>(it).dx), (5.0, 100.0));
}

#[test]
fn a_restore_keeps_or_hands_back_local_values() {
    let (mut user, old) = runner();
    user.world.insert(old, Body(1)).unwrap();
    let new = user.world.spawn(Body(2));
    user.wait(1);
    user.click("Previous tick");
    assert_eq!(user.world.get::<Body>(old).unwrap().0, 1);
    assert!(user.world.reclaim::<Body>().map(|(it, body)| (it, body.0)).eq([(new, 2)]));
}

#[test]
fn any_tick_lists_what_it_changed() {
    let mut world = World::new();
    world.spawn_batch((0..5000).map(|_| Angle(f32::NAN)));
    let [moth, cat] = ["Moth", "Cat"].map(|name| world.spawn((named(name), Health(1))));
    let mut user = User::new(world);
    let Game { world, inspector } = &mut *user;
    inspector.record(world);
    world.despawn(moth).unwrap();
    world.spawn(named("Egg"));
    world.remove::<Health>(cat).unwrap();
    world.insert(cat, (Mood::Calm, named("Lion"))).unwrap();
    world.template_mut::<Imp>().health.0 = 6;
    inspector.record(world);
    inspector.record(world);
    user.click("Changes");
    user.click("Previous tick");
    let moth = format!("Moth {moth} despawned");
    for text in
        [&moth, "Egg", "lost health", "gained mood", "\"Cat\" » \"Lion\"", "Imp.health: 5 » 6"]
    {
        user.expect(text);
    }
    user.find("Changes by tick 1: 6");
}

#[test]
fn a_plot_jumps_to_when_its_number_changed() {
    let (mut user, it) = runner();
    for health in [1, 2] {
        user.world.insert(it, Health(health)).unwrap();
        user.wait(5);
    }
    user.find("health").click_secondary();
    user.0.run();
    user.click("Plot over time");
    user.expect("health = 2");
    user.click("Last change");
    assert_eq!(score(&user), 16);
    user.click("Change before");
    assert_eq!(score(&user), 11);
    user.click("Plot");
    assert_eq!(score(&user), 10);
    user.expect("health = nothing");
}

#[test]
fn the_timeline_stays_within_its_budget_counting_what_values_own() {
    let mut world = World::new();
    *world.resource_mut::<Grid>() = Grid(vec![0; 25_000]);
    let mut user = User::with(world.clone(), Inspector::default().with_memory_budget(1 << 20));
    user.wait(50);
    user.enter("tick", "0");
    // Three quarters of the budget holds seven grids of 100 kB.
    assert_eq!(score(&user), 44);

    let mut user = User::with(world, Inspector::default().with_memory_budget(1000));
    user.wait(2);
    user.expect("larger than the memory budget");
}

#[test]
fn a_system_that_fails_pauses_the_game_and_is_named() {
    let (mut user, _) = runner();
    let failing = Schedule::new().call(|world: &mut World| world.despawn(Entity::DANGLING));
    let Game { world, inspector } = &mut *user;
    assert!(inspector.run(&failing.named("reap"), world, &mut ()).is_err());
    user.wait(3);
    user.expect("reap");
    assert_eq!(score(&user), 10);
}

#[test]
fn the_timeline_fills_its_budget_and_takes_no_more() {
    let mut world = World::new();
    let all: Vec<_> =
        world.spawn_batch((0..5000).map(|_| named("a name of some length"))).collect();
    all.iter().step_by(50).for_each(|&it| world.insert(it, Target(all[0])).unwrap());
    let mut inspector = Inspector::default().with_memory_budget(8 << 20);
    let ((), usage) = crate::heap::measure(|| (0..40).for_each(|_| inspector.record(&world)));
    assert!((5 << 20..=6 << 20).contains(&usage.peak), "{usage:?}");
}
