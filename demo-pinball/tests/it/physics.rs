//! Nothing passes through anything, and what should be calm is calm.

use demo_pinball::components::*;
use demo_pinball::physics::{self, BALL_RADIUS, MAX_SPEED, STEPS_PER_TICK};
use demo_pinball::resources::{Controls, Input};
use demo_pinball::{Builtin, World, tick};
use ecs_core::prelude::*;
use glam::Vec2;

use crate::support::*;

/// The last is over the cap.
const SPEEDS: [f32; 5] = [100.0, 600.0, 1400.0, MAX_SPEED, 9000.0];

fn direction(degrees: i32) -> Vec2 {
    Vec2::from_angle((degrees as f32).to_radians())
}

fn velocity(world: &World, ball: Entity) -> Vec2 {
    world.get::<RigidBody>(ball).unwrap().velocity
}

/// The distance from a ball's centre to an entity's chain, worked out apart from the game's code.
fn clearance(world: &World, ball: Entity, other: Entity) -> f32 {
    let center = world.get::<Transform>(other).unwrap().to_local(position(world, ball));
    let to_edge = |(a, b): (Vec2, Vec2)| {
        let share = ((center - a).dot(b - a) / a.distance_squared(b).max(1e-9)).clamp(0.0, 1.0);
        center.distance(a.lerp(b, share))
    };
    world.get::<Shape>(other).unwrap().edges().map(to_edge).fold(f32::MAX, f32::min)
}

/// Steps the physics, calling `before` with each step's number, and gives the least clearance.
/// Things close by under half a radius in a step, so a ball that went through would show here.
fn closest_approach(
    world: &mut World,
    [ball, other]: [Entity; 2],
    ticks: u32,
    mut before: impl FnMut(&mut World, u32),
) -> f32 {
    let mut least = f32::MAX;
    for step in 0..ticks * STEPS_PER_TICK {
        if step % STEPS_PER_TICK == 0 {
            physics::prepare(world);
        }
        before(world, step);
        physics::step(world);
        least = least.min(clearance(world, ball, other));
    }
    least
}

#[test]
fn no_ball_passes_through_a_wall_of_no_thickness() {
    let attributes = r#"id="1" name="wall" x="0" y="500" width="1000" height="0""#;
    let table = small_table(&object(attributes, &[("collider", &member("thickness", "float", 0))]));
    let wall = named(&table, "wall");
    for speed in SPEEDS {
        for angle in (10..=170).step_by(10) {
            for offset in 0..5 {
                let mut world = table.clone();
                let start = (500.0, 486.0 - 0.5 * offset as f32);
                let ball = place_ball(&mut world, start, direction(angle) * speed);
                let least = closest_approach(&mut world, [ball, wall], 9, |_, _| {});
                assert!(
                    (BALL_RADIUS - 0.01..BALL_RADIUS + 0.5).contains(&least),
                    "{speed} {angle}: {least}"
                );
                assert!(position(&world, ball).y < 500.0);
            }
        }
    }
}

#[test]
fn no_ball_passes_through_a_flipper_in_any_phase_of_its_stroke() {
    let mut table = mid_ball(Builtin::Nova.load());
    let flipper = named(&table, "left flipper");
    let others: Vec<_> = table.query::<Entity>().filter(|&it| it != flipper).collect();
    assert_eq!(table.despawn_batch(others.iter().copied()), others.len());
    table.get_mut::<Flipper>(flipper).unwrap().speed = MAX_SPEED;
    let home = *table.get::<Transform>(flipper).unwrap();

    let (mut shots, mut struck) = (0, 0);
    for speed in SPEEDS {
        for angle in (0..360).step_by(30) {
            for along in [10.0, 35.0, 55.0, 66.0] {
                // The flipper rises on this step and falls 48 later; the ball arrives near step 64.
                for rise in (0..80).step_by(7) {
                    let mut world = table.clone();
                    let aim = home.to_table(Vec2::new(along, -0.3 * along));
                    let distance = (speed.min(MAX_SPEED) * 64.0 * physics::STEP).max(85.0);
                    let ball = place_ball(
                        &mut world,
                        aim - direction(angle) * distance,
                        direction(angle) * speed,
                    );
                    if clearance(&world, ball, flipper) < 2.0 * BALL_RADIUS {
                        continue;
                    }
                    let least = closest_approach(&mut world, [ball, flipper], 9, |world, step| {
                        world.resource_mut::<Controls>().now.left =
                            (rise..rise + 48).contains(&step);
                    });
                    assert!(least > BALL_RADIUS, "{speed} {angle} {along} {rise}: {least}");
                    shots += 1;
                    struck += u32::from(least < BALL_RADIUS + 2.0);
                }
            }
        }
    }
    assert!(struck > 1000, "only {struck} of {shots} shots met the flipper");
}

#[test]
fn no_ball_passes_through_another() {
    let table = small_table("");
    for (fast, slow) in SPEEDS.into_iter().flat_map(|a| SPEEDS.map(|b| (a, b))) {
        for angle in (0..180).step_by(30) {
            for miss in [0.0, 5.0, 12.0, 18.0] {
                let (mut world, way) = (table.clone(), direction(angle));
                let a = place_ball(&mut world, 500.0 - way * 14.0, way * fast);
                let b = place_ball(&mut world, 500.0 + way * 14.0 + way.perp() * miss, -way * slow);
                let least = closest_approach(&mut world, [a, b], 8, |_, _| {});
                assert!(
                    (least - 2.0 * BALL_RADIUS).abs() < 0.01,
                    "{fast} {slow} {angle} {miss}: {least}"
                );
            }
        }
    }
}

