//! Every way through a query gives the same result, on every pattern of slots.

use ecs_core::prelude::*;
use ecs_core::{QueryFilter, QueryIter, Within};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Clone, Copy, Debug)]
struct Position([f32; 3]);

#[derive(Clone, Copy, Debug)]
struct Velocity([f32; 3]);

define_world! {
    #[derive(Clone)]
    struct World {
        components { #[track] position: Position, velocity: Velocity, slot: usize }
    }
}

/// A summary word covers 4,096 slots, so this spans three and ends inside a block.
const SLOTS: usize = if cfg!(miri) { 200 } else { 2 * 4096 + 200 };

type Movers<'w> = QueryIter<'w, (&'w mut Position, &'w Velocity)>;

/// Rounds differently if it is fused or reordered.
fn advance((position, velocity): (&mut Position, &Velocity)) {
    for (x, v) in position.0.iter_mut().zip(velocity.0) {
        *x = (*x * 1.1 + v) / 3.0 + v * v;
    }
}

/// For each pattern, its name and the slots that match.
fn patterns() -> Vec<(String, Vec<usize>)> {
    let mut patterns = Vec::new();
    let mut add = |name: String, matches: &mut dyn FnMut(usize) -> bool| {
        patterns.push((name, (0..SLOTS).filter(|&slot| matches(slot)).collect()));
    };
    let mut random = fastrand::Rng::with_seed(1);
    for percent in [0, 1, 50, 80, 95, 99, 100] {
        add(format!("{percent}%"), &mut |_| random.u32(..100) < percent);
    }
    // Runs on both sides of the length at which a block is split.
    for period in [2, 16, 17, 18, 64, 65, 129] {
        add(format!("a hole in {period}"), &mut |slot| slot % period != 0);
    }
    add("every other block".into(), &mut |slot| slot / 64 % 2 == 0);
    add("the ends of blocks".into(), &mut |slot| matches!(slot % 64, 0 | 63));
    add("the outer groups".into(), &mut |slot| slot / 4096 != 1);
    let runs = [0..64, 1..128, 63..65, 40..4096, 4095..4097, 4032..4160, 4096..8192, 4000..SLOTS];
    for run in runs.into_iter().chain([SLOTS - 1..SLOTS, 8192..8193]) {
        add(format!("{run:?}"), &mut |slot| run.contains(&slot));
    }
    patterns.into_iter().step_by(if cfg!(miri) { 5 } else { 1 }).collect()
}

fn start(slot: usize) -> (Position, Velocity) {
    let x = slot as f32;
    (Position([x, 0.1 * x, -x]), Velocity([1.0 / (x + 3.0), 0.3, x * 1e-39]))
}

/// A world in which only `matches` move. Each other slot is dead or lacks a component.
fn world_with(matches: &[usize]) -> World {
    let mut world = World::new();
    let entities: Vec<_> = world.spawn_batch((0..SLOTS).map(|slot| (start(slot), slot))).collect();
    for entity in entities.into_iter().filter(|e| matches.binary_search(&e.slot()).is_err()) {
        match entity.slot() % 5 {
            0 => world.despawn(entity).unwrap(),
            1 => _ = world.remove::<Position>(entity).unwrap(),
            _ => _ = world.remove::<Velocity>(entity).unwrap(),
        }
    }
    world.end_tick();
    world
}

/// Checks that `go` advances and marks the matches in the range that it returns, and nothing else.
fn check(go: impl Fn(Movers<'_>, usize) -> Range<usize>) {
    for (name, matches) in patterns() {
        let mut world = world_with(&matches);
        let visited = &matches[go(world.query_mut(), matches.len())];
        for (&slot, position) in world.query::<(&usize, &Position)>() {
            let (mut expected, velocity) = start(slot);
            if visited.binary_search(&slot).is_ok() {
                advance((&mut expected, &velocity));
            }
            assert_eq!(
                position.0.map(f32::to_bits),
                expected.0.map(f32::to_bits),
                "{name}: {slot}"
            );
        }
        let marked = world.query_filtered::<&usize, ChangedThisTick<Position>>();
        assert!(marked.eq(visited), "{name}");
    }
}

/// Takes items one by one, and says how many.
fn step(movers: &mut Movers<'_>, count: usize) -> usize {
    (0..count).map_while(|_| movers.next()).map(advance).count()
}

fn advance_chunks(movers: Movers<'_>) {
    for (positions, velocities) in movers.chunks() {
        assert!(positions.len() == velocities.len() && !positions.is_empty());
        positions.iter_mut().zip(velocities).for_each(advance);
    }
}

const WAYS: [fn(Movers<'_>); 5] = [
    |movers| movers.for_each(advance),
    |movers| movers.for_each_baseline(advance),
    |movers| movers.par_for_each(advance),
    advance_chunks,
    |movers| {
        for item in movers {
            advance(item);
        }
    },
];

#[test]
fn tuned_baseline_parallel_chunked_and_plain_loops_give_the_same_bits() {
    for way in WAYS {
        check(|movers, len| {
            way(movers);
            0..len
        });
    }
}

#[test]
fn each_way_finishes_a_partly_consumed_iterator() {
    for (way, head) in WAYS[..4].iter().flat_map(|way| [(way, 1), (way, 70)]) {
        check(|mut movers, len| {
            step(&mut movers, head);
            way(movers);
            0..len
        });
    }
}

#[test]
fn stopping_early_and_counting_touch_nothing_more() {
    for head in [0, 65] {
        check(|mut movers, len| {
            let taken = step(&mut movers, head);
            assert_eq!(movers.count(), len - taken);
            0..taken
        });
    }
}

#[test]
fn every_way_goes_in_ascending_order() {
    for (name, matches) in patterns() {
        let world = world_with(&matches);
        let slots = world.query_filtered::<&usize, (With<Position>, With<Velocity>)>();
        let (mut tuned, mut baseline, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
        slots.clone().for_each(|&slot| tuned.push(slot));
        slots.clone().for_each_baseline(|&slot| baseline.push(slot));
        assert_eq!(slots.clone().pack(&mut bytes), matches.len(), "{name}");
        assert!(tuned == matches && baseline == matches && slots.clone().eq(&matches), "{name}");
        assert!(bytes == bytemuck::cast_slice::<usize, u8>(&matches), "{name}");
        assert!(slots.clone().chunks().flatten().eq(&matches), "{name}");
        assert_eq!(slots.last(), matches.last(), "{name}");

        let masked = world.query_mask(Mask::of::<(Position, Velocity)>());
        assert!(masked.map(Entity::slot).eq(matches), "{name}");
    }
}

#[test]
fn filters_that_need_no_component_pass_only_the_living() {
    for (name, matches) in patterns() {
        let world = world_with(&matches);
        let others =
            (0..SLOTS).filter(|slot| slot % 5 != 0 && matches.binary_search(slot).is_err());
        let mut iter = world.query_filtered::<Entity, Or<(Without<Position>, Without<Velocity>)>>();
        let mut folded = Vec::new();
        iter.clone().for_each(|entity| folded.push(entity.slot()));
        assert!(others.clone().eq(folded) && iter.by_ref().map(Entity::slot).eq(others), "{name}");
        assert_eq!((iter.next(), iter.count()), (None, 0), "{name}");
        assert_eq!(world.query::<Option<&Velocity>>().count(), world.len(), "{name}");
    }
}

#[test]
fn a_world_may_end_just_before_on_or_after_a_boundary() {
    let boundaries: &[usize] = if cfg!(miri) { &[64] } else { &[64, 4096, 8192] };
    for len in boundaries.iter().flat_map(|boundary| boundary - 1..=boundary + 1) {
        // A bounded world has no spare blocks at its end.
        let mut world = World::bounded(len);
        world.spawn_batch(0..len);
        let (slots, total) = (world.query::<&usize>(), AtomicUsize::new(0));
        slots.clone().par_for_each(|slot| _ = total.fetch_add(slot + 1, Relaxed));
        let folded = slots.clone().fold(0, |total, slot| total + slot + 1);
        assert_eq!([folded, total.into_inner()], [len * (len + 1) / 2; 2]);
        assert_eq!(slots.clone().count(), len);
        assert!(slots.copied().eq(0..len));
    }
}

#[test]
fn columns_may_end_in_different_blocks() {
    for (placed, moving) in [(0, SLOTS), (1, SLOTS), (64, 65), (SLOTS, 0), (SLOTS, 63), (130, 70)] {
        let mut world = World::new();
        let all: Vec<_> = world.spawn_batch(0..SLOTS).collect();
        all[..placed].iter().for_each(|&entity| world.insert(entity, start(0).0).unwrap());
        all[..moving].iter().for_each(|&entity| world.insert(entity, start(0).1).unwrap());
        // A copy has no spare blocks.
        let world = world.clone();
        let (both, either) = (placed.min(moving), placed.max(moving));
        finds::<(With<Position>, With<Velocity>)>(&world, &all, 0..both);
        finds::<Or<(With<Position>, With<Velocity>)>>(&world, &all, 0..either);
        finds::<(With<Position>, Without<Velocity>)>(&world, &all, both..placed);
        finds::<Or<(Without<Position>, Without<Velocity>)>>(&world, &all, both..SLOTS);
        finds::<ChangedThisTick<Position>>(&world, &all, 0..placed);

        let options = world.query::<(&usize, Option<(&Position, &Velocity)>)>();
        let agrees = |(&slot, option): (&usize, Option<_>)| option.is_some() == (slot < both);
        assert_eq!(options.clone().fold(0, |sum, item| sum + usize::from(agrees(item))), SLOTS);
        assert!(options.into_iter().all(agrees));
    }
}

/// Checks that each way of asking finds just the `expected` part of `all`.
fn finds<F: QueryFilter + Within<World>>(world: &World, all: &[Entity], expected: Range<usize>) {
    let (view, expected) = (world.view::<Entity, F>(), &all[expected]);
    let mut folded = Vec::new();
    view.iter().for_each(|entity| folded.push(entity));
    assert_eq!(folded, expected);
    assert!(view.iter().eq(folded.clone()));
    assert!(all.iter().filter_map(|&entity| view.get(entity)).eq(folded));
}
