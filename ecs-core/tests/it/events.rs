//! Events and cursors.

use crate::game::*;

fn read(world: &World, cursor: &mut Cursor<Hit>) -> Vec<u32> {
    world.run_ref(|hits: Events<Hit>| hits.read(cursor).map(|hit| hit.0).collect())
}

#[test]
fn a_cursor_sees_each_event_once_in_any_order_and_at_any_rate() {
    let mut world = World::new();
    let [mut before, mut after, mut often] = [(); 3].map(|()| (Cursor::default(), Vec::new()));
    let catch_up = |world: &World, (cursor, seen): &mut (Cursor<Hit>, Vec<u32>)| {
        seen.extend(read(world, cursor));
        assert_eq!(cursor.missed(), 0);
    };
    for tick in 0..5 {
        catch_up(&world, &mut before);
        for step in 0..8 {
            world.run(|mut hits: EventsMut<Hit>| hits.send(Hit(8 * tick + step)));
            catch_up(&world, &mut often);
        }
        catch_up(&world, &mut after);
        world.end_tick();
    }
    for mut reader in [before, after, often] {
        catch_up(&world, &mut reader);
        assert!(reader.1.into_iter().eq(0..40));
    }
}

#[test]
fn events_last_for_their_tick_and_the_next() {
    let mut world = World::new();
    let ticks = |world: &World| {
        let hits = world.events::<Hit>();
        (hits.last_tick().to_vec(), hits.this_tick().to_vec())
    };
    world.send(Hit(1));
    world.send(Miss);
    assert_eq!(ticks(&world), (vec![], vec![Hit(1)]));
    world.end_tick();
    world.send(Hit(2));
    assert_eq!(ticks(&world), (vec![Hit(1)], vec![Hit(2)]));
    assert_eq!(world.events::<Miss>().last_tick(), [Miss]);
    world.end_tick();
    assert_eq!(ticks(&world), (vec![Hit(2)], vec![]));
    assert_eq!(world.events::<Miss>().last_tick(), []);
    world.end_tick();
    assert_eq!(ticks(&world), (vec![], vec![]));
}

#[test]
fn a_cursor_that_fell_behind_says_how_many_it_missed() {
    let (mut world, mut cursor) = (World::new(), Cursor::default());
    world.send(Hit(0));
    assert_eq!(read(&world, &mut cursor), [0]);
    for n in 1..=5 {
        world.send(Hit(n));
        world.end_tick();
    }
    assert_eq!((read(&world, &mut cursor), cursor.missed()), (vec![5], 4));
    assert_eq!((read(&world, &mut cursor), cursor.missed()), (vec![], 0));
}

#[test]
fn a_cloned_cursor_reads_on_its_own() {
    let (mut world, mut cursor) = (World::new(), Cursor::default());
    world.send(Hit(0));
    read(&world, &mut cursor);
    world.send(Hit(1));
    let mut twin = cursor.clone();
    assert_eq!([read(&world, &mut cursor), read(&world, &mut twin)], [[1], [1]]);
}

#[test]
fn a_cursor_in_a_resource_rolls_back_with_the_events() {
    fn total(hits: Events<Hit>, mut cursor: ResMut<Cursor<Hit>>) -> u32 {
        hits.read(&mut cursor).map(|hit| hit.0).sum()
    }
    let mut world = World::new();
    world.send(Hit(1));
    assert_eq!(world.run(total), 1);
    world.end_tick();
    world.send(Hit(10));
    let (snapshot, mut loaded) = (world.clone(), reloaded(&world));
    world.send(Hit(100));
    assert_eq!(world.run(total), 110);
    world.clone_from(&snapshot);
    assert_eq!((world.run(total), loaded.run(total)), (10, 10));
}

#[test]
fn a_cursor_left_ahead_of_a_restore_says_so_and_goes_on_from_the_snapshot() {
    let (mut world, mut cursor) = (World::new(), Cursor::default());
    world.send(Hit(0));
    world.end_tick();
    let snapshot = world.clone();
    (1..9).for_each(|n| world.send(Hit(n)));
    read(&world, &mut cursor);
    world.clone_from(&snapshot);
    world.send(Hit(20));
    assert_eq!((read(&world, &mut cursor), cursor.missed()), (vec![20], 0));
    assert!(cursor.lost_place());
    assert_eq!((read(&world, &mut cursor), cursor.lost_place()), (vec![], false));
}

#[test]
fn a_cursor_outside_the_world_sees_the_events_that_replace_those_it_read() {
    for replacements in 0..5 {
        let (mut world, mut cursor) = (World::new(), Cursor::default());
        world.send(Hit(0));
        let snapshot = world.clone();
        (1..3).for_each(|n| world.send(Hit(n)));
        read(&world, &mut cursor);
        world.clone_from(&snapshot);
        (0..replacements).for_each(|n| world.send(Hit(10 + n)));
        assert!(read(&world, &mut cursor).into_iter().eq(10..10 + replacements));
        assert_eq!((cursor.lost_place(), cursor.missed()), (true, 0));
    }
}

