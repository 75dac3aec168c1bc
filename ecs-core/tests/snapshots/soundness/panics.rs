//! A panic at each call of user code, in each operation that makes any.

use super::probe::{Plain, alive, panic_after, user_code};
use super::scene::*;
use ecs_core::prelude::*;

/// Runs the operation on a new world again and again, with the panic one call later each time.
/// What `prepare` makes is dropped before the world is checked.
fn survives<T>(prepare: fn(&Lab) -> T, operation: fn(&mut Lab, &mut T)) {
    for calls in 0.. {
        let mut lab = lab();
        let mut prepared = prepare(&lab);
        let panicked = panic_after(calls, || operation(&mut lab, &mut prepared));
        drop(prepared);
        println!("with a panic after {calls} calls");
        assert_whole(lab);
        if !panicked {
            return assert!(calls > 0, "the operation runs no user code");
        }
    }
}

macro_rules! operations {
    ($($name:ident: |$lab:pat_param $(, $prepared:ident)?| $operation:expr $(, given $prepare:expr)?;)*) => {$(
        #[test]
        fn $name() {
            survives(|_lab| ($(($prepare)(_lab),)?), |$lab, ($($prepared,)?)| _ = $operation);
        }
    )*};
}

operations! {
    new: |_| Lab::new();
    drop_world: |_, other| other.take(), given |_| Some(lab());
    stamp: |lab| lab.spawn_whole();
    try_stamp: |lab| lab.try_stamp::<Whole>();
    stamp_with: |lab| lab.stamp_with::<Whole>(|whole| whole.body = Body::default());
    stamp_many: |lab| lab.stamp_many::<Whole>(3, |_, _| user_code());
    spawn_batch: |lab| lab.spawn_batch(Noisy(3));
    reset_templates: |lab| lab.reset_templates();
    overwrite: |lab| lab.insert(first(lab), whole());
    insert_on_the_dead: |lab| lab.insert(Entity::DANGLING, whole());
    remove: |lab| lab.remove::<(Limb, Body)>(first(lab));
    despawn: |lab| lab.despawn(first(lab));
    despawn_batch: |lab| {
        let doomed = [lab.spawn(Plain(1)), first(lab), lab.spawn(Plain(2))];
        lab.despawn_batch(doomed.into_iter().inspect(|_| user_code()))
    };
    despawn_all: |lab| lab.despawn_all();
    end_tick: |lab| lab.end_tick();

    for_each: |lab| lab.query_mut::<&mut Limb>().for_each(|limb| *limb = Limb::default());
    for_each_pair: |lab| lab.query_mut::<&mut Body>().for_each_pair(|_, _| user_code());
    for_each_in: |lab| {
        let twice = [first(lab); 2].into_iter().inspect(|_| user_code());
        lab.view_mut::<Mut<Limb>, ()>().for_each_in(twice, |mut limb| *limb = Limb::default());
    };
    par_for_each_on_this_thread: |lab| lab.query_mut::<&mut Body>().par_for_each(|_| user_code());
    system: |lab| lab.run(|mut stock: ResMut<Stock>| *stock = Stock::default());
    commands: |lab| lab.run(order_everything);

    clone: |lab| lab.clone();
    restore_more: |lab, source| lab.clone_from(source), given larger;
    restore_fewer: |lab, source| lab.clone_from(source), given |_| Lab::bounded(BOUND);
    snapshot: |lab, ring| (ring.push(lab), ring.rewind(1, lab)), given full_ring;
    make_local: |_, copy| copy.run(|_: ResMut<Stock>, _: Res<Device>| {}), given Lab::clone;

    template_prefab: |lab| lab.template_prefab("Whole");
    entity_prefab: |lab| lab.entity_prefab(first(lab)).clone();
    edit_prefab: |_| Prefab::<Lab>::new().with(whole()).with(whole()).remove_mask(Mask::of::<Whole>());
    refused_prefab: |lab| lab.spawn_prefab(Prefab::new().with(Limb::new()));

    debug: |lab| format!("{lab:?}");
    save: |lab| serde_json::to_string(lab);
    checksum: |lab| lab.checksum();
    diff: |lab, other| lab.diff(other), given Lab::clone;
    load: |_, bytes| postcard::from_bytes::<Lab>(bytes), given saved;
    // A cut save is refused before any value is made. This one fails at its last events.
    load_damaged: |_, text| serde_json::from_str::<Lab>(text).unwrap_err(), given |lab| serde_json::to_string(lab).unwrap().replace("\"q\"", "\"x\"");
}

