//! Schedules: order, conditions, errors, contexts, stepping and parallel groups.

use ecs_core::prelude::*;
use ecs_core::{Error, Schedule, ScheduleError, Stepper};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Barrier, LazyLock};
use std::time::Duration;

#[derive(Clone, serde::Serialize)]
struct Heat(u32);
#[derive(Clone, serde::Serialize)]
struct Charge(u32);
#[derive(Clone, serde::Serialize)]
struct Boss;
#[derive(Clone, Default, serde::Serialize)]
struct Log(String);
#[derive(Clone, Default, serde::Serialize)]
struct Paused(bool);

define_world! {
    #[derive(Clone, Serialize)]
    struct World {
        components { #[track] heat: Heat, charge: Charge, boss: Boss }
        resources { log: Log, paused: Paused, #[local] device: Rc<u8> }
        events { pulse: u32 }
    }
}

fn write<const LETTER: char>(mut log: ResMut<Log>) {
    log.0.push(LETTER);
}

fn playing(paused: Res<Paused>) -> bool {
    !paused.0
}

fn find_boss(bosses: Query<&Boss>) -> Result<(), Error> {
    bosses.single().map(drop)
}

fn take_log(world: &mut World) -> String {
    std::mem::take(&mut world.resource_mut::<Log>().0)
}

/// Entries: 0 a, 1 play, 2 b, 3 pause, 4 inner, 5 c, 6 d, 7 e.
fn nested() -> Schedule<World> {
    let play = Schedule::new()
        .system(write::<'b'>)
        .system(|mut paused: ResMut<Paused>| paused.0 = true)
        .named("pause")
        .nest("inner", Schedule::new().system(write::<'c'>))
        .system(write::<'d'>)
        .run_if(playing);
    Schedule::new().system(write::<'a'>).nest("play", play).run_if(playing).system(write::<'e'>)
}

#[test]
fn a_condition_is_asked_once_when_its_turn_comes() {
    static TICK: LazyLock<Schedule<World>> = LazyLock::new(nested);
    let mut world = World::new();
    TICK.run(&mut world).unwrap();
    assert_eq!(take_log(&mut world), "abce");
    TICK.run(&mut world).unwrap();
    assert_eq!(take_log(&mut world), "ae");
}

#[test]
fn a_false_condition_hides_inner_and_later_ones() {
    let never = || -> bool { panic!("this condition was asked") };
    let inner = Schedule::new().system(write::<'a'>).run_if(never);
    let tick = Schedule::new()
        .nest("outer", inner)
        .run_if(|| true)
        .run_if(|| false)
        .run_if(never)
        .nest("empty", Schedule::new())
        .system(write::<'b'>);
    let mut world = World::new();
    tick.run(&mut world).unwrap();
    assert_eq!(take_log(&mut world), "b");
}

#[test]
#[should_panic(expected = "`run_if` applies to the entry before it")]
fn a_condition_needs_an_entry() {
    _ = Schedule::<World>::new().run_if(playing);
}

#[test]
fn each_system_sees_the_commands_of_the_one_before() {
    let mut world = World::new();
    let spawn = |mut commands: Commands<World>| _ = commands.spawn(Boss);
    Schedule::new().system(spawn).system(find_boss).run(&mut world).unwrap();
    assert_eq!(world.len(), 1);
}

#[test]
fn entries_have_names_and_depths() {
    fn generic<T>(_: &mut World) {}
    let pointer: fn(&mut World) = |_| {};
    let (line, tick) = (line!(), Schedule::<World>::new().call(|_| {}).call(pointer));
    let tick = tick
        .call(World::end_tick)
        .call(generic::<fn(Vec<u8>) -> Option<u8>>)
        .nest("all", Schedule::new().parallel((find_boss, write::<'a'>)))
        .named("group");
    let outline: Vec<_> = tick.entries().map(|e| (e.name(), e.depth(), e.is_nest())).collect();
    let place = format!("schedules.rs:{line}");
    let expected = [
        (place.as_str(), 0, false),
        (&place, 0, false),
        ("end_tick", 0, false),
        ("generic", 0, false),
        ("group", 0, true),
        ("find_boss + write", 1, false),
    ];
    assert_eq!(outline, expected);
}

#[test]
fn the_first_error_stops_the_pass_and_names_its_system() {
    let inner = Schedule::new().system(write::<'a'>).system(find_boss).system(write::<'b'>);
    let tick = Schedule::new().nest("play", Schedule::new().nest("ai", inner)).system(write::<'c'>);
    let mut world = World::new();
    let error = tick.run(&mut world).unwrap_err();
    assert_eq!((error.system(), error.index()), ("play/ai/find_boss", 3));
    assert!(matches!(error.cause().downcast_ref(), Some(Error::NoMatch { .. })));
    assert_eq!(take_log(&mut world), "a");
}

#[test]
fn text_and_boxed_errors_and_inner_schedules_can_fail() {
    let message =
        |tick: Schedule<World>| tick.named("it").run(&mut World::new()).unwrap_err().to_string();
    let boxed = || -> Result<(), Box<dyn std::error::Error>> { Err("no level".into()) };
    assert_eq!(message(Schedule::new().system(boxed)), "system `it` failed: no level");
    assert_eq!(message(Schedule::new().call(|_| Err("no disk"))), "system `it` failed: no disk");

    let inner = Schedule::new().system(boxed).named("load");
    let twice = move |world: &mut World| -> Result<(), ScheduleError> {
        (0..2).try_for_each(|_| inner.run(world))
    };
    assert_eq!(
        message(Schedule::new().call(twice)),
        "system `it` failed: system `load` failed: no level"
    );
}

#[test]
fn a_library_schedule_fits_any_world_and_context() {
    fn warm<W: Has<Heat>>() -> Schedule<W, u32> {
        let warm = |by: &mut u32, mut heats: Query<&mut Heat>| heats.for_each(|heat| heat.0 += *by);
        Schedule::new().system_with(warm).run_if_with(|_, &by| by < 10)
    }
    struct Frame {
        warmth: u32,
        seen: Rc<usize>,
    }

    let tick = Schedule::new()
        .nest("warm", warm().map_context(|f: &Frame| &f.warmth, |f| &mut f.warmth))
        .nest("log", Schedule::new().system(write::<'a'>).run_if(playing).for_any_context())
        .call_with(|world: &mut World, frame| frame.seen = Rc::new(world.len()));
    let mut world = World::new();
    let stove = world.spawn(Heat(0));
    for warmth in [3, 50, 4] {
        let mut frame = Frame { warmth, seen: Rc::new(0) };
        tick.run_with(&mut world, &mut frame).unwrap();
        assert_eq!(*frame.seen, 1);
    }
    assert_eq!((world.get::<Heat>(stove).unwrap().0, take_log(&mut world)), (7, "aaa".into()));
}

#[test]
fn a_context_may_be_a_trait_object() {
    fn report(out: &mut (dyn std::fmt::Write + 'static), heats: Query<&Heat>) -> std::fmt::Result {
        write!(out, "{}", heats.len())
    }
    let mut text = String::new();
    Schedule::new().system_with(report).run_with(&mut World::new(), &mut text).unwrap();
    assert_eq!(text, "0");
}

#[test]
fn stepping_does_what_running_does() {
    let (tick, mut world, mut stepper) = (nested(), World::new(), Stepper::default());
    let mut ran = world.clone();
    for expected in [&[0, 2, 3, 5, 7][..], &[0, 7]] {
        for &index in expected {
            assert_eq!(stepper.step(&tick, &mut world, &mut ()).unwrap(), Some(index));
            assert_eq!(stepper.position(), (index + 1) % 8);
        }
        tick.run(&mut ran).unwrap();
        assert_eq!(world.diff(&ran), None);
    }
}

#[test]
fn a_step_never_enters_the_next_pass() {
    let tick = Schedule::new().system(write::<'a'>).system(write::<'b'>).run_if(|| false);
    let (mut world, mut stepper) = (World::new(), Stepper::default());
    let steps = [(); 3].map(|()| stepper.step(&tick, &mut world, &mut ()).unwrap());
    assert_eq!((steps, stepper.position()), ([Some(0), None, Some(0)], 1));
    stepper.restart();
    stepper.finish(&tick, &mut world, &mut ()).unwrap();
    assert_eq!((take_log(&mut world), stepper.position()), ("aaa".into(), 0));

    assert_eq!(stepper.step(&Schedule::new(), &mut world, &mut ()).unwrap(), None);
    let failing = Schedule::new().system(write::<'a'>).system(find_boss).system(write::<'b'>);
    assert_eq!(stepper.finish(&failing, &mut world, &mut ()).unwrap_err().index(), 1);
    assert_eq!(stepper.position(), 0);
}

#[test]
fn times_come_from_the_callers_clock_and_add_up() {
    // Each reading is further from the last, so the systems take 1, 3, 5.. seconds.
    let readings = AtomicU64::new(0);
    let mut stepper = Stepper::with_clock(move || {
        let n = readings.fetch_add(1, Relaxed);
        Duration::from_secs(n * (n + 1) / 2)
    });
    let (tick, mut world) = (nested(), World::new());
    let mut pass = || {
        stepper.finish(&tick, &mut world, &mut ()).unwrap();
        [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|index| stepper.time(index).map(|time| time.as_secs()))
    };
    assert_eq!(
        pass(),
        [Some(1), Some(15), Some(3), Some(5), Some(7), Some(7), None, Some(9), None]
    );
    assert_eq!(pass(), [Some(11), None, None, None, None, None, None, Some(13), None]);
}

#[test]
fn a_group_gives_what_its_systems_give_in_order() {
    fn cool(mut heats: Query<&mut Heat, Without<Boss>>, _: Res<Paused>) {
        heats.for_each(|heat| heat.0 /= 2);
    }
    fn rage(mut heats: Query<Mut<Heat>, With<Boss>>, _: Res<Paused>) {
        heats.iter_mut().filter(|heat| heat.0 % 2 == 0).for_each(|mut heat| heat.0 += 3);
    }
    fn pulse(mut charges: Query<&mut Charge, Changed<Heat>>, mut pulses: EventsMut<u32>) {
        charges.for_each(|charge| {
            charge.0 += 1;
            pulses.send(charge.0);
        });
    }

    let mut world = World::new();
    for n in 0..if cfg!(miri) { 70 } else { 3_000 } {
        let entity = world.spawn((Heat(n), Charge(n)));
        if n % 3 == 0 {
            world.insert(entity, Boss).unwrap();
        }
    }
    let (mut serial, before) = (world.clone(), world.checksum());
    let group = Schedule::new().parallel((cool, rage, pulse)).call(World::end_tick);
    let in_order = Schedule::new().system(cool).system(rage).system(pulse).call(World::end_tick);
    for _ in 0..5 {
        group.run(&mut world).unwrap();
        in_order.run(&mut serial).unwrap();
        assert_eq!(world.diff(&serial), None);
    }
    assert_ne!(world.checksum(), before);
}

#[test]
fn a_groups_systems_run_at_the_same_time() {
    define_world! { struct Empty { components {} } }
    let barrier = Arc::new(Barrier::new(2));
    let leaders = Arc::new(AtomicU64::new(0));
    let counter = leaders.clone();
    // Neither call returns until the other has begun.
    let meet = move || _ = counter.fetch_add(barrier.wait().is_leader().into(), Relaxed);
    let tick = Schedule::new().parallel((meet.clone(), meet));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| tick.run(&mut Empty::new())).unwrap();
    assert_eq!(leaders.load(Relaxed), 1);
}

#[test]
fn a_group_runs_whole_and_reports_its_first_error() {
    let group = Schedule::new().parallel((|| {}, find_boss, || Err("later"), write::<'a'>));
    let tick = Schedule::new().nest("ai", group).system(write::<'b'>);
    let mut world = World::new();
    assert_eq!(tick.run(&mut world).unwrap_err().system(), "ai/find_boss");
    assert_eq!(take_log(&mut world), "a");
}

#[test]
fn a_stepper_goes_on_from_where_a_restored_world_stood() {
    define_world! { #[derive(Clone)] struct World { components {} resources { log: String } } }
    let note = |letter| move |world: &mut World| world.resource_mut::<String>().push(letter);
    let tick = Schedule::new().call(note('a')).call(note('b')).call(note('c'));
    let (mut world, mut stepper, mut other) =
        (World::new(), Stepper::default(), Stepper::default());
    let mut snapshots = Vec::new();
    for _ in 0..3 {
        snapshots.push(world.clone());
        stepper.step(&tick, &mut world, &mut ()).unwrap();
    }
    for (snapshot, steps) in snapshots.iter().flat_map(|it| [(it, 0), (it, 1), (it, 2)]) {
        (0..steps).for_each(|_| _ = stepper.step(&tick, &mut world, &mut ()));
        world.clone_from(snapshot);
        stepper.finish(&tick, &mut world, &mut ()).unwrap();
        assert_eq!(world.resource::<String>(), "abc");
    }

    stepper.step(&tick, &mut world, &mut ()).unwrap();
    world = World::new();
    for _ in 0..3 {
        stepper.step(&tick, &mut world, &mut ()).unwrap();
        other.step(&tick, &mut world, &mut ()).unwrap();
    }
    assert_eq!(world.resource::<String>(), "aabbcc");
}

#[test]
fn an_entry_runs_every_nth_tick_and_keeps_its_rhythm_across_a_restore() {
    use ecs_core::Ticks;
    define_world! {
        #[derive(Clone)]
        struct World { components {} resources { ticks: Ticks, runs: Vec<u64> } }
    }
    let plan =
        Schedule::new().system(|now: Res<Ticks>, mut runs: ResMut<Vec<u64>>| runs.push(now.0));
    let tick = Schedule::new().nest("plan", plan).every(3).call(World::end_tick);
    let play = |world: &mut World, ticks| (0..ticks).for_each(|_| tick.run(world).unwrap());
    let mut world = World::new();
    play(&mut world, 4);
    let snapshot = world.clone();
    play(&mut world, 4);
    world.clone_from(&snapshot);
    play(&mut world, 6);
    assert_eq!(world.resource::<Vec<u64>>(), &[0, 3, 6, 9]);
    let message = crate::game::panic_message(|| tick.every(0));
    assert_eq!(message, "`every` needs at least 1 tick");
}
