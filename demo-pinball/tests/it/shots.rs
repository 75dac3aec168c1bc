//! A player can aim, and everything on the shipped tables is there to be hit.

use std::collections::BTreeSet;

use demo_pinball::components::*;
use demo_pinball::events::Hit;
use demo_pinball::resources::{Input, Phase};
use demo_pinball::{World, tick};
use ecs_core::prelude::*;
use glam::Vec2;

use crate::support::*;

fn press(button: Button) -> Input {
    Input { left: button == Button::Left, right: button == Button::Right, ..IDLE }
}

/// Lays a ball on a resting flipper, `along` pixels from the pivot, rolling towards the tip.
fn lay_ball(world: &mut World, flipper: Entity, along: f32, speed: f32) -> Entity {
    let at = world.get::<Transform>(flipper).unwrap();
    let (axis, length) =
        at.rotation.rotate(world.get::<Shape>(flipper).unwrap().tip()).normalize_and_length();
    let up = axis.perp() * world.get::<Flipper>(flipper).unwrap().swing.signum();
    // The shipped flippers taper from a radius of 9 to one of 5.
    let spot = at.position + axis * along + up * (19.05 - 4.0 * along / (length - 3.5));
    place_ball(world, spot, axis * speed)
}

#[test]
fn the_direction_of_a_shot_varies_smoothly_along_the_flipper() {
    for (name, across) in [("left flipper", 1.0), ("right flipper", -1.0)] {
        let table = mid_ball(TABLES[0].load());
        let flipper = named(&table, name);
        let shoot = |along: u8| {
            let mut world = table.clone();
            let ball = lay_ball(&mut world, flipper, along.into(), 120.0);
            run(&mut world, 5, press(table.get::<Flipper>(flipper).unwrap().button));
            let velocity = world.get::<RigidBody>(ball).unwrap().velocity;
            across * Vec2::NEG_Y.angle_to(velocity).to_degrees()
        };
        let angles: Vec<_> = (14..=62).map(shoot).collect();
        for pair in angles.windows(2) {
            assert!((-0.3..3.0).contains(&(pair[1] - pair[0])), "{name}: {angles:.1?}");
        }
        assert!(angles[0] < 3.0 && angles[angles.len() - 1] > 33.0, "{name}: {angles:.1?}");
    }
}

/// Holds `input` for `ticks`, then watches the ball until it is lost, noting what it hits.
fn follow(mut world: World, ticks: u32, input: Input, hit: &mut BTreeSet<Entity>) {
    for elapsed in 0..ticks + 300 {
        tick(&mut world, if elapsed < ticks { input } else { IDLE });
        hit.extend(world.events::<Hit>().last_tick().iter().map(|hit| hit.target));
        if world.query::<&Ball>().count() == 0 {
            return;
        }
    }
}

#[test]
fn every_target_can_be_hit_from_a_flipper_or_the_plunger() {
    for builtin in TABLES {
        let mut hit = BTreeSet::new();
        let mut served = builtin.load();
        run(&mut served, 60, IDLE);
        assert_eq!(game(&served).phase, Phase::Ready);
        for pull in 1..=50 {
            follow(served.clone(), pull, Input { launch: true, ..IDLE }, &mut hit);
        }

        let table = mid_ball(builtin.load());
        for (flipper, &Flipper { button, .. }) in table.query::<(Entity, &Flipper)>() {
            for (speed, wait) in
                [0.0, 100.0, 250.0].into_iter().flat_map(|v| (0..30).map(move |t| (v, t)))
            {
                let mut world = table.clone();
                lay_ball(&mut world, flipper, 4.0, speed);
                run(&mut world, wait, IDLE);
                follow(world, 10, press(button), &mut hit);
            }
        }

        let targets = table.query_filtered::<(Entity, &Name), (Or<(With<Collider>, With<Sensor>)>, Or<(With<Score>, With<Ramp>)>)>();
        let missed: Vec<_> =
            targets.filter(|(it, _)| !hit.contains(it)).map(|(_, name)| name).collect();
        assert!(missed.is_empty(), "{builtin:?}: {missed:?}");
    }
}
