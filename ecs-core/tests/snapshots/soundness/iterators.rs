//! Iterators that lie, and values that are forgotten rather than dropped.

#![allow(clippy::forget_non_drop, reason = "nothing may come to depend on these being dropped")]

use super::scene::*;
use crate::heap::measure;
use ecs_core::prelude::*;
use std::mem::forget;

/// Says `hint` whatever it holds, and after its end starts again.
struct Liar {
    left: usize,
    hint: (usize, Option<usize>),
}

impl Iterator for Liar {
    type Item = Whole;

    fn next(&mut self) -> Option<Whole> {
        self.left = self.left.wrapping_sub(1);
        (self.left != usize::MAX).then(whole)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.hint
    }
}

const HINTS: [(usize, Option<usize>); 4] =
    [(0, Some(0)), (5, Some(2)), (1_000, Some(1_000)), (usize::MAX, None)];

#[test]
fn a_size_hint_does_not_decide_what_is_spawned() {
    for (hint, left) in HINTS.into_iter().flat_map(|hint| [0, 1, 64, 65].map(|left| (hint, left))) {
        let mut bounded = Lab::bounded(BOUND);
        assert_eq!(bounded.spawn_batch(Liar { left, hint }).count(), left);
        assert_eq!(bounded.len(), left);
        assert_whole(bounded);

        let mut growing = Lab::new();
        let (spawned, usage) = measure(|| growing.spawn_batch(Liar { left, hint }).len());
        assert_eq!((spawned, growing.query::<(&Body, &Limb)>().count()), (left, left));
        assert!(usage.peak < 16 << 20, "{hint:?} took {usage:?}");
    }
}

#[test]
fn a_forgotten_iterator_costs_nothing() {
    let mut lab = lab();
    forget(lab.spawn_batch([whole(), whole()]));
    forget(lab.stamp_many::<Whole>(2, |_, _| {}));
    let mut limbs = lab.query_mut::<Mut<Limb>>();
    forget(limbs.next());
    forget(limbs);
    forget(lab.query_mut::<&mut Body>().chunks());
    forget(lab.view_mut::<&mut Body, ()>());
    assert_eq!(lab.query_mut::<&mut Limb>().count(), 7);
    assert_whole(lab);
}

#[test]
fn forgotten_commands_still_apply() {
    let mut lab = lab();
    let old = first(&lab);
    let new =
        lab.run(|mut commands: Commands<Lab>, bodies: Query<&mut Body>, ping: EventsMut<Ping>| {
            commands.despawn(old);
            let new = commands.spawn(whole());
            forget((commands, bodies, ping));
            new
        });
    assert!(lab.has::<Whole>(new) && !lab.contains(old));
    assert_whole(lab);
}

#[test]
fn commands_swapped_between_worlds_keep_to_their_own() {
    let (mut outer, mut inner) = (lab(), Lab::bounded(BOUND));
    outer.run(|a: Commands<Lab>| {
        inner.run(|b: Commands<Lab>| {
            let (mut a, mut b) = (a, b);
            std::mem::swap(&mut a, &mut b);
            a.spawn(whole());
        });
    });
    assert_eq!((outer.len(), inner.len()), (4, 1));
    drop(outer);
    assert_whole(inner);
}
