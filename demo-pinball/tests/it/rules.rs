//! Each component does its own part, whatever else the entity has.

use demo_pinball::components::*;
use demo_pinball::events::Signal;
use demo_pinball::resources::{Banner, Faults, Game, Input, Nudge, Phase, Tilt};
use demo_pinball::{Builtin, World};
use ecs_core::prelude::*;
use glam::Vec2;

use crate::support::*;

const SLAB: &str = r#"id="1" name="slab" x="400" y="500" width="200" height="20""#;
const UP: Input = Input { nudge: Some(Nudge::Up), ..IDLE };

/// Fires an entity by name, with time for what that sets off.
fn fire(world: &mut World, name: &str) {
    world.send(Signal(named(world, name)));
    run(world, 5, IDLE);
}

fn is_lit(world: &World, name: &str) -> bool {
    world.has::<Lit>(named(world, name))
}

fn balls(world: &World) -> usize {
    world.query::<&Ball>().count()
}

#[test]
fn a_bumper_without_its_kicker_is_a_post() {
    let rebound = |components: &[(&str, &str)]| {
        let mut world = small_table(&object(SLAB, components));
        let ball = place_ball(&mut world, (500.0, 480.0), (0.0, 200.0));
        run(&mut world, 4, IDLE);
        assert_eq!(game(&world).score, 100);
        -world.get::<RigidBody>(ball).unwrap().velocity.y
    };
    let parts = [("collider", ""), ("score", ""), ("light", ""), ("kicker", "")];
    assert!(rebound(&parts) > 500.0);
    assert!(rebound(&parts[..3]) < 100.0);
}

#[test]
fn one_hit_scores_once_lights_up_and_shows_its_points() {
    let dead = member("bounce", "float", 0);
    for surface in [("collider", dead.as_str()), ("sensor", "")] {
        for speed in [30.0, 300.0, 2300.0] {
            let mut world = small_table(&object(SLAB, &[surface, ("score", "")]));
            world.resource_mut::<Game>().multiplier = 3;
            place_ball(&mut world, (500.0, 484.0), (0.0, speed));
            run_until(&mut world, |world| game(world).score > 0);
            assert!(world.has::<Flash>(named(&world, "slab")));
            assert_eq!(
                world.query::<&Popup>().map(|popup| popup.points).collect::<Vec<_>>(),
                [300]
            );
            // The ball comes to rest on the collider, or crosses the sensor.
            run(&mut world, 120, IDLE);
            assert_eq!(game(&world).score, 300, "{surface:?} at {speed}");
            assert_eq!(world.query::<&Popup>().count() + world.query::<&Flash>().count(), 0);
        }
    }
}

#[test]
fn completing_the_lanes_raises_the_multiplier_and_flippers_shift_them() {
    let mut world = mid_ball(Builtin::Nova.load());
    let lanes = ["lane N", "lane O", "lane V", "lane A"];
    fire(&mut world, "lane N");
    run(&mut world, 3, Input { right: true, ..IDLE });
    assert_eq!(lanes.map(|lane| is_lit(&world, lane)), [false, true, false, false]);
    for lane in ["lane N", "lane V", "lane A"] {
        assert_eq!(game(&world).multiplier, 1);
        fire(&mut world, lane);
    }
    assert_eq!(game(&world).multiplier, 2);
    assert!(is_lit(&world, "2x lamp") && !is_lit(&world, "3x lamp"));
    assert_eq!(lanes.map(|lane| is_lit(&world, lane)), [false; 4]);
}

#[test]
fn the_drop_targets_light_a_multiball_that_the_hole_starts() {
    let mut world = mid_ball(Builtin::Nova.load());
    fire(&mut world, "dock");
    assert_eq!(game(&world).in_play, 1);
    for number in 1..=3 {
        assert_eq!(world.query::<&Down>().count(), number - 1);
        fire(&mut world, &format!("drop target {number}"));
    }
    assert!(is_lit(&world, "launch"));
    run_until(&mut world, |world| world.query::<&Down>().count() == 0);

    let dock = position(&world, named(&world, "dock"));
    let ball = place_ball(&mut world, dock, Vec2::ZERO);
    run(&mut world, 30, IDLE);
    assert!(world.has::<Held>(ball) && !is_lit(&world, "launch"));
    assert_eq!((game(&world).in_play, &*world.resource::<Banner>().text), (3, "MULTIBALL"));
    run_until(&mut world, |world| !world.has::<Held>(ball));
    run_until(&mut world, |world| balls(world) == 3);
}