/// An iterator in which every method is user code.
struct Noisy(usize);

impl Iterator for Noisy {
    type Item = Whole;

    fn next(&mut self) -> Option<Whole> {
        user_code();
        self.0 = self.0.checked_sub(1)?;
        Some(whole())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        user_code();
        (0, None)
    }
}

impl Drop for Noisy {
    fn drop(&mut self) {
        user_code();
    }
}

fn order_everything(limbs: Query<Entity, With<Limb>>, mut commands: Commands<Lab>) {
    let (old, captured): (Vec<_>, _) = (limbs.iter().collect(), Body::new());
    let new = commands.spawn(whole());
    commands.stamp::<Whole>();
    user_code();
    commands.stamp_with::<Whole>(move |whole| whole.body = captured);
    commands.spawn_prefab(Prefab::new().with(whole())).unwrap();
    commands.insert(new, whole());
    commands.remove::<(Body, Limb)>(old[0]);
    commands.despawn(old[1]);
    commands.insert(old[1], whole());
    commands.spawn(Plain(1));
    user_code();
}

fn larger(lab: &Lab) -> Lab {
    let mut larger = lab.clone();
    larger.spawn_batch([whole(), whole()]);
    larger.despawn(first(lab)).unwrap();
    larger.send(Ping::new());
    larger
}

fn full_ring(lab: &Lab) -> Snapshots<Lab> {
    let mut ring = Snapshots::new(2);
    (0..2).for_each(|_| ring.push(&larger(lab)));
    ring
}

fn saved(lab: &Lab) -> Vec<u8> {
    postcard::to_allocvec(lab).unwrap()
}

#[test]
fn a_batch_that_panics_in_its_second_block_keeps_those_before() {
    let mut lab = Lab::bounded(BOUND);
    let bundles = (0..).map(|_| (user_code(), whole()));
    assert!(panic_after(66, || _ = lab.spawn_batch(bundles)));
    assert_eq!(lab.len(), 66);
    assert_whole(lab);
}

#[test]
fn a_handle_from_a_system_that_panicked_is_dead_for_good() {
    let mut lab = lab();
    let (before, mut promised) = (alive(), Entity::DANGLING);
    let system = |mut commands: Commands<Lab>| {
        promised = commands.spawn(whole());
        user_code();
    };
    assert!(panic_after(0, || lab.run(system)));
    assert_eq!(alive(), before);
    assert!(lab.stamp_many::<Whole>(5, |_, _| {}).all(|entity| entity != promised));
    assert!(!lab.contains(promised));
    assert_whole(lab);
}

#[test]
fn the_librarys_own_panics_leave_the_world_whole() {
    let operations: [fn(&mut Lab); 3] = [
        |lab| _ = lab.spawn_batch(std::iter::repeat_with(whole)),
        |lab| {
            lab.run(|mut commands: Commands<Lab>| (0..99).for_each(|_| _ = commands.spawn(whole())))
        },
        |lab| {
            let entity = first(lab);
            lab.run(|mut commands: Commands<Lab>| {
                commands.remove::<Body>(entity);
                commands.spawn(whole());
            });
        },
    ];
    for operation in operations {
        let mut lab = lab();
        let attempt = std::panic::AssertUnwindSafe(|| operation(&mut lab));
        assert!(std::panic::catch_unwind(attempt).is_err());
        lab.despawn(first(&lab)).unwrap();
        assert_whole(lab);
    }
}

#[test]
fn a_panic_on_another_thread_reaches_the_caller() {
    define_world! { struct Crowd { components { number: Box<usize> } } }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut crowd = Crowd::new();
    crowd.spawn_batch((0..1_100).map(Box::new));
    let renew = |number: &mut Box<usize>| {
        let old = std::mem::take(number);
        **number = *old;
        assert_ne!(*old, 1_000);
    };
    let attempt = || pool.install(|| crowd.query_mut::<&mut Box<usize>>().par_for_each(renew));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt)).is_err());
    assert!(crowd.query::<&Box<usize>>().map(|number| **number).eq(0..1_100));
}