#[test]
fn a_cursor_carried_to_another_world_skips_nothing() {
    let (mut first, mut cursor) = (World::new(), Cursor::default());
    (0..3).for_each(|n| first.send(Hit(n)));
    read(&first, &mut cursor);
    for count in 0..6 {
        let mut second = World::new();
        (0..count).for_each(|n| second.send(Hit(n)));
        second.end_tick();
        for second in [&second, &reloaded(&second)] {
            let mut cursor = cursor.clone();
            assert!(read(second, &mut cursor).into_iter().eq(0..count));
            assert!(cursor.lost_place());
        }
    }
}

#[test]
fn a_cursor_in_the_world_never_loses_its_place() {
    let (mut world, mut rng) = (World::new(), fastrand::Rng::with_seed(1));
    let mut snapshots = [(); 3].map(|()| (world.clone(), 0, 0));
    // Events carry their own numbers. `seen` counts those read or missed.
    let (mut sent, mut seen) = (0, 0);
    for _ in 0..scaled(5_000, 100) {
        let snapshot = &mut snapshots[rng.usize(..3)];
        match rng.u8(..12) {
            0 => {
                snapshot.0.clone_from(&world);
                (snapshot.1, snapshot.2) = (sent, seen);
            }
            1 => {
                world.clone_from(&snapshot.0);
                (sent, seen) = (snapshot.1, snapshot.2);
            }
            2 if rng.bool() => world = reloaded(&world),
            2..5 => world.end_tick(),
            5..9 => {
                world.send(Hit(sent));
                sent += 1;
            }
            _ => world.run(|hits: Events<Hit>, mut cursor: ResMut<Cursor<Hit>>| {
                let read = hits.read(&mut cursor).map(|hit| hit.0);
                assert!(!cursor.lost_place() && read.eq(seen + cursor.missed() as u32..sent));
                seen = sent;
            }),
        }
    }
}

#[test]
#[cfg(all(debug_assertions, not(miri)))]
fn a_debug_build_stops_when_events_pile_up() {
    let mut world = World::new();
    for _ in 0..2 {
        world.end_tick();
        (0..1 << 20).for_each(|_| world.send(Miss));
    }
    let message = panic_message(|| world.run(|mut misses: EventsMut<Miss>| misses.send(Miss)));
    assert!(
        ["1048576", "Miss", "`end_tick`"].iter().all(|part| message.contains(part)),
        "{message}"
    );
}

#[test]
fn a_system_answers_one_event_with_another_and_reads_its_own() {
    let mut world = World::new();
    world.send(Hit(0));
    world.send(Hit(0));
    world.end_tick();
    let read_back = world.run(|hits: Events<Hit>, mut misses: EventsMut<Miss>| {
        hits.last_tick().iter().for_each(|_| misses.send(Miss));
        assert_eq!((misses.last_tick().len(), misses.this_tick().len()), (0, 2));
        misses.read(&mut Cursor::default()).count()
    });
    assert_eq!(read_back, 2);
}

mod transient {
    use crate::game::Hit;
    use ecs_core::prelude::*;

    define_world! {
        #[derive(Clone, Serialize, Deserialize)]
        struct World {
            components {}
            resources { cursors: Vec<Cursor<Hit>> = vec![Cursor::default()] }
            events { #[transient] hit: Hit }
        }
    }

    /// Sends events, and gives how many each cursor then reads and has missed.
    fn tick(world: &mut World, count: u32) -> Vec<(usize, u64)> {
        (0..count).for_each(|n| world.send(Hit(n)));
        let read = world.run(|hits: Events<Hit>, mut cursors: ResMut<Vec<Cursor<Hit>>>| {
            cursors.iter_mut().map(|cursor| (hits.read(cursor).count(), cursor.missed())).collect()
        });
        world.end_tick();
        read
    }

    #[test]
    fn a_late_joiner_stays_in_step() {
        let mut host = World::new();
        tick(&mut host, 3);
        host.end_tick();
        let text = serde_json::to_string(&host).unwrap();
        let bytes = host.to_bytes().unwrap();
        for mut joiner in [serde_json::from_str(&text).unwrap(), World::from_bytes(&bytes).unwrap()]
        {
            let mut host = host.clone();
            for world in [&mut host, &mut joiner] {
                world.resource_mut::<Vec<Cursor<Hit>>>().push(Cursor::default());
                assert_eq!(tick(world, 5), [(5, 0), (5, 3)]);
            }
            assert_eq!(host.checksum(), joiner.checksum());
        }
    }

    #[test]
    fn events_that_a_save_left_out_count_as_missed() {
        let mut world = World::new();
        world.send(Hit(0));
        let mut loaded = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
        assert_eq!(tick(&mut loaded, 2), [(2, 1)]);
    }

    #[test]
    fn a_cursor_from_a_save_without_counts_skips_nothing() {
        let version_1 = r#"{"version": 1, "bound": null, "generations": [], "keys": [], "blocks": [],
            "components": {}, "resources": {"cursors": [{"next": 3, "missed": 0}]},
            "templates": {}, "events": {}}"#;
        let mut world: World = serde_json::from_str(version_1).unwrap();
        assert_eq!([tick(&mut world, 5), tick(&mut world, 2)], [[(5, 0)], [(2, 0)]]);
    }
}
