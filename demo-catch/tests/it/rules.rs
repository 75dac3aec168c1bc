use crate::play::Play;
use demo_catch::components::*;
use demo_catch::resources::*;
use demo_catch::systems::{BOUNCE_TICKS, SPAWN_TICKS, VANISH_TICKS};
use demo_catch::world::*;
use demo_catch::{Catch, LEFT, RIGHT, START};
use demo_shell::{Flags, Game};
use ecs_core::prelude::*;
use std::collections::BTreeSet;

#[test]
fn nothing_falls_until_the_title_is_dismissed() {
    let mut play = Play::at_title(0);
    play.wait(500);
    assert_eq!((play.screen(), play.falling().len()), (Screen::Title, 0));
    play.tap(START);
    assert_eq!((play.screen(), play.falling().len()), (Screen::Playing, 1));
}

#[test]
fn both_items_start_at_y_50_in_each_lane() {
    let starts = (0..100).map(|seed| {
        let play = Play::started(seed);
        let (world, item) = (&play.game.world, play.falling()[0]);
        let position = world.get::<Position>(item).unwrap();
        (world.has::<Prize>(item), position.x as i32, position.y as i32)
    });
    let expected = [false, true].map(|good| [128, 160, 192].map(|x| (good, x, 50))).concat();
    assert_eq!(starts.collect::<BTreeSet<_>>(), expected.into_iter().collect());
}

#[test]
fn an_item_hangs_while_it_is_spawning() {
    let mut play = Play::started(0);
    let item = play.falling()[0];
    let look = |play: &Play| {
        let behaviour = play.game.world.get::<Behaviour>(item).unwrap();
        (behaviour.previous, behaviour.state, play.game.world.get::<Position>(item).unwrap().y)
    };
    play.wait(SPAWN_TICKS - 1);
    assert_eq!(look(&play), (State::Spawning, State::Spawning, 50.0));
    play.wait(1);
    assert_eq!(look(&play), (State::Spawning, State::Active, 51.0));
}

#[test]
fn each_press_moves_one_lane_and_the_edges_hold() {
    let mut play = Play::started(0);
    play.wait(SPAWN_TICKS);
    for (button, x) in [(LEFT, 128), (LEFT, 128), (RIGHT, 160), (RIGHT, 192), (RIGHT, 192)] {
        play.hold(button, 12);
        play.wait(1);
        assert_eq!(play.player_x(), x as f32);
    }
}

#[test]
fn the_four_fates_of_an_item() {
    let good: fn(&mut World) -> Entity = World::spawn_good;
    for (spawn, lane, screen, score, dropped) in [
        (good, 1, Screen::Playing, 1, 1),
        (good, 0, Screen::GameOver(Ending::MissedPrize), 0, 0),
        (World::spawn_bad, 1, Screen::GameOver(Ending::CaughtHazard), 0, 0),
        (World::spawn_bad, 2, Screen::Playing, 0, 1),
    ] {
        let mut play = Play::started(0);
        play.drop_item(lane, spawn);
        assert_eq!((play.screen(), play.falling().len()), (screen, dropped));
        play.wait(VANISH_TICKS);
        assert_eq!((play.game.score(), play.world().len()), (score, 1 + dropped));
    }
}

#[test]
fn the_player_bounces_and_returns_to_its_previous_state() {
    let mut play = Play::started(0);
    let state = |play: &Play| {
        play.game.world.query_filtered::<&Behaviour, With<Steering>>().next().unwrap().state
    };
    play.drop_item(1, World::spawn_good);
    assert_eq!(state(&play), State::Bouncing);
    play.wait(BOUNCE_TICKS);
    assert_eq!(state(&play), State::Active);
}

#[test]
fn every_third_point_edits_both_templates_up_to_eight() {
    let mut play = Play::started(0);
    for score in 1..=30 {
        play.drop_item(1, World::spawn_good);
        let speed = (1 + score / 3).min(8) as f32;
        assert_eq!((play.game.score(), play.speeds()), (score, [speed, speed]));
        let next = play.falling()[0];
        assert_eq!(play.world().get::<Velocity>(next).unwrap().speed, speed);
    }
}

#[test]
fn a_new_game_resets_the_templates_and_keeps_the_best_score() {
    let mut play = Play::started(0);
    for lane in [1, 1, 1, 1, 0] {
        play.drop_item(lane, World::spawn_good);
    }
    assert_eq!((play.game.is_over(), play.speeds()), (true, [2.0, 2.0]));
    play.tap(START);
    assert_eq!((play.game.score(), play.speeds(), play.world().len()), (0, [1.0, 1.0], 2));
    play.drop_item(1, World::spawn_good);
    assert_eq!(play.world().resource::<BestScore>(), &BestScore(4));
}

#[test]
fn nothing_passes_through_the_player_at_any_speed_or_phase() {
    for (speed, phase) in (1..=8).flat_map(|speed| (0..16).map(move |phase| (speed, phase))) {
        for spawn in [World::spawn_good, World::spawn_bad] {
            let fate = Play::started(0).drop_item(1, |world| {
                let item = spawn(world);
                world.get_mut::<Velocity>(item).unwrap().speed = speed as f32;
                world.get_mut::<Position>(item).unwrap().y += phase as f32 / 2.0;
                item
            });
            assert_eq!(fate, State::Caught, "speed {speed}, phase {phase}");
        }
    }
}

#[test]
fn shapes_touch_by_their_outlines() {
    let circle = Shape::Circle { radius: 5.0 };
    let square = Shape::Rectangle { width: 10.0, height: 10.0 };
    let touch = |a, b, x, y| {
        let [a, b] = [a, b].map(|shape| Collider { shape, body: BodyType::Dynamic });
        a.touches(&Position { x: 0.0, y: 0.0 }, &b, &Position { x, y })
    };
    assert!(touch(circle, circle, 6.0, 8.0) && !touch(circle, circle, 7.0, 8.0));
    assert!(touch(square, circle, 8.0, -9.0) && !touch(circle, square, 9.0, -9.0));
    assert!(touch(square, square, -10.0, 10.0) && !touch(square, square, -10.5, 0.0));
}

#[test]
fn the_bot_reaches_top_speed_and_then_loses() {
    let scores = (0..25).map(|seed| {
        let flags = Flags { headless: true, autoplay: true, seed: Some(seed), ..Flags::default() };
        let summary = demo_shell::play(&flags, |_| Ok(Catch::new(seed))).unwrap().summary;
        assert!(summary.game_over && summary.to_json()["speed"] == 8, "{summary:?}");
        summary.score
    });
    assert!(scores.collect::<BTreeSet<_>>().len() > 5, "the seed should vary the bot's games");
}