#[test]
fn a_cradled_ball_lies_still_for_ten_seconds() {
    let both = Input { left: true, right: true, ..IDLE };
    for (builtin, side) in TABLES.into_iter().flat_map(|it| [(it, "left"), (it, "right")]) {
        let mut world = mid_ball(builtin.load());
        let pivot = position(&world, named(&world, &format!("{side} flipper")));
        run(&mut world, 10, both);
        let ball = place_ball(&mut world, pivot - Vec2::Y * 30.0, Vec2::ZERO);
        run(&mut world, 240, both);
        let (rest, score) = (position(&world, ball), game(&world).score);
        assert!(rest.distance(pivot) < 30.0);
        for _ in 0..600 {
            tick(&mut world, both);
            assert!(position(&world, ball).distance(rest) < 0.02, "{builtin:?} {side}");
        }
        assert_eq!(game(&world).score, score);
    }
}

/// The greatest gap between a rolling ball and the walls of `world`, which are 4 thick.
fn highest_hop(mut world: World, start: Vec2, velocity: Vec2, end_x: f32) -> f32 {
    let walls: Vec<_> =
        world.query_filtered::<Entity, (With<Collider>, Without<Plunger>)>().collect();
    let ball = place_ball(&mut world, start, velocity);
    let mut highest: f32 = 0.0;
    while position(&world, ball).x < end_x {
        physics::prepare(&mut world);
        physics::step(&mut world);
        let nearest =
            walls.iter().map(|&wall| clearance(&world, ball, wall)).fold(f32::MAX, f32::min);
        highest = highest.max(nearest - BALL_RADIUS - 2.0);
    }
    highest
}

fn wall(id: usize, points: impl Iterator<Item = Vec2>) -> String {
    let points: Vec<_> = points.map(|point| format!("{},{}", point.x, point.y)).collect();
    format!(
        r#"<object id="{id}" type="Wall" x="0" y="0"><polyline points="{}"/></object>"#,
        points.join(" ")
    )
}

#[test]
fn a_rolling_ball_does_not_jump_at_joints() {
    // A straight slope of ten objects, each of three edges.
    let slope = direction(15);
    let at = |i: usize| Vec2::new(50.0, 300.0) + slope * 25.0 * i as f32;
    let pieces: String = (0..10).map(|i| wall(i + 1, (3 * i..=3 * i + 3).map(at))).collect();
    // A bowl of four objects, whose edges meet at 5 degrees.
    let rim = |i: i32| 500.0 + direction(170 - 5 * i) * 300.0;
    let bowl: String = (0..4).map(|i| wall(i as usize + 1, (5 * i..=5 * i + 5).map(rim))).collect();
    let edge = (rim(1) - rim(0)).normalize();

    for speed in [0.0, 200.0, 900.0, MAX_SPEED] {
        let hop =
            highest_hop(small_table(&pieces), at(1) - slope.perp() * 12.0, slope * speed, 740.0);
        assert!(hop < 0.01, "on the slope at {speed}: {hop}");
        let start = rim(0).midpoint(rim(1)) - edge.perp() * 12.0;
        let hop = highest_hop(small_table(&bowl), start, edge * speed, 520.0);
        assert!(hop < 0.01, "in the bowl at {speed}: {hop}");
    }
}

#[test]
fn a_gate_lets_balls_up_and_not_down() {
    let mut world = small_table(
        r#"<object id="1" type="OneWayGate" x="400" y="500"><polyline points="0,0 200,0"/></object>"#,
    );
    let ball = place_ball(&mut world, (500.0, 560.0), (0.0, -600.0));
    run(&mut world, 240, IDLE);
    assert!((position(&world, ball).y - 488.0).abs() < 0.1);
}

#[test]
fn a_moving_collider_bats_a_ball_with_its_own_speed() {
    let attributes = r#"id="1" type="Wall" x="400" y="498" width="200" height="4""#;
    let mut world =
        small_table(&object(attributes, &[("animator", &member("spin", "float", -360))]));
    let ball = place_ball(&mut world, (580.0, 480.0), Vec2::ZERO);
    run(&mut world, 3, IDLE);
    assert!(velocity(&world, ball).y < -500.0, "{}", velocity(&world, ball));
}

#[test]
fn things_sleep_until_a_ball_comes_near() {
    let mut world = small_table(
        r#"<object id="1" name="post" type="Post" x="490" y="490" width="20" height="20"><ellipse/></object>"#,
    );
    let post = named(&world, "post");
    let ball = place_ball(&mut world, (505.0, 100.0), Vec2::ZERO);
    run(&mut world, 1, IDLE);
    assert!(world.has::<Asleep>(post));
    run_until(&mut world, |world| !world.has::<Asleep>(post));
    assert!((420.0..470.0).contains(&position(&world, ball).y));
    run_until(&mut world, |world| world.has::<Asleep>(post));
    assert!(velocity(&world, ball).x > 100.0, "it should have bounced off the post");
}