#[test]
fn a_drop_target_does_not_rise_under_a_ball() {
    let shelf =
        r#"<object id="2" type="Wall" x="400" y="520"><polyline points="0,0 200,0"/></object>"#;
    let mut world = small_table(&format!(r#"<object {SLAB} type="Dropper"/>{shelf}"#));
    let slab = named(&world, "slab");
    let ball = place_ball(&mut world, (500.0, 480.0), Vec2::ZERO);
    run(&mut world, 90, IDLE);
    world.remove::<Lit>(slab).unwrap();
    run(&mut world, 90, IDLE);
    assert!(world.has::<Down>(slab));
    world.despawn(ball).unwrap();
    run(&mut world, 1, IDLE);
    assert!(!world.has::<Down>(slab));
}

#[test]
fn a_faster_ball_turns_the_spinner_more() {
    let points = |speed: f32| {
        let mut world = small_table(&format!(r#"<object {SLAB} type="SpinnerPlate"/>"#));
        world.resource_mut::<Game>().in_play = 2;
        place_ball(&mut world, (500.0, 480.0), (0.0, speed));
        run(&mut world, 300, IDLE);
        assert_eq!(world.query::<&Spinning>().count(), 0);
        game(&world).score
    };
    assert!(points(300.0) > 50 && points(1200.0) > 4 * points(300.0));
}

#[test]
fn a_slow_ball_rolls_back_off_the_ramp_and_a_fast_one_reaches_the_inlane() {
    for (speed, made_it) in [(300.0, false), (900.0, true)] {
        let mut world = mid_ball(Builtin::Nova.load());
        let (entrance, way) =
            (position(&world, named(&world, "ramp entrance")), Vec2::new(-0.34, -0.94));
        let ball = place_ball(&mut world, entrance - way * 25.0, way * speed);
        run_until(&mut world, |world| world.has::<Riding>(ball));
        run_until(&mut world, |world| !world.has::<Riding>(ball));
        run(&mut world, 2, IDLE);
        assert_eq!(is_lit(&world, "Mercury"), made_it);
        let end = if made_it { position(&world, named(&world, "left inlane")) } else { entrance };
        assert!(position(&world, ball).distance(end) < 30.0);
    }
}

#[test]
fn a_loop_of_switches_neither_hangs_nor_multiplies() {
    let switch = references("fires", &[1, 1, 1]);
    let mut world = small_table(&object(SLAB, &[("switch", &switch), ("score", "")]));
    world.send(Signal(named(&world, "slab")));
    run(&mut world, 101, IDLE);
    assert_eq!(game(&world).score, 100 * 100);
}

#[test]
fn the_saver_gives_a_ball_back_until_it_runs_out() {
    for (saver, saved) in [(5.0, true), (0.2, false)] {
        let mut world = small_table("");
        world.resource_mut::<Game>().saver = saver;
        let ball = place_ball(&mut world, (500.0, 800.0), Vec2::ZERO);
        run_until(&mut world, |world| !world.contains(ball));
        run(&mut world, 2, IDLE);
        assert_eq!((balls(&world) == 1, game(&world).phase == Phase::Playing), (saved, saved));
        if saved {
            run_until(&mut world, |world| {
                world.query::<&RigidBody>().any(|it| it.velocity.y < -1400.0)
            });
        }
    }
}

#[test]
fn a_game_is_three_balls_plus_extras_and_each_pays_its_bonus() {
    let mut world = try_load("").unwrap().world;
    for (round, number) in [1, 2, 2, 3].into_iter().enumerate() {
        run_until(&mut world, |world| balls(world) == 1);
        let state = game(&world);
        assert_eq!((state.ball, state.multiplier, state.score), (number, 1, 600 * round as u64));
        let extra_balls = u32::from(round == 1);
        *world.resource_mut() = Game {
            phase: Phase::Playing,
            saver: 0.0,
            bonus: 300,
            multiplier: 2,
            extra_balls,
            ..state
        };
        let (at, _) = world.query_mut::<(&mut Transform, &Ball)>().next().unwrap();
        at.position = Vec2::new(500.0, 940.0);
        run_until(&mut world, |world| balls(world) == 0);
    }
    run_until(&mut world, |world| game(world).phase == Phase::Over);
    assert_eq!(game(&world).score, 2400);
}

#[test]
fn a_nudge_moves_the_ball_and_spaced_nudges_never_tilt() {
    let mut world = small_table("");
    world.resource_mut::<Game>().in_play = 2;
    let ball = place_ball(&mut world, (500.0, 500.0), Vec2::ZERO);
    run(&mut world, 1, Input { nudge: Some(Nudge::Left), ..IDLE });
    assert!(world.get::<RigidBody>(ball).unwrap().velocity.x < -100.0);
    for _ in 0..10 {
        run(&mut world, 180, IDLE);
        run(&mut world, 1, UP);
    }
    assert!(!world.resource::<Tilt>().tilted);
}

#[test]
fn three_quick_nudges_tilt_which_kills_flippers_scores_saver_and_bonus() {
    let mut world = mid_ball(Builtin::Nova.load());
    *world.resource_mut() = Game { bonus: 5000, saver: 60.0, ..game(&world) };
    place_ball(&mut world, (172.0, 135.0), Vec2::ZERO);
    for message in ["", "DANGER", "TILT"] {
        run(&mut world, 1, UP);
        run(&mut world, 1, IDLE);
        assert_eq!(world.resource::<Banner>().text, message);
    }
    run(&mut world, 10, Input { left: true, ..IDLE });
    assert_eq!(world.get::<Motion>(named(&world, "left flipper")).unwrap().turn, 0.0);
    run_until(&mut world, |world| game(world).ball == 2);
    assert_eq!((game(&world).score, world.resource::<Tilt>().tilted), (0, false));
}

#[test]
fn a_ball_that_escapes_or_sticks_is_counted_and_served_again() {
    let cases = [
        ((-900.0, 0.0), Faults { escaped: 1, stuck: 0 }),
        ((0.0, 0.0), Faults { escaped: 0, stuck: 1 }),
    ];
    for (velocity, faults) in cases {
        let mut world = small_table(&format!(r#"<object {SLAB} type="Wall"/>"#));
        let ball = place_ball(&mut world, (450.0, 300.0), velocity);
        run_until(&mut world, |world| !world.contains(ball));
        run(&mut world, 1, IDLE);
        assert_eq!((*world.resource::<Faults>(), balls(&world)), (faults, 1));
    }
}

#[test]
fn a_ball_that_cannot_leave_a_hole_or_a_ramp_is_stuck() {
    let blocker = r#"<object id="5" name="exit" x="200" y="300"><point/></object>
        <object id="6" type="SteelBall" x="190" y="290" width="20" height="20"><ellipse/></object>
        <object id="7" type="Wall" x="200" y="312"><polyline points="-14,-30 -14,0 14,0 14,-30"/></object>
        <object id="8" x="500" y="500"><polyline points="0,0 0,-200 -300,-200"/></object>"#;
    for device in [("hole", member("exit", "object", 5)), ("ramp", member("track", "object", 8))] {
        let components = [("sensor", ""), (device.0, &*device.1)];
        let entrance = object(r#"id="1" x="490" y="490" width="20" height="20""#, &components);
        let mut world = small_table(&(entrance + blocker));
        let ball = place_ball(&mut world, [500.0, 530.0], [0.0, -900.0]);
        run(&mut world, 400, IDLE);
        assert!(world.contains(ball), "{device:?}");
        run_until(&mut world, |world| !world.contains(ball));
        assert_eq!(*world.resource::<Faults>(), Faults { escaped: 0, stuck: 1 });
        run(&mut world, 1, IDLE);
        assert_eq!(balls(&world), 1);
    }
}

#[test]
fn a_hole_may_hold_a_ball_for_long() {
    let seconds = member("seconds", "float", 20);
    let hole = r#"id="1" type="Saucer" x="499" y="499" width="2" height="2""#;
    let mut world = small_table(&object(hole, &[("hole", &seconds)]));
    let ball = place_ball(&mut world, [500.0, 497.0], [0.0, 0.0]);
    run_until(&mut world, |world| !world.contains(ball));
    assert_eq!(*world.resource::<Faults>(), Faults::default());
}
