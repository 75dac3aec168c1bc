//! Queries on several threads.

use crate::game::*;
use std::collections::HashSet;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

const MANY: usize = scaled(20_000, 1100);

fn on_threads(count: usize, work: impl FnOnce() + Send) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count);
    pool.build_scoped(|thread| thread.run(), |pool| pool.install(work)).unwrap();
}

#[test]
fn a_small_query_stays_on_the_calling_thread_even_in_a_large_world() {
    let mut world = World::new();
    let entities: Vec<_> = world.spawn_batch((0..MANY as u32).map(Sprite)).collect();
    for &entity in entities.iter().step_by(MANY / 1023).take(1023) {
        world.insert(entity, Health(0)).unwrap();
    }
    // Outside a pool, any shared work would run on another thread.
    let threads = Mutex::new(Vec::new());
    let note = |_| threads.lock().unwrap().push(thread::current().id());
    world.query_mut::<(&Sprite, &mut Health)>().par_for_each(note);
    assert_eq!(threads.into_inner().unwrap(), [thread::current().id(); 1023]);
}

#[test]
fn a_large_query_is_on_two_threads_at_once() {
    let mut world = World::new();
    world.spawn_batch((0..MANY as u32).map(Sprite));
    let (arrived, signal) = (Mutex::new(HashSet::new()), Condvar::new());
    on_threads(2, || {
        world.query_mut::<&mut Sprite>().par_for_each(|_| {
            let mut threads = arrived.lock().unwrap();
            if threads.insert(thread::current().id()) {
                signal.notify_all();
                let patience = Duration::from_secs(60);
                let wait = signal.wait_timeout_while(threads, patience, |all| all.len() < 2);
                assert!(!wait.unwrap().1.timed_out(), "no second thread came");
            }
        });
    });
    assert_eq!(arrived.into_inner().unwrap().len(), 2);
}

#[test]
fn any_number_of_threads_visits_each_match_once_and_marks_only_writes() {
    for threads in [1, 2, 5] {
        let mut world = World::new();
        world.spawn_batch((0..MANY as i32).map(Health));
        world.spawn((Health(0), Player));
        world.end_tick();
        on_threads(threads, || {
            world.run(|mut healths: Query<Mut<Health>, Without<Player>>| {
                healths.par_for_each(|mut health| {
                    if health.0 % 3 == 0 {
                        health.0 += 3;
                    }
                });
            });
        });
        let written = world.query_filtered::<&Health, ChangedThisTick<Health>>();
        assert!(written.map(|health| health.0 - 3).eq((0..MANY as i32).step_by(3)));
    }
}

#[test]
fn disjoint_queries_mark_one_block_from_two_threads() {
    let mut world = World::new();
    let entities: Vec<_> = world.spawn_batch((0..128).map(Health)).collect();
    entities.iter().step_by(2).for_each(|&entity| world.insert(entity, Player).unwrap());
    world.end_tick();
    world.run(
        |even: Query<Mut<Health>, With<Player>>, odd: Query<&mut Health, Without<Player>>| {
            thread::scope(|scope| {
                scope.spawn(|| even.into_iter().for_each(|mut health| health.0 += 1));
                odd.into_iter().for_each(|health| health.0 += 1);
            });
        },
    );
    let marked = world.query_filtered::<&Health, ChangedThisTick<Health>>();
    assert!(marked.map(|health| health.0).eq(1..=128));
}
